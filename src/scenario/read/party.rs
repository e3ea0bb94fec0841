//! The parts of an act that change the party.

use crate::act::{Gathering, LineUp};
use crate::follower::FollowerKind;
use crate::parsed::Scenario;
use followspec_common::text::{excerpt, unknown};
use followspec_common::toml::{Result, Setting};
use followspec_spec::Vec3;
use followspec_spec::chain::Direction;

pub fn gathering(setting: Setting) -> Result<Gathering> {
    match setting.text() {
        Ok(_) => setting.choice("gathering", &Gathering::ALL, Gathering::name),
        Err(_) => Err(setting.must_be("\"party\" or \"all\"")),
    }
}

pub fn line_up(scenario: &mut Scenario, table: Setting) -> Result<LineUp> {
    if table.entries().is_err() {
        return Err(table.must_be("a table, as in { distance = 2, direction = \"center\" }"));
    }
    table.allow_only(&["distance", "offset", "direction", "from"])?;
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
    let from = table.optional("from", Setting::vector)?;
    if from.is_none() && line_up.direction == Direction::Away {
        let message = "`away` has no `from`, so it is away from [0, 0, 0]";
        scenario.warnings.push(table.complaint(message));
    }
    Ok(LineUp { from: from.unwrap_or(Vec3::ZERO), ..line_up })
}

/// The guest that `join` names.
pub fn joiner(scenario: &Scenario, setting: Setting) -> Result<usize> {
    let name = setting.text()?;
    let names = &scenario.names.followers;
    let Some(who) = names.iter().position(|known| known == name) else {
        return Err(setting.complaint(unknown("follower", name, names)));
    };
    if scenario.setup.followers[who].kind != FollowerKind::Temp {
        let name = excerpt(name);
        return Err(setting
            .complaint(format!("only a follower of kind \"temp\" can join, and {name} is none")));
    }
    Ok(who)
}

/// The `animid`s that a map lets follow.
pub fn allow_list(scenario: &mut Scenario, setting: Setting) -> Result<Vec<i32>> {
    let what = "a list of `animid`s, as in [46, 5]";
    let mut allowed = Vec::new();
    for element in setting.elements(what)? {
        allowed.push(element.small_integer().map_err(|_| element.must_be(what))?);
    }
    let followers = &scenario.setup.followers;
    let guests = || followers.iter().filter(|follower| follower.kind == FollowerKind::Temp);
    for guest in guests() {
        let animid = guest.entity.animid;
        let listed = allowed.iter().filter(|&&other| other == animid).count();
        let named = guests().filter(|other| other.entity.animid == animid).count();
        if listed > named {
            scenario.warnings.push(setting.complaint(format!(
                "the game would make {listed} guests with `animid` {animid}, but the scenario has \
                 only {named}"
            )));
        }
    }
    Ok(allowed)
}
