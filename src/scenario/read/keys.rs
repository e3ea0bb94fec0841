//! Values for keys, in an owner's own table or in an act's `set`.

use super::warnings;
use crate::follower::FollowerKind;
use crate::key::{ActSlot, Assignment, FollowerSlot, Key, LeaderSlot, Slot};
use crate::names::Owner;
use crate::parsed::Scenario;
use followspec_common::toml::{Leaf, Node, Result};
use followspec_spec::fields::Value;

/// What TOML puts into a table when it is written below that table's heading.
const OFTEN_MISPLACED: [&str; 5] = ["title", "seconds", "fps", "reading", "floor"];

/// Sets the owner's keys from its table. The caller reads `other_words` itself.
pub fn assign_all(
    scenario: &mut Scenario,
    owner: Owner,
    table: Node,
    other_words: &[&str],
) -> Result<()> {
    for leaf in table.leaves()? {
        let path = leaf.path.as_str();
        if other_words.contains(&path) {
            continue;
        }
        if OFTEN_MISPLACED.contains(&path) {
            let message = format!("unknown key `{path}` here; it belongs above the first table");
            return Err(leaf.setting.diagnostic(message));
        }
        let key = owner.key(path, other_words).map_err(|cause| leaf.setting.diagnostic(cause))?;
        if let Some(assignment) = assignment(scenario, key, &leaf)? {
            scenario.setup.assign(assignment);
        }
    }
    Ok(())
}

/// The key with the leaf's value. If that could take no effect, there is a warning instead.
pub fn assignment(scenario: &mut Scenario, key: Key, leaf: &Leaf) -> Result<Option<Assignment>> {
    let value = value(scenario, key, leaf.setting)?;
    warnings::about_key(scenario, key, &leaf.path, leaf.setting);
    Ok(key.slot.futility().is_none().then_some(Assignment { key, value }))
}

/// The setting as a value that the key can take.
pub fn value(scenario: &Scenario, key: Key, setting: Node) -> Result<Value> {
    let value = setting.value_like(key.kind())?;
    match (key.slot, value) {
        (Slot::Leader(LeaderSlot::Speed) | Slot::Act(_, ActSlot::At), Value::Number(..0.0)) => {
            Err(setting.must_be("0 or more"))
        }
        (Slot::Follower(who, FollowerSlot::Present), Value::Flag(false))
            if scenario.setup.followers[who].kind != FollowerKind::Temp =>
        {
            Err(setting.diagnostic("only a follower of kind \"temp\" can be absent"))
        }
        _ => Ok(value),
    }
}
