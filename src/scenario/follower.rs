//! A follower as a scenario describes it.

use super::key::{Assignment, FollowerSlot};
use followspec_calls::Followjump;
use followspec_spec::{Entity, Tag};

#[derive(Clone, Debug)]
pub struct Follower {
    pub kind: FollowerKind,
    pub follows: Follows,
    /// Only a guest can be absent.
    pub present: bool,
    pub entity: Entity,
    pub given: Given,
}

/// Which of the values whose default depends on the rest of the scenario it gives.
#[derive(Clone, Copy, Debug)]
pub struct Given {
    /// Each of x, y and z.
    pub position: [bool; 3],
    pub followjump: Followjump,
    pub followoffset: bool,
    pub tempfollowerid: bool,
}

impl Given {
    pub const NOTHING: Given = Given {
        position: [false; 3],
        followjump: Followjump::LeftOut,
        followoffset: false,
        tempfollowerid: false,
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FollowerKind {
    Party,
    Temp,
    Other,
}

/// What a scenario says of whom a follower follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Follows {
    /// Nothing: it is the one ahead, in the file or in the chain that it joins.
    Unsaid,
    Nobody,
    Named(Followed),
}

/// Someone who can be followed.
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

impl Follows {
    /// Whom that comes to, for a follower who has this one ahead.
    pub fn behind(self, ahead: Followed) -> Option<Followed> {
        match self {
            Follows::Unsaid => Some(ahead),
            Follows::Nobody => None,
            Follows::Named(followed) => Some(followed),
        }
    }
}

impl Follower {
    pub fn assign(&mut self, slot: FollowerSlot, assignment: Assignment) {
        let FollowerSlot::Field(field) = slot else { return assignment.write(&mut self.present) };
        assignment.write_field(&mut self.entity, &Entity::FIELDS[field]);
        match (field, assignment.key.component) {
            (Entity::position, Some(component)) => self.given.position[component] = true,
            (Entity::position, None) => self.given.position = [true; 3],
            (Entity::followjump, _) => self.given.followjump = Followjump::Given,
            (Entity::followoffset, _) => self.given.followoffset = true,
            (Entity::tempfollowerid, _) => self.given.tempfollowerid = true,
            _ => {}
        }
    }

    /// Takes the numbers that its place in the chain gives it, unless the scenario gives its own.
    pub fn number(&mut self, followoffset: f32, tempfollowerid: i32) {
        if !self.given.followoffset {
            self.entity.followoffset = followoffset;
        }
        if !self.given.tempfollowerid {
            self.entity.tempfollowerid = tempfollowerid;
        }
    }
}
