//! The `[play]` table.

use crate::clock::Time;
use crate::freedom::{Control, PlayConfig};
use followspec_common::toml::{Node, Result};

pub fn read(table: Node, length: Time) -> Result<PlayConfig> {
    table.deny_unknown_keys(&["from", "inputs"])?;
    let mut freedom = PlayConfig::default();
    if let Some(from) = table.get("from") {
        freedom.from = crate::Time::from_setting(from)?;
        if freedom.from > length {
            return Err(from.diagnostic("this is after the scenario's end, so nobody would play"));
        }
    }
    if let Some(inputs) = table.get("inputs") {
        let mut named = Vec::new();
        for input in inputs.elements("a list, as in [\"walk\", \"jump\"]")? {
            named.push(input.choice("input", &Control::ALL, Control::name)?);
        }
        if named.is_empty() {
            return Err(inputs.must_be("a list of one input or more"));
        }
        freedom.controls.retain(|control| named.contains(control));
    }
    Ok(freedom)
}
