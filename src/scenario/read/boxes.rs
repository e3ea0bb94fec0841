//! The `[[box]]` tables.

use crate::parsed::Scenario;
use crate::setup::Solid;
use followspec_common::toml::{Node, Result};

pub fn read(scenario: &mut Scenario, tables: &[Node]) -> Result<()> {
    for table in tables {
        table.deny_unknown_keys(&["name", "min", "max", "velocity"])?;
        let min = table.require("min")?;
        let max = table.require("max")?;
        let velocity = table.optional("velocity", Node::vector)?.unwrap_or_default();
        let solid = Solid { min: min.vector()?, max: max.vector()?, velocity };
        refuse_inverted(solid, max)?;
        scenario.setup.boxes.push(solid);
    }
    Ok(())
}

pub fn refuse_inverted(solid: Solid, blamed: Node) -> Result<()> {
    match solid.flaw() {
        Some(flaw) => Err(blamed.diagnostic(flaw)),
        None => Ok(()),
    }
}
