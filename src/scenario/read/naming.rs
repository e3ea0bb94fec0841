//! The names of followers, boxes and acts. They are read first, as any table may refer to them.

use std::collections::HashSet;

use super::setting::{Result, Setting};
use crate::scenario::complaint::Complaint;
use crate::scenario::names::{Names, RESERVED};
use crate::text::{excerpt, unknown};

pub fn read(followers: &[Setting], boxes: &[Setting], acts: &[Setting]) -> Result<Names> {
    let mut names = Names::default();
    let mut taken = HashSet::new();
    for &table in followers {
        names.followers.push(name(table, &mut taken)?.ok_or_else(|| nameless(table))?);
    }
    for &table in boxes {
        names.boxes.push(name(table, &mut taken)?);
    }
    for &table in acts {
        names.acts.push(name(table, &mut taken)?);
    }
    Ok(names)
}

fn name(table: Setting, taken: &mut HashSet<String>) -> Result<Option<String>> {
    let Some(setting) = table.get("name") else { return Ok(None) };
    let name = setting.text()?;
    if name.trim().is_empty() {
        Err(setting.complaint("a name cannot be empty"))
    } else if RESERVED.iter().any(|&(reserved, _)| reserved == name) {
        Err(setting.complaint(format!("the name `{name}` is reserved")))
    } else if !taken.insert(name.to_owned()) {
        Err(setting.complaint(format!("the name `{}` is used twice", excerpt(name))))
    } else {
        Ok(Some(name.to_owned()))
    }
}

fn nameless(follower: Setting) -> Complaint {
    for entry in follower.entries().unwrap_or_default() {
        if strsim::damerau_levenshtein(entry.key, "name") == 1 {
            return entry.complaint(unknown("key", entry.key, ["name"]));
        }
    }
    follower.complaint("this [[follower]] has no `name`")
}
