//! The `[[vary]]` tables.

use std::collections::HashSet;

use super::{boxes, keys, warnings};
use crate::key::{Assignment, Key, Slot, SolidSlot};
use crate::limits::MAX_VARIANTS;
use crate::parsed::Scenario;
use crate::vary::SweepAxis;
use followspec_common::text::{excerpt, group_digits};
use followspec_common::toml::{Node, Result};
use followspec_spec::fields::Value;

pub fn read(scenario: &mut Scenario, tables: &[Node]) -> Result<()> {
    let mut varied = HashSet::new();
    let mut variants: u64 = 1;
    for &table in tables {
        let vary = vary(scenario, table, &mut varied)?;
        variants = variants.saturating_mul(vary.steps);
        if variants > MAX_VARIANTS {
            let most = group_digits(MAX_VARIANTS);
            return Err(table.diagnostic(format!("a sweep may have at most {most} variants")));
        }
        scenario.sweep_axes.push(vary);
    }
    refuse_inverted_boxes(scenario, tables)
}

fn vary(scenario: &mut Scenario, table: Node, varied: &mut HashSet<Key>) -> Result<SweepAxis> {
    table.deny_unknown_keys(&["key", "from", "to", "steps"])?;
    let key_setting = table.require("key")?;
    let steps_setting = table.require("steps")?;
    let name = key_setting.string()?.trim();
    let shown = excerpt(name);
    let key = scenario.names.key(name).map_err(|cause| key_setting.diagnostic(cause))?;
    if !varied.insert(key) {
        return Err(key_setting.diagnostic(format!("`{shown}` is varied twice")));
    }
    if let Value::Vector(_) | Value::Pair(_) = key.kind() {
        let message = format!("`{shown}` is a vector: vary one part, such as `{shown}.x`");
        return Err(key_setting.diagnostic(message));
    }
    warnings::about_key(scenario, key, name, key_setting);

    let from = end(scenario, key, table.require("from")?)?;
    let to = end(scenario, key, table.require("to")?)?;
    let steps = steps(steps_setting, key, (to - from).abs())?;
    let vary = SweepAxis { line: key_setting.line(), name: name.to_owned(), key, from, to, steps };
    scenario.warnings.extend(warnings::about_range(scenario, &vary, key_setting));
    Ok(vary)
}

/// One end of the key's range. A flag is 0 or 1.
fn end(scenario: &Scenario, key: Key, setting: Node) -> Result<f64> {
    keys::value(scenario, key, setting)?;
    match key.kind() {
        Value::Flag(_) => setting.boolean().map(f64::from),
        Value::Integer(_) => setting.int32().map(f64::from),
        _ => setting.number(),
    }
}

/// `span` is the distance between the two ends.
fn steps(setting: Node, key: Key, span: f64) -> Result<u64> {
    let steps = setting.integer()?;
    let is_whole = !matches!(key.kind(), Value::Number(_));
    if steps < 1 {
        Err(setting.must_be("1 or more"))
    } else if steps == 1 && span != 0.0 {
        Err(setting.diagnostic("one step cannot include both ends; give 2 or more"))
    } else if steps > 1 && is_whole && (span / (steps - 1) as f64).fract() != 0.0 {
        let fitting = span + 1.0;
        Err(setting.diagnostic(format!(
            "these steps fall between the key's values; {fitting} would take each one"
        )))
    } else {
        Ok(steps as u64)
    }
}

/// A box is thinnest in the corner of the grid that has its greatest `min` and least `max`.
fn refuse_inverted_boxes(scenario: &Scenario, tables: &[Node]) -> Result<()> {
    let mut thinnest = scenario.setup.clone();
    for vary in &scenario.sweep_axes {
        let number = match vary.key.slot {
            Slot::Solid(_, SolidSlot::Min) => vary.from.max(vary.to),
            Slot::Solid(_, SolidSlot::Max) => vary.from.min(vary.to),
            _ => continue,
        };
        thinnest.assign(Assignment { key: vary.key, value: Value::Number(number as f32) });
    }
    for (vary, &table) in scenario.sweep_axes.iter().zip(tables) {
        if let Slot::Solid(index, _) = vary.key.slot {
            boxes::refuse_inverted(thinnest.boxes[index], table)?;
        }
    }
    Ok(())
}
