//! Parses the `[[follower]]` tables, and checks that the chain of who follows whom has no cycle.

use followspec_common::text::{describe_unknown, excerpt};
use followspec_common::toml::{Node, Result};
use followspec_spec::Entity;
use followspec_spec::chain::CHOMPY;

use super::values;
use crate::follower::{Character, ExplicitFields, FollowSetting, FollowerConfig, FollowerKind};
use crate::keys::{NameTable, Owner};
use crate::scenario::Scenario;
use crate::warnings;

/// The game's characters, whose names give a follower its default `animid` and kind.
const CHARACTERS: [(&str, i32, FollowerKind); 4] = [
    ("Vi", 0, FollowerKind::Party),
    ("Kabbu", 1, FollowerKind::Party),
    ("Leif", 2, FollowerKind::Party),
    ("Chompy", CHOMPY, FollowerKind::Temp),
];

pub fn parse(scenario: &mut Scenario, tables: &[Node]) -> Result<()> {
    for (index, &table) in tables.iter().enumerate() {
        let follower = parse_custom_keys(table, index, &scenario.names)?;
        scenario.setup.followers.push(follower);
        values::assign_table(scenario, Owner::Follower(index), table)?;
        scenario
            .warnings
            .extend(warnings::initial_sensors(&scenario.setup.followers[index], table));
    }
    scenario.setup.number_followers();
    let chain = scenario.setup.initial_chain();
    for (index, table) in tables.iter().enumerate() {
        if let Some(node) = table.get("follows") {
            check_no_cycle(&chain, index, &scenario.names, node)?;
        }
    }
    Ok(())
}

/// A follower with its `kind` and `follows`, and the defaults that its name and kind imply.
fn parse_custom_keys(table: Node, index: usize, names: &NameTable) -> Result<FollowerConfig> {
    let name = names.followers[index].trim();
    let character = CHARACTERS.into_iter().find(|(known, ..)| known.eq_ignore_ascii_case(name));
    let mut entity = Entity::default();
    let (_, animid, default_kind) = character.unwrap_or(("", entity.animid, FollowerKind::Party));
    let kind = table
        .optional("kind", |node| node.choice("kind", &FollowerKind::ALL, FollowerKind::name))?
        .unwrap_or(default_kind);
    let follows = table
        .optional("follows", |node| parse_follows(node, names))?
        .unwrap_or(FollowSetting::Unspecified);
    entity.animid = animid;
    entity.mainparty = kind == FollowerKind::Party;
    entity.tempfollower = kind == FollowerKind::Temp;
    entity.playerentity = kind != FollowerKind::Other;
    Ok(FollowerConfig { kind, follows, present: true, entity, explicit: ExplicitFields::default() })
}

pub fn parse_follows(node: Node, names: &NameTable) -> Result<FollowSetting> {
    let name = node.string()?;
    match names.get(name) {
        Some(Owner::Follower(index)) => Ok(FollowSetting::Named(Character::Follower(index))),
        Some(Owner::Leader) => Ok(FollowSetting::Named(Character::Leader)),
        _ if name == "nobody" => Ok(FollowSetting::Nobody),
        _ => {
            let known = names.followers.iter().map(String::as_str).chain(["leader", "nobody"]);
            Err(node.diagnostic(describe_unknown("name", name, known)))
        }
    }
}

/// Rejects a chain that leads from follower `start` back to it. `chain` has each follower's target.
pub fn check_no_cycle(
    chain: &[Option<Character>],
    start: usize,
    names: &NameTable,
    location: Node,
) -> Result<()> {
    let mut path = vec![excerpt(&names.followers[start])];
    let mut target = chain[start];
    while let Some(Character::Follower(next)) = target
        && path.len() <= chain.len()
    {
        path.push(excerpt(&names.followers[next]));
        if next == start {
            return Err(location.diagnostic(format!("the chain loops: {}", path.join(" follows "))));
        }
        target = chain[next];
    }
    Ok(())
}
