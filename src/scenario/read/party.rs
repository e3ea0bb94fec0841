//! The parts of an act that change the party.

use crate::act::{GatherScope, LineUp};
use crate::follower::FollowerKind;
use crate::parsed::Scenario;
use followspec_common::text::{describe_unknown, excerpt};
use followspec_common::toml::{Node, Result};
use followspec_spec::Vec3;
use followspec_spec::chain::Direction;

pub fn gathering(setting: Node) -> Result<GatherScope> {
    match setting.string() {
        Ok(_) => setting.choice("gathering", &GatherScope::ALL, GatherScope::name),
        Err(_) => Err(setting.must_be("\"party\" or \"all\"")),
    }
}

pub fn line_up(scenario: &mut Scenario, table: Node) -> Result<LineUp> {
    if table.entries().is_err() {
        return Err(table.must_be("a table, as in { distance = 2, direction = \"center\" }"));
    }
    table.deny_unknown_keys(&["distance", "offset", "direction", "from"])?;
    let mut line_up = LineUp::default();
    if let Some(distance) = table.get("distance") {
        line_up.distance = distance.number()? as f32;
    }
    if let Some(offset) = table.get("offset") {
        line_up.offset = offset.number()? as f32;
    }
    if let Some(direction) = table.get("direction") {
        line_up.direction = direction.choice("direction", Direction::ALL, Direction::id)?;
    }
    let from = table.optional("from", Node::vector)?;
    if from.is_none() && line_up.direction == Direction::Away {
        let message = "`away` has no `from`, so it is away from [0, 0, 0]";
        scenario.warnings.push(table.diagnostic(message));
    }
    Ok(LineUp { from: from.unwrap_or(Vec3::ZERO), ..line_up })
}

/// The guest that `join` names.
pub fn joiner(scenario: &Scenario, setting: Node) -> Result<usize> {
    let name = setting.string()?;
    let names = &scenario.names.followers;
    let Some(who) = names.iter().position(|known| known == name) else {
        return Err(setting.diagnostic(describe_unknown("follower", name, names)));
    };
    if scenario.setup.followers[who].kind != FollowerKind::Temp {
        let name = excerpt(name);
        return Err(setting
            .diagnostic(format!("only a follower of kind \"temp\" can join, and {name} is none")));
    }
    Ok(who)
}

/// The `animid`s that a map lets follow.
pub fn allow_list(scenario: &mut Scenario, setting: Node) -> Result<Vec<i32>> {
    let what = "a list of `animid`s, as in [46, 5]";
    let mut allowed = Vec::new();
    for element in setting.elements(what)? {
        allowed.push(element.int32().map_err(|_| element.must_be(what))?);
    }
    let followers = &scenario.setup.followers;
    let guests = || followers.iter().filter(|follower| follower.kind == FollowerKind::Temp);
    for guest in guests() {
        let animid = guest.entity.animid;
        let listed = allowed.iter().filter(|&&other| other == animid).count();
        let named = guests().filter(|other| other.entity.animid == animid).count();
        if listed > named {
            scenario.warnings.push(setting.diagnostic(format!(
                "the game would make {listed} guests with `animid` {animid}, but the scenario has \
                 only {named}"
            )));
        }
    }
    Ok(allowed)
}
