//! The part of a scenario that a sweep can vary.

use super::act::Act;
use super::clock::Time;
use super::follower::{FollowTarget, FollowerConfig, FollowerKind};
use super::key::{ActSlot, Assignment, CameraSlot, FollowerSlot, LeaderSlot, Slot, SolidSlot};
use followspec_spec::chain::Party;
use followspec_spec::{Camera, Entity, Player, Reading, Vec3, World};

#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Only its flags and `followerylimit` count. The simulator fills in the rest.
    pub world: World,
    pub camera: CameraAngles,
    pub leader: Player,
    pub leader_animid: i32,
    pub movement: MovementConfig,
    pub followers: Vec<FollowerConfig>,
    pub boxes: Vec<Solid>,
    pub acts: Vec<Act>,
}

/// The game's leader walks at this, in units a second.
pub const WALKING_SPEED: f32 = 6.5;

/// What a mod can change about how the leader moves.
#[derive(Clone, Copy, Debug)]
pub struct MovementConfig {
    pub speed: f32,
    pub air_jumps: bool,
}

impl Default for MovementConfig {
    fn default() -> MovementConfig {
        MovementConfig { speed: WALKING_SPEED, air_jumps: false }
    }
}

/// How the camera is turned, in degrees.
#[derive(Clone, Copy, Debug)]
pub struct CameraAngles {
    pub yaw: f32,
    pub pitch: f32,
}

impl Default for CameraAngles {
    fn default() -> CameraAngles {
        CameraAngles { yaw: 0.0, pitch: 10.0 }
    }
}

impl CameraAngles {
    pub fn assign(&mut self, slot: CameraSlot, assignment: Assignment) {
        match slot {
            CameraSlot::Yaw => assignment.apply_to(&mut self.yaw),
            CameraSlot::Pitch => assignment.apply_to(&mut self.pitch),
        }
    }
}

/// What the file calls a box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Solid {
    pub min: Vec3,
    pub max: Vec3,
    pub velocity: Vec3,
}

impl Solid {
    /// What is wrong with it, if it is inverted.
    pub fn flaw(self) -> Option<String> {
        let component = (0..3).find(|&component| self.min[component] > self.max[component])?;
        let letter = ["x", "y", "z"][component];
        Some(format!("the box is inverted: its `min` is above its `max` in {letter}"))
    }

    pub fn assign(&mut self, slot: SolidSlot, assignment: Assignment) {
        match slot {
            SolidSlot::Min => assignment.apply_to(&mut self.min),
            SolidSlot::Max => assignment.apply_to(&mut self.max),
            SolidSlot::Velocity => assignment.apply_to(&mut self.velocity),
        }
    }
}

impl Setup {
    pub fn assign(&mut self, assignment: Assignment) {
        match assignment.key.slot {
            Slot::World { field } => {
                assignment.apply_to_field(&mut self.world, &World::FIELDS[field])
            }
            Slot::Camera(slot) => self.camera.assign(slot, assignment),
            Slot::Leader(LeaderSlot::Field(field)) => {
                assignment.apply_to_field(&mut self.leader, &Player::FIELDS[field]);
            }
            Slot::Leader(LeaderSlot::Animid) => assignment.apply_to(&mut self.leader_animid),
            Slot::Leader(LeaderSlot::Speed) => assignment.apply_to(&mut self.movement.speed),
            Slot::Leader(LeaderSlot::AirJumps) => assignment.apply_to(&mut self.movement.air_jumps),
            Slot::Leader(LeaderSlot::Velocity | LeaderSlot::Onground | LeaderSlot::Switching) => {}
            Slot::Follower(who, slot) => self.followers[who].assign(slot, assignment),
            Slot::Solid(index, slot) => self.boxes[index].assign(slot, assignment),
            Slot::Act(index, slot) => self.acts[index].assign(slot, assignment),
        }
    }

    /// Changes a setup that has been read whole, unless the reader has warned that it cannot. An
    /// act's time is taken from `exactly`, as a `Value` cannot hold one exactly.
    pub(super) fn vary(&mut self, assignment: Assignment, exactly: f64) {
        if let Slot::Act(index, ActSlot::At) = assignment.key.slot {
            self.acts[index].at = Time::from_seconds(exactly);
        } else if assignment.key.slot.futility().is_none() {
            self.assign(assignment);
        }
        if let Slot::Follower(_, FollowerSlot::Present) = assignment.key.slot {
            self.number_followers();
        }
    }

    /// Gives each follower the `followoffset` and `tempfollowerid` of its place at the start.
    pub(super) fn number_followers(&mut self) {
        let members = self.followers.iter().filter(|one| one.kind == FollowerKind::Party).count();
        let mut party = Party::default();
        party.members = vec![Entity::default(); members];
        let present = self.followers.iter_mut().filter(|follower| follower.present);
        for (place, follower) in (1_u8..).zip(present) {
            if follower.kind == FollowerKind::Temp {
                let id = party.guests.len() as i32;
                let guest = party.add_guest(follower.entity.animid, None, &Camera::default());
                follower.set_default_numbering(guest.followoffset, id);
            } else {
                follower.set_default_numbering(f32::from(place) / 10.0, 0);
            }
        }
    }

    /// Whom each follower follows at the start.
    pub fn initial_chain(&self) -> Vec<Option<FollowTarget>> {
        (0..self.followers.len()).map(|who| self.first_followed_by(who)).collect()
    }

    fn first_followed_by(&self, who: usize) -> Option<FollowTarget> {
        let above = self.followers[..who].iter().rposition(|other| other.present);
        self.followers[who]
            .follows
            .resolve(above.map_or(FollowTarget::Leader, FollowTarget::Follower))
    }

    /// A follower as it starts.
    pub fn initial_entity(&self, who: usize, reading: Reading) -> Entity {
        let follower = &self.followers[who];
        let mut entity = follower.entity;
        entity.position = self.starting_position(who, self.followers.len());
        follower.explicit.followjump.apply_default(&mut entity, reading);
        entity
    }

    /// Unless the file says otherwise, 1 in −x from whom it follows, or else from the leader. A
    /// variant in which a guest is absent may have a loop, so only so many `links` are followed.
    fn starting_position(&self, who: usize, links: usize) -> Vec3 {
        let follower = &self.followers[who];
        let goal = match self.first_followed_by(who) {
            Some(FollowTarget::Follower(ahead)) if links > 0 => {
                self.starting_position(ahead, links - 1)
            }
            _ => self.leader.position,
        };
        Vec3::select(follower.explicit.position.into(), follower.entity.position, goal - Vec3::X)
    }
}
