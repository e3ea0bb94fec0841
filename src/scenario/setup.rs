//! The initial state and the acts of a run: the part of a scenario that a sweep can vary.

use std::collections::BTreeSet;

use followspec_calls::port::Parameters;
use followspec_spec::chain::Party;
use followspec_spec::fields::Value;
use followspec_spec::{Camera, Entity, Player, Reading, Vec3, World};

use crate::act::Act;
use crate::follower::{Character, FollowerConfig, FollowerKind};
use crate::keys::{Assignment, CameraSlot, LeaderSlot, MovementSlot, Slot, SolidSlot};
use crate::time::Time;

#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Only its flags and `followerylimit` are used. The simulator fills in the rest.
    pub world: World,
    pub camera: CameraAngles,
    pub leader: Player,
    pub leader_animid: i32,
    pub leader_vertical_velocity: f32,
    pub movement: MovementConfig,
    pub followers: Vec<FollowerConfig>,
    pub boxes: Vec<Solid>,
    pub acts: Vec<Act>,
    pub parameters: Parameters,
}

/// The leader's walking speed in the game, in units a second.
pub const WALKING_SPEED: f32 = 6.5;

/// What a mod or a map can change about how the leader moves.
#[derive(Clone, Copy, Debug)]
pub struct MovementConfig {
    pub speed: f32,
    pub air_jumps: bool,
    /// In seconds.
    pub flight_time: f32,
    pub push: Vec3,
    pub kinematic: bool,
}

impl Default for MovementConfig {
    fn default() -> MovementConfig {
        MovementConfig {
            speed: WALKING_SPEED,
            air_jumps: false,
            flight_time: 4.0,
            push: Vec3::ZERO,
            kinematic: false,
        }
    }
}

impl MovementConfig {
    pub fn assign(&mut self, slot: MovementSlot, assignment: Assignment) {
        match slot {
            MovementSlot::Speed => assignment.apply_to(&mut self.speed),
            MovementSlot::AirJumps => assignment.apply_to(&mut self.air_jumps),
            MovementSlot::FlightTime => assignment.apply_to(&mut self.flight_time),
            MovementSlot::Push => assignment.apply_to(&mut self.push),
            MovementSlot::Kinematic => assignment.apply_to(&mut self.kinematic),
        }
    }

    pub fn get(&self, slot: MovementSlot) -> Value {
        match slot {
            MovementSlot::Speed => self.speed.into(),
            MovementSlot::AirJumps => self.air_jumps.into(),
            MovementSlot::FlightTime => self.flight_time.into(),
            MovementSlot::Push => self.push.into(),
            MovementSlot::Kinematic => self.kinematic.into(),
        }
    }

    pub fn flight_duration(&self) -> Time {
        // Whole microseconds, so that 1.525 is not read as the `f32` just below it.
        Time::from_seconds((f64::from(self.flight_time) * 1e6).round() / 1e6)
    }
}

/// The camera's orientation, in degrees.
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

/// A `[[box]]` table: an axis-aligned solid that moves at a constant velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Solid {
    pub min: Vec3,
    pub max: Vec3,
    pub velocity: Vec3,
}

impl Solid {
    #[inline]
    pub fn is_moving(&self) -> bool {
        self.velocity != Vec3::ZERO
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
    pub(crate) fn assign(&mut self, assignment: Assignment) {
        match assignment.key.slot {
            Slot::World { field } => {
                assignment.apply_to_field(&mut self.world, &World::FIELDS[field])
            }
            Slot::Camera(slot) => self.camera.assign(slot, assignment),
            Slot::Leader(LeaderSlot::Field(field)) => {
                assignment.apply_to_field(&mut self.leader, &Player::FIELDS[field]);
            }
            Slot::Leader(LeaderSlot::Animid) => assignment.apply_to(&mut self.leader_animid),
            Slot::Leader(LeaderSlot::Movement(slot)) => self.movement.assign(slot, assignment),
            Slot::Leader(LeaderSlot::Velocity) => {
                if let Some(speed) = assignment.vertical_part() {
                    self.leader_vertical_velocity = speed;
                }
            }
            // Read-only: the table of keys marks these `no_effect`.
            Slot::Leader(LeaderSlot::Onground | LeaderSlot::Hitwall | LeaderSlot::Switching) => {}
            Slot::Follower(index, slot) => self.followers[index].assign(slot, assignment),
            Slot::Solid(index, slot) => self.boxes[index].assign(slot, assignment),
            Slot::Act(index, slot) => self.acts[index].assign(slot, assignment),
            Slot::Port(index) => self.parameters[index].1 = assignment.value,
        }
    }

    /// Gives each follower the `followoffset` and `tempfollowerid` of its initial place in the
    /// chain.
    pub(crate) fn number_followers(&mut self) {
        let members = self.followers.iter().filter(|follower| follower.kind == FollowerKind::Party);
        let mut party = Party::default();
        party.members = vec![Entity::default(); members.count()];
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

    /// The indices of the boxes that move, or that an act changes.
    pub fn changing_boxes(&self) -> BTreeSet<usize> {
        let moving = (0..self.boxes.len()).filter(|&index| self.boxes[index].is_moving());
        let assignments = self.acts.iter().flat_map(|act| &act.set);
        let assigned = assignments.filter_map(|assignment| match assignment.key.slot {
            Slot::Solid(index, _) => Some(index),
            _ => None,
        });
        moving.chain(assigned).collect()
    }

    /// Whom each follower follows at the start.
    pub fn initial_chain(&self) -> Vec<Option<Character>> {
        (0..self.followers.len()).map(|index| self.initial_target(index)).collect()
    }

    fn initial_target(&self, index: usize) -> Option<Character> {
        let above = self.followers[..index].iter().rposition(|other| other.present);
        self.followers[index].follows.resolve(above.map_or(Character::Leader, Character::Follower))
    }

    /// A follower's initial state, with its defaults filled in.
    pub fn initial_entity(&self, index: usize, reading: Reading) -> Entity {
        let follower = &self.followers[index];
        let mut entity = follower.entity;
        entity.position = self.initial_position(index, self.followers.len());
        if !follower.explicit.followjump {
            entity.followjump = Entity::new(reading).followjump;
        }
        entity
    }

    /// The default is 1 unit in −x from its target, or from the leader if it has none. A variant in
    /// which a guest is absent may have a cycle, so the recursion is limited to `max_depth`.
    fn initial_position(&self, index: usize, max_depth: usize) -> Vec3 {
        let follower = &self.followers[index];
        let target = match self.initial_target(index) {
            Some(Character::Follower(ahead)) if max_depth > 0 => {
                self.initial_position(ahead, max_depth - 1)
            }
            _ => self.leader.position,
        };
        Vec3::select(follower.explicit.position.into(), follower.entity.position, target - Vec3::X)
    }
}
