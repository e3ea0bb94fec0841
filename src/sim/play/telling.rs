//! A play's acts, in words.

use followspec_common::text::{ShortFloat, join_with_and};
use followspec_scenario::{Ability, Act};

/// "starts to dig and walks toward [1, 0]".
pub fn describe_act(act: &Act) -> String {
    let mut deeds = Vec::new();
    match act.ability {
        Some(Ability::None) => deeds.push("ends the ability".to_owned()),
        Some(Ability::Shield) => deeds.push("raises the shield".to_owned()),
        Some(ability) => deeds.push(format!("starts to {}", ability.name())),
        None => {}
    }
    if act.switch {
        deeds.push("switches".to_owned());
    }
    match act.walk.map(|walk| walk.to_array()) {
        Some([0.0, 0.0]) => deeds.push("stops".to_owned()),
        Some([x, z]) => deeds.push(format!("walks toward [{}, {}]", ShortFloat(x), ShortFloat(z))),
        None => {}
    }
    if act.jump {
        deeds.push("jumps".to_owned());
    }
    join_with_and(deeds)
}
