//! Parses and validates the values of value keys, wherever they are written: in their owner's
//! table, in an act's `set`, or as the ends of a sweep's range.

use followspec_common::text::ShortFloat;
use followspec_common::toml::{Leaf, Node, Result};
use followspec_spec::fields::Value;

use crate::follower::FollowerKind;
use crate::keys::{AXES, ActSlot, Assignment, FollowerSlot, Key, Owner, Slot, TableDef};
use crate::scenario::Scenario;
use crate::setup::Solid;
use crate::warnings;

/// Top-level keys that users often write below a table's header, which puts them in that table.
pub const OFTEN_MISPLACED: [&str; 5] = ["title", "seconds", "fps", "reading", "floor"];

/// Assigns every value key in a table that may set single components of its vectors, in the file's
/// order. The caller parses the table's custom keys.
pub fn assign_table(scenario: &mut Scenario, owner: Owner, table: Node) -> Result<()> {
    let custom_keys = owner.table().keys.iter().filter(|def| def.value_type().is_none());
    let custom_keys: Vec<&str> = custom_keys.map(|def| def.path).collect();
    for Leaf { path, node } in table.leaves()? {
        if custom_keys.contains(&path.as_str()) {
            continue;
        }
        if OFTEN_MISPLACED.contains(&path.as_str()) {
            let message = format!("unknown key `{path}` here; it belongs above the first table");
            return Err(node.diagnostic(message));
        }
        let key = scenario
            .names
            .resolve_key(owner, &path, &custom_keys)
            .map_err(|error| node.diagnostic(error))?;
        if let Some(assignment) = parse_assignment(scenario, key, &path, node)? {
            scenario.setup.assign(assignment);
        }
    }
    Ok(())
}

/// Checks the keys of a table whose vectors are written whole, and assigns its value keys. The
/// caller parses the custom keys, and an act's time, which a `Value` would round.
pub fn assign_whole(
    scenario: &mut Scenario,
    owner: Owner,
    table_def: &'static TableDef,
    table: Node,
) -> Result<()> {
    table_def.deny_unknown_keys(table)?;
    table_def.require_keys(table)?;
    for key in table_def.keys.iter().filter_map(|def| owner.key(def)) {
        if !matches!(key.slot, Slot::Act(_, ActSlot::At | ActSlot::Frame))
            && let Some(node) = table.get(key.def.name())
            && let Some(assignment) = parse_assignment(scenario, key, key.def.path, node)?
        {
            scenario.setup.assign(assignment);
        }
    }
    Ok(())
}

/// Returns `None`, and warns, if the key has no effect. `path` is the key as it is written.
pub fn parse_assignment(
    scenario: &mut Scenario,
    key: Key,
    path: &str,
    node: Node,
) -> Result<Option<Assignment>> {
    let value = parse_value(scenario, key, node)?;
    scenario.warnings.extend(warnings::no_effect(&scenario.setup, key, path, node));
    scenario.warnings.extend(warnings::horizontal_velocity(key, value, path, node));
    Ok(key.def.no_effect.is_none().then_some(Assignment { key, value }))
}

/// Parses a value, and checks that the key can take it.
pub fn parse_value(scenario: &Scenario, key: Key, node: Node) -> Result<Value> {
    let value = node.value_like(key.value_type)?;
    match (key.slot, value) {
        (_, Value::Number(..0.0) | Value::Integer(..0)) if key.def.non_negative => {
            Err(node.must_be("0 or more"))
        }
        (Slot::Act(_, ActSlot::Frame), _) => parse_frame(node).map(|_| value),
        (Slot::Port(_), Value::Number(_))
            if matches!(parse_parameter(node)?, Value::Integer(_)) =>
        {
            Err(node.must_be("a number that single precision holds, since [port] gives this key one. To make the key a whole number, give it one there that single precision does not hold, such as 123456789"))
        }
        (Slot::Follower(index, FollowerSlot::Present), Value::Flag(false))
            if scenario.setup.followers[index].kind != FollowerKind::Temp =>
        {
            Err(node.diagnostic("only a follower of kind \"temp\" can be absent"))
        }
        _ => Ok(value),
    }
}

pub fn parse_frame(node: Node) -> Result<u32> {
    let frame = u32::try_from(node.int32()?).ok().filter(|&frame| frame >= 1);
    frame.ok_or_else(|| node.must_be("1 or more, since frames count from 1"))
}

/// An entry of `[port]`. A number is an `f32`, as in the game, unless that would change a whole one.
pub fn parse_parameter(node: Node) -> Result<Value> {
    if let Ok(flag) = node.boolean() {
        return Ok(flag.into());
    }
    let number = node.number().map_err(|_| node.must_be("a finite number, true or false"))?;
    let rounded: f64 =
        ShortFloat(number as f32).to_string().parse().expect("a formatted number parses");
    if number.fract() == 0.0 && rounded != number {
        Ok(node.int32()?.into())
    } else {
        Ok((number as f32).into())
    }
}

/// Rejects an inverted box, with an error at `location`.
pub fn check_box(solid: Solid, location: Node) -> Result<()> {
    match (0..3).find(|&axis| solid.min[axis] > solid.max[axis]) {
        Some(axis) => Err(location.diagnostic(format!(
            "the box is inverted: its `min` is above its `max` in {}",
            AXES[axis]
        ))),
        None => Ok(()),
    }
}
