//! The `[[follower]]` tables.

use super::keys;
use super::setting::{Result, Setting};
use crate::scenario::follower::{Followed, Follower, FollowerKind, Given};
use crate::scenario::names::{Names, Owner};
use crate::scenario::parsed::Scenario;
use crate::spec::Entity;
use crate::text::{excerpt, unknown};

pub fn read(scenario: &mut Scenario, tables: &[Setting]) -> Result<()> {
    for (who, &table) in tables.iter().enumerate() {
        let follower = follower(scenario, table)?;
        scenario.setup.followers.push(follower);
        keys::assign_all(scenario, Owner::Follower(who), table, &["name", "kind", "follows"])?;
    }
    let chain: Vec<Followed> = scenario.setup.followers.iter().map(|one| one.follows).collect();
    for (who, table) in tables.iter().enumerate() {
        if let Some(setting) = table.get("follows") {
            refuse_a_loop(&chain, who, &scenario.names, setting)?;
        }
    }
    Ok(())
}

/// The next follower, with the defaults of its kind.
fn follower(scenario: &Scenario, table: Setting) -> Result<Follower> {
    let above = &scenario.setup.followers;
    let kinds = FollowerKind::ALL.map(|kind| (kind.name(), kind));
    let kind =
        table.optional("kind", |kind| kind.choice("kind", &kinds))?.unwrap_or(FollowerKind::Party);
    let follows = match table.get("follows") {
        Some(setting) => followed(setting, &scenario.names)?,
        None if above.is_empty() => Followed::Leader,
        None => Followed::Follower(above.len() - 1),
    };
    let mut entity = Entity::default();
    entity.followoffset = (above.len() + 1) as f32 / 10.0;
    entity.mainparty = kind == FollowerKind::Party;
    entity.tempfollower = kind == FollowerKind::Temp;
    entity.playerentity = kind != FollowerKind::Other;
    if kind == FollowerKind::Temp {
        entity.tempfollowerid = above.iter().filter(|other| other.kind == kind).count() as i32;
    }
    Ok(Follower { kind, follows, entity, given: Given::NOTHING })
}

fn followed(setting: Setting, names: &Names) -> Result<Followed> {
    let name = setting.text()?;
    if let Some(who) = names.followers.iter().position(|known| known == name) {
        Ok(Followed::Follower(who))
    } else if name == "leader" {
        Ok(Followed::Leader)
    } else {
        let known = names.followers.iter().map(String::as_str).chain(["leader"]);
        Err(setting.complaint(unknown("name", name, known)))
    }
}

/// Refuses a chain that leads from the follower back to it. `chain` says whom each one follows.
fn refuse_a_loop(chain: &[Followed], who: usize, names: &Names, blamed: Setting) -> Result<()> {
    let mut way = vec![excerpt(&names.followers[who])];
    let mut followed = chain[who];
    while let Followed::Follower(ahead) = followed
        && way.len() <= chain.len()
    {
        way.push(excerpt(&names.followers[ahead]));
        if ahead == who {
            return Err(blamed.complaint(format!("the chain loops: {}", way.join(" follows "))));
        }
        followed = chain[ahead];
    }
    Ok(())
}
