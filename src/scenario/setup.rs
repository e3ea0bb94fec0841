//! The part of a scenario that a sweep can vary.

use super::act::Act;
use super::follower::{Followed, Follower};
use super::key::{ActSlot, Assignment, CameraSlot, LeaderSlot, Slot, SolidSlot};
use crate::spec::{Entity, Player, Reading, Vec3, World};

#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Only its flags and `followerylimit` count. The simulator fills in the rest.
    pub world: World,
    pub camera: Angles,
    pub leader: Player,
    pub followers: Vec<Follower>,
    pub boxes: Vec<Solid>,
    pub acts: Vec<Act>,
}

/// How the camera is turned, in degrees.
#[derive(Clone, Copy, Debug)]
pub struct Angles {
    pub yaw: f32,
    pub pitch: f32,
}

impl Default for Angles {
    fn default() -> Angles {
        Angles { yaw: 0.0, pitch: 10.0 }
    }
}

impl Angles {
    pub fn assign(&mut self, slot: CameraSlot, assignment: Assignment) {
        match slot {
            CameraSlot::Yaw => assignment.write(&mut self.yaw),
            CameraSlot::Pitch => assignment.write(&mut self.pitch),
        }
    }
}

/// What the file calls a box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Solid {
    pub min: Vec3,
    pub max: Vec3,
}

impl Solid {
    pub fn assign(&mut self, slot: SolidSlot, assignment: Assignment) {
        match slot {
            SolidSlot::Min => assignment.write(&mut self.min),
            SolidSlot::Max => assignment.write(&mut self.max),
        }
    }
}

impl Setup {
    pub fn assign(&mut self, assignment: Assignment) {
        match assignment.key.slot {
            Slot::World { field } => assignment.write_field(&mut self.world, &World::FIELDS[field]),
            Slot::Camera(slot) => self.camera.assign(slot, assignment),
            Slot::Leader(LeaderSlot::Field(field)) => {
                assignment.write_field(&mut self.leader, &Player::FIELDS[field]);
            }
            Slot::Leader(LeaderSlot::Velocity | LeaderSlot::Onground) => {}
            Slot::Follower(who, slot) => self.followers[who].assign(slot, assignment),
            Slot::Solid(index, slot) => self.boxes[index].assign(slot, assignment),
            Slot::Act(index, slot) => {
                let act = &mut self.acts[index];
                match slot {
                    ActSlot::At => unreachable!("a value cannot hold a time to the microsecond"),
                    ActSlot::Walk => assignment.write(act.walk.get_or_insert_default()),
                    ActSlot::Warp => assignment.write(act.warp.get_or_insert_default()),
                    ActSlot::Jump => assignment.write(&mut act.jump),
                }
            }
        }
    }

    /// A follower as it starts.
    pub fn starting(&self, who: usize, reading: Reading) -> Entity {
        let follower = &self.followers[who];
        let mut entity = follower.entity;
        entity.position = self.starting_position(who);
        follower.given.followjump.settle(&mut entity, reading);
        entity
    }

    /// Unless the file says otherwise, 1 in −x from whom it follows.
    fn starting_position(&self, who: usize) -> Vec3 {
        let follower = &self.followers[who];
        let goal = match follower.follows {
            Followed::Leader => self.leader.position,
            Followed::Follower(ahead) => self.starting_position(ahead),
        };
        Vec3::select(follower.given.position.into(), follower.entity.position, goal - Vec3::X)
    }
}
