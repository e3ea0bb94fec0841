//! What happens at one moment of a scenario.

use super::clock::Time;
use super::follower::FollowSetting;
use super::key::{ActSlot, Assignment};
use followspec_spec::chain::Direction;
use followspec_spec::{Vec2, Vec3};

/// Its parts are done in the order in which they stand here.
#[derive(Clone, Debug, Default)]
pub struct Act {
    /// The line of the file on which its time stands.
    pub line: usize,
    pub at: Time,
    pub warp: Option<Vec3>,
    pub set: Vec<Assignment>,
    /// The keys of `set` that say whom someone follows.
    pub redirections: Vec<Redirection>,
    /// The new map's allow list.
    pub load_map: Option<Vec<i32>>,
    pub join: Option<usize>,
    pub ability: Option<Ability>,
    pub switch: bool,
    pub gather: Option<GatherScope>,
    pub line_up: Option<LineUp>,
    pub walk: Option<Vec2>,
    pub jump: bool,
}

impl Act {
    pub(super) fn assign(&mut self, slot: ActSlot, assignment: Assignment) {
        match slot {
            ActSlot::At => unreachable!("a value cannot hold a time exactly"),
            ActSlot::Walk => assignment.apply_to(self.walk.get_or_insert_default()),
            ActSlot::Warp => assignment.apply_to(self.warp.get_or_insert_default()),
            ActSlot::Jump => assignment.apply_to(&mut self.jump),
            ActSlot::Switch => assignment.apply_to(&mut self.switch),
            ActSlot::LineUpDistance => assignment.apply_to(&mut self.lined_up().distance),
            ActSlot::LineUpOffset => assignment.apply_to(&mut self.lined_up().offset),
            ActSlot::LineUpFrom => assignment.apply_to(&mut self.lined_up().from),
        }
    }

    fn lined_up(&mut self) -> &mut LineUp {
        self.line_up.get_or_insert_default()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Ability {
    #[default]
    None,
    Dig,
    Fly,
    Shield,
    Dash,
}

impl Ability {
    pub const ALL: [Ability; 5] =
        [Ability::Dig, Ability::Fly, Ability::Shield, Ability::Dash, Ability::None];

    pub fn name(self) -> &'static str {
        match self {
            Ability::None => "none",
            Ability::Dig => "dig",
            Ability::Fly => "fly",
            Ability::Shield => "shield",
            Ability::Dash => "dash",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Redirection {
    pub who: usize,
    pub follows: FollowSetting,
}

/// Who is gathered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GatherScope {
    Party,
    All,
}

impl GatherScope {
    pub const ALL: [GatherScope; 2] = [GatherScope::Party, GatherScope::All];

    pub fn name(self) -> &'static str {
        match self {
            GatherScope::Party => "party",
            GatherScope::All => "all",
        }
    }
}

/// The arguments of `chain.line-up`.
#[derive(Clone, Copy, Debug)]
pub struct LineUp {
    pub distance: f32,
    pub offset: f32,
    pub direction: Direction,
    pub from: Vec3,
}

impl Default for LineUp {
    /// As the game lines the party up at a door.
    fn default() -> LineUp {
        LineUp { distance: 2.0, offset: 1.0, direction: Direction::Center, from: Vec3::ZERO }
    }
}
