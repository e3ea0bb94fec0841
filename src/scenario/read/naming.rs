//! The names of followers, boxes and acts. They are read first, as any table may refer to them.

use crate::names::{NameTable, Owner, RESERVED};
use followspec_common::text::{describe_unknown, excerpt};
use followspec_common::toml::Diagnostic;
use followspec_common::toml::{Node, Result};

pub fn read(followers: &[Node], boxes: &[Node], acts: &[Node]) -> Result<NameTable> {
    let mut names = NameTable::default();
    for (who, &table) in followers.iter().enumerate() {
        let name = enter(&mut names, table, Owner::Follower(who))?;
        names.followers.push(name.ok_or_else(|| nameless(table))?);
    }
    for (index, &table) in boxes.iter().enumerate() {
        let name = enter(&mut names, table, Owner::Solid(index))?;
        names.boxes.push(name);
    }
    for (index, &table) in acts.iter().enumerate() {
        enter(&mut names, table, Owner::Act(index))?;
    }
    Ok(names)
}

/// Gives the owner the name in its table, if there is one.
fn enter(names: &mut NameTable, table: Node, owner: Owner) -> Result<Option<String>> {
    let Some(setting) = table.get("name") else { return Ok(None) };
    let name = setting.string()?;
    if name.trim().is_empty() {
        Err(setting.diagnostic("a name cannot be empty"))
    } else if RESERVED.iter().any(|&(reserved, _)| reserved == name) {
        Err(setting.diagnostic(format!("the name `{name}` is reserved")))
    } else if names.is_taken(name) {
        Err(setting.diagnostic(format!("the name `{}` is used twice", excerpt(name))))
    } else {
        names.give(name, owner);
        Ok(Some(name.to_owned()))
    }
}

fn nameless(follower: Node) -> Diagnostic {
    for entry in follower.entries().unwrap_or_default() {
        if strsim::damerau_levenshtein(entry.key, "name") == 1 {
            return entry.diagnostic(describe_unknown("key", entry.key, ["name"]));
        }
    }
    follower.diagnostic("this [[follower]] has no `name`")
}
