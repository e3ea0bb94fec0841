//! A follower as a scenario describes it.

use super::key::{Assignment, FollowerSlot};
use crate::call::Followjump;
use crate::spec::{Entity, Tag};

#[derive(Clone, Debug)]
pub struct Follower {
    pub kind: FollowerKind,
    pub follows: Followed,
    pub entity: Entity,
    pub given: Given,
}

/// Which of the values whose default depends on the rest of the scenario it gives.
#[derive(Clone, Copy, Debug)]
pub struct Given {
    /// Each of x, y and z.
    pub position: [bool; 3],
    pub followjump: Followjump,
}

impl Given {
    pub const NOTHING: Given = Given { position: [false; 3], followjump: Followjump::LeftOut };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FollowerKind {
    Party,
    Temp,
    Other,
}

/// Whom a follower follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Followed {
    Leader,
    Follower(usize),
}

impl FollowerKind {
    pub const ALL: [FollowerKind; 3] =
        [FollowerKind::Party, FollowerKind::Temp, FollowerKind::Other];

    pub fn name(self) -> &'static str {
        match self {
            FollowerKind::Party => "party",
            FollowerKind::Temp => "temp",
            FollowerKind::Other => "other",
        }
    }

    /// What whoever follows such a follower sees.
    pub fn tag(self) -> Tag {
        match self {
            FollowerKind::Party | FollowerKind::Temp => Tag::PFollower,
            FollowerKind::Other => Tag::Untagged,
        }
    }
}

impl Follower {
    pub(super) fn assign(&mut self, slot: FollowerSlot, assignment: Assignment) {
        let FollowerSlot::Field(field) = slot;
        assignment.write_field(&mut self.entity, &Entity::FIELDS[field]);
        match (field, assignment.key.component) {
            (Entity::position, Some(component)) => self.given.position[component] = true,
            (Entity::position, None) => self.given.position = [true; 3],
            (Entity::followjump, _) => self.given.followjump = Followjump::Given,
            _ => {}
        }
    }
}
