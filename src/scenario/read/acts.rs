//! The `[[act]]` tables.

use super::{followers, keys, party, rehearsal};
use crate::act::{Ability, Act, Redirection};
use crate::key::{FollowerSlot, Slot};
use crate::names::Owner;
use crate::parsed::Scenario;
use followspec_common::toml::{Leaf, Node, Result};

/// What an act can do.
const DEEDS: [&str; 10] =
    ["walk", "jump", "ability", "warp", "set", "switch", "gather", "line_up", "join", "load_map"];

pub fn read(scenario: &mut Scenario, tables: &[Node]) -> Result<()> {
    for &table in tables {
        let act = act(scenario, table)?;
        scenario.setup.acts.push(act);
    }
    let warnings = rehearsal::rehearse(scenario, tables)?;
    scenario.warnings.extend(warnings);
    Ok(())
}

fn act(scenario: &mut Scenario, table: Node) -> Result<Act> {
    table.deny_unknown_keys(&[&["name", "at"], &DEEDS[..]].concat())?;
    let at = table.require("at")?;
    let mut act = Act {
        line: at.line(),
        at: crate::Time::from_setting(at)?,
        warp: table.optional("warp", Node::vector)?,
        set: Vec::new(),
        redirections: Vec::new(),
        load_map: table.optional("load_map", |list| party::allow_list(scenario, list))?,
        join: table.optional("join", |name| party::joiner(scenario, name))?,
        ability: table.optional("ability", ability)?,
        switch: table.optional("switch", Node::boolean)?.unwrap_or(false),
        gather: table.optional("gather", party::gathering)?,
        line_up: table.optional("line_up", |table| party::line_up(scenario, table))?,
        walk: table.optional("walk", Node::pair)?,
        jump: table.optional("jump", Node::boolean)?.unwrap_or(false),
    };
    for leaf in table.optional("set", Node::leaves)?.unwrap_or_default() {
        set(scenario, &mut act, &leaf)?;
    }
    if DEEDS.iter().all(|deed| table.get(deed).is_none()) {
        scenario.warnings.push(table.diagnostic("this act cannot take effect: it does nothing"));
    }
    Ok(act)
}

fn ability(setting: Node) -> Result<Ability> {
    setting.choice("ability", &Ability::ALL, Ability::name)
}

/// Adds one key of `set` to the act.
fn set(scenario: &mut Scenario, act: &mut Act, leaf: &Leaf) -> Result<()> {
    let complaint = |cause: String| leaf.setting.diagnostic(cause);
    let (owner, path) = scenario.names.split(&leaf.path).map_err(complaint)?;
    let mut other_words: &[&str] = &[];
    if let Owner::Follower(who) = owner {
        other_words = &["follows"];
        if other_words.contains(&path) {
            let follows = followers::follows(leaf.setting, &scenario.names)?;
            act.redirections.push(Redirection { who, follows });
            return Ok(());
        }
    }
    let key = owner.key(path, other_words).map_err(complaint)?;
    match key.slot {
        Slot::Act(..) => Err(leaf.setting.diagnostic("an act cannot change another act")),
        Slot::Follower(_, FollowerSlot::Present) => {
            Err(leaf.setting.diagnostic("a guest comes with `join`, and goes with `load_map`"))
        }
        _ => {
            act.set.extend(keys::assignment(scenario, key, leaf)?);
            Ok(())
        }
    }
}
