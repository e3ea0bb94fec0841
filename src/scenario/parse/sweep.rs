//! Parses the `[[vary]]` tables into the axes of a sweep.

use std::collections::HashSet;

use followspec_common::text::{excerpt, group_digits};
use followspec_common::toml::{Node, Result};
use followspec_spec::fields::Value;
use itertools::Itertools;

use super::values;
use crate::keys::table::VARY;
use crate::keys::{ActSlot, Assignment, Key, Slot, SolidSlot};
use crate::scenario::{MAX_VARIANTS, Scenario};
use crate::sweep::SweepAxis;
use crate::warnings;

pub fn parse(scenario: &mut Scenario, tables: &[Node]) -> Result<()> {
    let mut varied = HashSet::new();
    let mut variants: u64 = 1;
    for &table in tables {
        let axis = parse_axis(scenario, table, &mut varied)?;
        variants = variants.saturating_mul(axis.steps);
        if variants > MAX_VARIANTS {
            let max = group_digits(MAX_VARIANTS);
            return Err(table.diagnostic(format!("a sweep may have at most {max} variants")));
        }
        scenario.sweep_axes.push(axis);
    }
    check_boxes(scenario, tables)
}

/// `varied` has the slots and components of the earlier axes.
fn parse_axis(
    scenario: &mut Scenario,
    table: Node,
    varied: &mut HashSet<(Slot, Option<usize>)>,
) -> Result<SweepAxis> {
    VARY.deny_unknown_keys(table)?;
    VARY.require_keys(table)?;
    let key_node = table.require("key")?;
    let name = key_node.string()?.trim();
    let shown = excerpt(name);
    let names = &scenario.names;
    let key = names.split(name).and_then(|(owner, path)| names.resolve_key(owner, path, &[]));
    let key = key.map_err(|error| key_node.diagnostic(error))?;
    let slot = match key.slot {
        Slot::Act(index, ActSlot::Frame) => Slot::Act(index, ActSlot::At),
        slot => slot,
    };
    if !varied.insert((slot, key.component)) {
        return Err(key_node.diagnostic(format!("`{shown}` is varied twice")));
    }
    if let Value::Vector(_) | Value::Pair(_) = key.value_type {
        let message = format!("`{shown}` is a vector: vary one part, such as `{shown}.x`");
        return Err(key_node.diagnostic(message));
    }
    scenario.warnings.extend(warnings::no_effect(&scenario.setup, key, name, key_node));

    let list =
        table.optional("values", |node| parse_list(scenario, key, node))?.unwrap_or_default();
    let (from, to, steps) = match list.iter().copied().minmax().into_option() {
        Some((least, greatest)) => (least, greatest, list.len() as u64),
        None => {
            let from = parse_number(scenario, key, table.require("from")?)?;
            let to = parse_number(scenario, key, table.require("to")?)?;
            (from, to, parse_steps(table.require("steps")?, key, (to - from).abs())?)
        }
    };
    let axis =
        SweepAxis { line: key_node.line(), name: name.to_owned(), key, from, to, steps, list };
    scenario.warnings.extend(warnings::swept_id(scenario, &axis, key_node));
    Ok(axis)
}

fn parse_list(scenario: &Scenario, key: Key, list: Node) -> Result<Vec<f64>> {
    let expected = "a list of one value or more, as in [1, 2.5]";
    let (mut numbers, mut seen) = (Vec::new(), HashSet::new());
    for element in list.elements(expected)? {
        let number = parse_number(scenario, key, element)?;
        if !seen.insert(number.to_bits()) {
            return Err(element.diagnostic("`values` has this one twice"));
        }
        numbers.push(number);
    }
    if numbers.is_empty() { Err(list.must_be(expected)) } else { Ok(numbers) }
}

/// One of the key's values. A flag is 0 or 1.
fn parse_number(scenario: &Scenario, key: Key, node: Node) -> Result<f64> {
    match values::parse_value(scenario, key, node)? {
        Value::Flag(flag) => Ok(flag.into()),
        Value::Integer(integer) => Ok(integer.into()),
        // Parsed again, because a `Value` has only the precision of an `f32`.
        _ => node.number(),
    }
}

/// `span` is the distance between the two ends.
fn parse_steps(node: Node, key: Key, span: f64) -> Result<u64> {
    let steps = node.integer()?;
    let is_discrete = !matches!(key.value_type, Value::Number(_));
    if steps < 1 {
        Err(node.must_be("1 or more"))
    } else if steps == 1 && span != 0.0 {
        Err(node.diagnostic("one step cannot include both ends; give 2 or more"))
    } else if steps > 1 && is_discrete && (span / (steps - 1) as f64).fract() != 0.0 {
        let suggested = span + 1.0;
        Err(node.diagnostic(format!(
            "these steps fall between the key's values; {suggested} would take each one"
        )))
    } else {
        Ok(steps as u64)
    }
}

/// Rejects a sweep that inverts a box in any variant. It is enough to check the worst case: the
/// corner of the grid with the greatest `min` and the least `max`.
fn check_boxes(scenario: &Scenario, tables: &[Node]) -> Result<()> {
    let mut worst_case = scenario.setup.clone();
    for axis in &scenario.sweep_axes {
        let number = match axis.key.slot {
            Slot::Solid(_, SolidSlot::Min) => axis.from.max(axis.to),
            Slot::Solid(_, SolidSlot::Max) => axis.from.min(axis.to),
            _ => continue,
        };
        worst_case.assign(Assignment { key: axis.key, value: Value::Number(number as f32) });
    }
    for (axis, &table) in scenario.sweep_axes.iter().zip(tables) {
        if let Slot::Solid(index, _) = axis.key.slot {
            values::check_box(worst_case.boxes[index], table)?;
        }
    }
    Ok(())
}
