//! What happens at one moment of a scenario.

use super::clock::Time;
use super::key::Assignment;
use crate::spec::{Vec2, Vec3};

/// Its parts are done in the order in which they stand here.
#[derive(Clone, Debug, Default)]
pub struct Act {
    /// The line of the file on which its time stands.
    pub line: usize,
    pub at: Time,
    pub warp: Option<Vec3>,
    pub set: Vec<Assignment>,
    pub ability: Option<Ability>,
    pub walk: Option<Vec2>,
    pub jump: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ability {
    #[default]
    None,
    Dig,
    Fly,
    Shield,
    Dash,
}

impl Ability {
    pub const NAMES: [(&str, Ability); 5] = [
        ("dig", Ability::Dig),
        ("fly", Ability::Fly),
        ("shield", Ability::Shield),
        ("dash", Ability::Dash),
        ("none", Ability::None),
    ];
}
