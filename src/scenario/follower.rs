//! A follower as a scenario describes it: its kind, whom it follows, and its initial fields.

use followspec_spec::{Entity, Tag};

use crate::keys::{Assignment, FollowerSlot};

/// A `[[follower]]` table.
#[derive(Clone, Debug)]
pub struct FollowerConfig {
    pub kind: FollowerKind,
    pub follows: FollowSetting,
    /// Only a guest can be absent.
    pub present: bool,
    pub entity: Entity,
    pub explicit: ExplicitFields,
}

/// Which fields the scenario sets explicitly, among those whose defaults depend on the rest of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExplicitFields {
    /// One flag for each of x, y and z.
    pub position: [bool; 3],
    pub followjump: bool,
    pub followoffset: bool,
    pub tempfollowerid: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FollowerKind {
    /// A party member.
    Party,
    /// A guest: the game's `tempfollower`.
    Temp,
    Other,
}

/// The value of a follower's `follows` key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FollowSetting {
    /// It follows the one ahead of it, in the file or in the chain that it joins.
    Unspecified,
    Nobody,
    Named(Character),
}

/// The leader, or the follower with this index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Character {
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

    /// The tag that such a follower shows to whoever follows it.
    pub fn tag(self) -> Tag {
        match self {
            FollowerKind::Party | FollowerKind::Temp => Tag::PFollower,
            FollowerKind::Other => Tag::Untagged,
        }
    }
}

impl FollowSetting {
    /// The target of a follower who comes right behind `ahead`.
    pub fn resolve(self, ahead: Character) -> Option<Character> {
        match self {
            FollowSetting::Unspecified => Some(ahead),
            FollowSetting::Nobody => None,
            FollowSetting::Named(target) => Some(target),
        }
    }
}

impl FollowerConfig {
    pub fn assign(&mut self, slot: FollowerSlot, assignment: Assignment) {
        let field = match slot {
            FollowerSlot::Field(field) => field,
            FollowerSlot::Present => return assignment.apply_to(&mut self.present),
        };
        assignment.apply_to_field(&mut self.entity, &Entity::FIELDS[field]);
        match (field, assignment.key.component) {
            (Entity::position, Some(component)) => self.explicit.position[component] = true,
            (Entity::position, None) => self.explicit.position = [true; 3],
            (Entity::followjump, _) => self.explicit.followjump = true,
            (Entity::followoffset, _) => self.explicit.followoffset = true,
            (Entity::tempfollowerid, _) => self.explicit.tempfollowerid = true,
            _ => {}
        }
    }

    /// Sets the fields that depend on its place in the chain, unless the scenario sets them.
    pub fn set_default_numbering(&mut self, followoffset: f32, tempfollowerid: i32) {
        if !self.explicit.followoffset {
            self.entity.followoffset = followoffset;
        }
        if !self.explicit.tempfollowerid {
            self.entity.tempfollowerid = tempfollowerid;
        }
    }
}
