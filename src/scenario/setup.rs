//! The part of a scenario that a sweep can vary.

use super::{Key, Slot, Time};
use crate::spec::fields::Value;
use crate::spec::{Entity, Player, Reading, Vec2, Vec3, World};

#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Only its flags and `followerylimit` count. The simulator fills in the rest.
    pub world: World,
    /// The camera's yaw and pitch, in degrees.
    pub angles: Vec2,
    pub leader: Player,
    pub followers: Vec<Follower>,
    pub boxes: Vec<Block>,
    pub acts: Vec<Act>,
}

#[derive(Clone, Debug)]
pub struct Follower {
    pub kind: Kind,
    /// Another follower, or else the leader.
    pub follows: Option<usize>,
    pub entity: Entity,
    /// Which of its x, y and z the file gives, and whether it gives `followjump`.
    pub is_placed: [bool; 3],
    pub has_followjump: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Party,
    Temp,
    Other,
}

impl Kind {
    pub const NAMES: [(&str, Kind); 3] =
        [("party", Kind::Party), ("temp", Kind::Temp), ("other", Kind::Other)];
}

/// A box of solid ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Block {
    pub min: Vec3,
    pub max: Vec3,
}

#[derive(Clone, Debug, Default)]
pub struct Act {
    pub at: Time,
    pub warp: Option<Vec3>,
    pub set: Vec<(Key, Value)>,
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

impl Setup {
    pub fn set(&mut self, key: Key, value: Value) {
        match key.slot {
            Slot::World(field) => key.write(&mut self.world, &World::FIELDS[field], value),
            Slot::Angle(axis) => key.assign(&mut self.angles[axis], value),
            Slot::Leader(field) => key.write(&mut self.leader, &Player::FIELDS[field], value),
            Slot::Follower(who, field) => {
                let (follower, field) = (&mut self.followers[who], &Entity::FIELDS[field]);
                key.write(&mut follower.entity, field, value);
                follower.has_followjump |= field.name == "followjump";
                for axis in (0..3).filter(|&it| key.axis.is_none_or(|axis| axis == it)) {
                    follower.is_placed[axis] |= field.name == "position";
                }
            }
            Slot::BoxMin(index) => key.assign(&mut self.boxes[index].min, value),
            Slot::BoxMax(index) => key.assign(&mut self.boxes[index].max, value),
            Slot::ActWalk(act) => key.assign(self.acts[act].walk.get_or_insert_default(), value),
            Slot::ActWarp(act) => key.assign(self.acts[act].warp.get_or_insert_default(), value),
            Slot::ActJump(act) => key.assign(&mut self.acts[act].jump, value),
            Slot::ActAt(_) | Slot::LeaderVelocity | Slot::LeaderOnground => {}
        }
    }

    /// A follower as it starts: unless the file says otherwise, 1 in −x from whom it follows.
    pub fn starting(&self, who: usize, reading: Reading) -> Entity {
        let Follower { mut entity, follows, is_placed, has_followjump, .. } = self.followers[who];
        let ahead = follows.map_or(self.leader.position, |it| self.starting(it, reading).position);
        entity.position = Vec3::select(is_placed.into(), entity.position, ahead - Vec3::X);
        if !has_followjump {
            entity.followjump = Entity::new(reading).followjump;
        }
        entity
    }
}
