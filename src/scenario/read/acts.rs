//! The `[[act]]` tables.

use super::setting::{Result, Setting};
use super::{boxes, keys, warnings};
use crate::scenario::act::{Ability, Act};
use crate::scenario::key::Slot;
use crate::scenario::parsed::Scenario;

/// What an act can do.
const DEEDS: [&str; 5] = ["walk", "jump", "ability", "warp", "set"];

pub fn read(scenario: &mut Scenario, tables: &[Setting]) -> Result<()> {
    for &table in tables {
        let act = act(scenario, table)?;
        scenario.setup.acts.push(act);
    }
    rehearse(scenario, tables)
}

fn act(scenario: &mut Scenario, table: Setting) -> Result<Act> {
    table.allow_only(&[&["name", "at"], &DEEDS[..]].concat())?;
    let at = table.require("at")?;
    let mut act = Act {
        line: at.line(),
        at: at.time()?,
        warp: table.optional("warp", Setting::vector)?,
        set: Vec::new(),
        ability: table.optional("ability", |name| name.choice("ability", &Ability::NAMES))?,
        walk: table.optional("walk", Setting::pair)?,
        jump: table.optional("jump", Setting::flag)?.unwrap_or(false),
    };
    for leaf in table.optional("set", Setting::leaves)?.unwrap_or_default() {
        let key = scenario.names.key(&leaf.path).map_err(|cause| leaf.setting.complaint(cause))?;
        if let Slot::Act(..) = key.slot {
            return Err(leaf.setting.complaint("an act cannot change another act"));
        }
        act.set.extend(keys::assignment(scenario, key, &leaf)?);
    }
    if DEEDS.iter().all(|deed| table.get(deed).is_none()) {
        scenario.warnings.push(table.complaint("this act cannot take effect: it does nothing"));
    }
    Ok(act)
}

/// Goes through the acts in order of time, to see what each leaves of the scene.
fn rehearse(scenario: &mut Scenario, tables: &[Setting]) -> Result<()> {
    let mut in_time: Vec<(&Act, &Setting)> = scenario.setup.acts.iter().zip(tables).collect();
    in_time.sort_by_key(|(act, _)| act.at);
    let mut setup = scenario.setup.clone();
    for (act, table) in in_time {
        for &assignment in &act.set {
            setup.assign(assignment);
        }
        for assignment in &act.set {
            let blamed = table.require("set")?;
            if let Slot::Solid(index, _) = assignment.key.slot {
                boxes::refuse_inverted(setup.boxes[index], blamed)?;
            }
            let slot = assignment.key.slot;
            scenario.warnings.extend(warnings::about_change(&setup, &scenario.names, slot, blamed));
        }
    }
    Ok(())
}
