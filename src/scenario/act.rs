//! Acts: the timed events of a scenario, such as an input of the player or a change to the party.

use followspec_spec::chain::Direction;
use followspec_spec::{Vec2, Vec3};

use crate::follower::FollowSetting;
use crate::keys::{ActSlot, Assignment};
use crate::time::{Fps, Time};

/// An `[[act]]` table. The simulator applies its fields in the order in which they are declared.
#[derive(Clone, Debug, Default)]
pub struct Act {
    /// The line of its `at` or its `frame` in the file.
    pub line: usize,
    pub at: Time,
    /// If it is given as a frame. `at` is then that frame's time.
    pub frame: Option<u32>,
    pub warp: Option<Vec3>,
    pub set: Vec<Assignment>,
    /// The entries of `set` that change whom a follower follows.
    pub redirections: Vec<Redirection>,
    /// The new map's allow list of `animid`s.
    pub load_map: Option<Vec<i32>>,
    /// The index of the follower who joins.
    pub join: Option<usize>,
    pub ability: Option<Ability>,
    pub switch: bool,
    pub gather: Option<GatherScope>,
    pub line_up: Option<LineUp>,
    pub walk: Option<Vec2>,
    pub jump: bool,
}

impl Act {
    pub(crate) fn assign(&mut self, slot: ActSlot, assignment: Assignment) {
        match slot {
            ActSlot::At | ActSlot::Frame => {
                unreachable!("a time is assigned directly, as a `Value` would round it")
            }
            ActSlot::Walk => assignment.apply_to(self.walk.get_or_insert_default()),
            ActSlot::Warp => assignment.apply_to(self.warp.get_or_insert_default()),
            ActSlot::Jump => assignment.apply_to(&mut self.jump),
            ActSlot::Switch => assignment.apply_to(&mut self.switch),
            ActSlot::LineUpDistance => assignment.apply_to(&mut self.line_up_mut().distance),
            ActSlot::LineUpOffset => assignment.apply_to(&mut self.line_up_mut().offset),
            ActSlot::LineUpFrom => assignment.apply_to(&mut self.line_up_mut().from),
        }
    }

    pub(crate) fn set_frame(&mut self, frame: u32, fps: Fps) {
        (self.at, self.frame) = (fps.time_at(frame), Some(frame));
    }

    pub(crate) fn line_up_mut(&mut self) -> &mut LineUp {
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

/// An input that the player of a generated play may use.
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

/// Makes the follower with index `who` follow someone else.
#[derive(Clone, Copy, Debug)]
pub struct Redirection {
    pub who: usize,
    pub follows: FollowSetting,
}

/// Which followers a `gather` applies to.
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
    /// The arguments with which the game lines the party up at a door.
    fn default() -> LineUp {
        LineUp { distance: 2.0, offset: 1.0, direction: Direction::Center, from: Vec3::ZERO }
    }
}
