//! What a scenario may say, but probably does not mean.

use crate::follower::{FollowerConfig, FollowerKind};
use crate::key::{Assignment, FollowerSlot, Key, Slot};
use crate::names::NameTable;
use crate::parsed::Scenario;
use crate::setup::Setup;
use crate::vary::SweepAxis;
use followspec_calls::DisplayValue;
use followspec_common::text::excerpt;
use followspec_common::toml::Diagnostic;
use followspec_common::toml::Node;
use followspec_spec::fields::Value;
use followspec_spec::{Entity, Quirk};

/// Beyond this, a member's place in the shield is more than 2 units from the player.
const LAST_ANIMID_IN_THE_SHIELD: u32 = 4;

/// Warns if giving the key a value does nothing. `name` is the key as it is written.
pub fn about_key(scenario: &mut Scenario, key: Key, name: &str, blamed: Node) {
    let futility = match key.slot {
        Slot::Follower(who, FollowerSlot::Field(Entity::tempfollowerid))
            if !scenario.setup.followers[who].entity.tempfollower =>
        {
            Some("only a follower of kind \"temp\" uses it")
        }
        slot => slot.futility(),
    };
    if let Some(why) = futility {
        let message = format!("`{}` cannot take effect: {why}", excerpt(name));
        scenario.warnings.push(blamed.diagnostic(message));
    }
}

/// Warns of the followers' numbers, as they are at the start.
pub fn about_followers(scenario: &Scenario, tables: &[Node]) -> Vec<Diagnostic> {
    let followers = &scenario.setup.followers;
    let mut warnings = Vec::new();
    for (who, &table) in tables.iter().enumerate() {
        if let Some(field) = numbered_by(&followers[who]) {
            let blamed = table.get(Entity::FIELDS[field].name).unwrap_or(table);
            // Two that clash are told of once, at the later.
            warnings.extend(about_number(&followers[..=who], who, &scenario.names, blamed));
        }
    }
    warnings
}

/// Warns of a follower's number, if that is the slot that has just been changed in the setup.
pub fn about_change(setup: &Setup, names: &NameTable, slot: Slot, blamed: Node) -> Vec<Diagnostic> {
    match slot {
        Slot::Follower(who, FollowerSlot::Field(field))
            if numbered_by(&setup.followers[who]) == Some(field) =>
        {
            about_number(&setup.followers, who, names, blamed)
        }
        _ => Vec::new(),
    }
}

/// Warns of the numbers that a sweep gives a follower: the largest, and those that others have.
pub fn about_range(scenario: &Scenario, vary: &SweepAxis, blamed: Node) -> Vec<Diagnostic> {
    let Slot::Follower(_, FollowerSlot::Field(field)) = vary.key.slot else { return Vec::new() };
    let largest = if vary.from.abs() > vary.to.abs() { 0 } else { vary.steps - 1 };
    let mut values = vec![vary.value(largest)];
    for other in &scenario.setup.followers {
        let value = (Entity::FIELDS[field].get)(&other.entity);
        if let Value::Integer(number) = value
            && vary.takes(number.into())
            && !values.contains(&value)
        {
            values.push(value);
        }
    }
    let mut warnings = Vec::new();
    let mut setup = Setup { followers: scenario.setup.followers.clone(), ..Setup::default() };
    for value in values {
        setup.assign(Assignment { key: vary.key, value });
        warnings.extend(about_change(&setup, &scenario.names, vary.key.slot, blamed));
    }
    warnings
}

/// The field by which the abilities tell the follower from others of its kind.
fn numbered_by(follower: &FollowerConfig) -> Option<usize> {
    match follower.kind {
        FollowerKind::Party => Some(Entity::animid),
        FollowerKind::Temp if follower.present => Some(Entity::tempfollowerid),
        FollowerKind::Temp | FollowerKind::Other => None,
    }
}

fn about_number(
    followers: &[FollowerConfig],
    who: usize,
    names: &NameTable,
    blamed: Node,
) -> Vec<Diagnostic> {
    let follower = &followers[who];
    let Some(field) = numbered_by(follower) else { return Vec::new() };
    let field = &Entity::FIELDS[field];
    let number = (field.get)(&follower.entity);
    let name = excerpt(&names.followers[who]);
    let is_member = follower.kind == FollowerKind::Party;
    let mut warnings = Vec::new();

    for (index, other) in followers.iter().enumerate() {
        if index != who
            && numbered_by(other) == numbered_by(follower)
            && (field.get)(&other.entity) == number
        {
            warnings.push(blamed.diagnostic(format!(
                "{} and {name} both have `{}` {}: they overlap {}",
                excerpt(&names.followers[index]),
                field.name,
                DisplayValue(number),
                if is_member { "in the shield and in flight" } else { "in flight" },
            )));
            break;
        }
    }
    let animid = follower.entity.animid;
    if is_member && animid.unsigned_abs() > LAST_ANIMID_IN_THE_SHIELD {
        warnings.push(blamed.diagnostic(format!(
            "`animid` {animid} throws {name} about {} units out of the shield ({})",
            animid.unsigned_abs() / 2,
            Quirk::ShieldGrowsWithAnimid,
        )));
    }
    warnings
}
