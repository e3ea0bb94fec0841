//! What the player of a generated play may do: the `[play]` table.

use super::act::Ability;
use super::clock::Time;

#[derive(Clone, Debug)]
pub struct PlayConfig {
    /// When the player takes over.
    pub from: Time,
    /// In the order of `Control::ALL`, and at least one.
    pub controls: Vec<Control>,
}

impl Default for PlayConfig {
    fn default() -> PlayConfig {
        PlayConfig { from: Time::START, controls: Control::ALL.to_vec() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Walk,
    Jump,
    Ability(Ability),
    Switch,
}

impl Control {
    pub const ALL: [Control; 7] = [
        Control::Walk,
        Control::Jump,
        Control::Ability(Ability::Dig),
        Control::Ability(Ability::Fly),
        Control::Ability(Ability::Shield),
        Control::Ability(Ability::Dash),
        Control::Switch,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Control::Walk => "walk",
            Control::Jump => "jump",
            Control::Ability(ability) => ability.name(),
            Control::Switch => "switch",
        }
    }
}
