//! The `[[follower]]` tables.

use super::keys;
use crate::follower::{ExplicitFields, FollowSetting, FollowTarget, FollowerConfig, FollowerKind};
use crate::names::{NameTable, Owner};
use crate::parsed::Scenario;
use followspec_common::text::{describe_unknown, excerpt};
use followspec_common::toml::{Node, Result};
use followspec_spec::Entity;
use followspec_spec::chain::CHOMPY;

/// The game's characters, whose names give a follower its default `animid` and kind.
const CHARACTERS: [(&str, i32, FollowerKind); 4] = [
    ("Vi", 0, FollowerKind::Party),
    ("Kabbu", 1, FollowerKind::Party),
    ("Leif", 2, FollowerKind::Party),
    ("Chompy", CHOMPY, FollowerKind::Temp),
];

pub fn read(scenario: &mut Scenario, tables: &[Node]) -> Result<()> {
    for (who, &table) in tables.iter().enumerate() {
        let follower = follower(table, who, &scenario.names)?;
        scenario.setup.followers.push(follower);
        keys::assign_all(scenario, Owner::Follower(who), table, &["name", "kind", "follows"])?;
    }
    scenario.setup.number_followers();
    let chain = scenario.setup.initial_chain();
    for (who, table) in tables.iter().enumerate() {
        if let Some(setting) = table.get("follows") {
            refuse_a_loop(&chain, who, &scenario.names, setting)?;
        }
    }
    Ok(())
}

/// A follower with the defaults of its name and its kind.
fn follower(table: Node, who: usize, names: &NameTable) -> Result<FollowerConfig> {
    let name = names.followers[who].trim();
    let character = CHARACTERS.into_iter().find(|(known, ..)| known.eq_ignore_ascii_case(name));
    let mut entity = Entity::default();
    let (_, animid, usual_kind) = character.unwrap_or(("", entity.animid, FollowerKind::Party));
    let kind = table
        .optional("kind", |name| name.choice("kind", &FollowerKind::ALL, FollowerKind::name))?;
    let kind = kind.unwrap_or(usual_kind);
    let follows = table
        .optional("follows", |name| follows(name, names))?
        .unwrap_or(FollowSetting::Unspecified);
    entity.animid = animid;
    entity.mainparty = kind == FollowerKind::Party;
    entity.tempfollower = kind == FollowerKind::Temp;
    entity.playerentity = kind != FollowerKind::Other;
    Ok(FollowerConfig { kind, follows, present: true, entity, explicit: ExplicitFields::NOTHING })
}

pub fn follows(setting: Node, names: &NameTable) -> Result<FollowSetting> {
    let name = setting.string()?;
    if let Some(who) = names.followers.iter().position(|known| known == name) {
        Ok(FollowSetting::Named(FollowTarget::Follower(who)))
    } else if name == "leader" {
        Ok(FollowSetting::Named(FollowTarget::Leader))
    } else if name == "nobody" {
        Ok(FollowSetting::Nobody)
    } else {
        let known = names.followers.iter().map(String::as_str).chain(["leader", "nobody"]);
        Err(setting.diagnostic(describe_unknown("name", name, known)))
    }
}

/// Refuses a chain that leads from the follower back to it. `chain` says whom each one follows.
pub fn refuse_a_loop(
    chain: &[Option<FollowTarget>],
    who: usize,
    names: &NameTable,
    blamed: Node,
) -> Result<()> {
    let mut way = vec![excerpt(&names.followers[who])];
    let mut followed = chain[who];
    while let Some(FollowTarget::Follower(ahead)) = followed
        && way.len() <= chain.len()
    {
        way.push(excerpt(&names.followers[ahead]));
        if ahead == who {
            return Err(blamed.diagnostic(format!("the chain loops: {}", way.join(" follows "))));
        }
        followed = chain[ahead];
    }
    Ok(())
}
