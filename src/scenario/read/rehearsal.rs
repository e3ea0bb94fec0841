//! Goes through the acts in order of time, to see what each `set` leaves of the scene.

use super::{boxes, followers, warnings};
use crate::act::Act;
use crate::follower::{FollowTarget, FollowerKind};
use crate::key::Slot;
use crate::parsed::Scenario;
use followspec_common::toml::Diagnostic;
use followspec_common::toml::{Node, Result};

/// Refuses an inverted box and a chain that loops, and returns the warnings.
pub fn rehearse(scenario: &Scenario, tables: &[Node]) -> Result<Vec<Diagnostic>> {
    let mut in_time: Vec<(&Act, &Node)> = scenario.setup.acts.iter().zip(tables).collect();
    in_time.sort_by_key(|(act, _)| act.at);
    let mut setup = scenario.setup.clone();
    let mut chain = setup.initial_chain();
    let mut warnings = Vec::new();
    for (act, table) in in_time {
        let blamed = table.get("set").unwrap_or(*table);
        for &assignment in &act.set {
            setup.assign(assignment);
        }
        for assignment in &act.set {
            let slot = assignment.key.slot;
            if let Slot::Solid(index, _) = slot {
                boxes::refuse_inverted(setup.boxes[index], blamed)?;
            }
            warnings.extend(warnings::about_change(&setup, &scenario.names, slot, blamed));
        }

        for redirection in &act.redirections {
            chain[redirection.who] = redirection.follows.resolve(FollowTarget::Leader);
        }
        for redirection in &act.redirections {
            followers::refuse_a_loop(&chain, redirection.who, &scenario.names, blamed)?;
        }
        if act.load_map.is_some() {
            // Whom each guest follows from here on shows only in the run.
            for (followed, follower) in chain.iter_mut().zip(&setup.followers) {
                if follower.kind == FollowerKind::Temp {
                    *followed = None;
                }
            }
        }
    }
    Ok(warnings)
}
