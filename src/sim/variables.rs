//! Reads the variables of the condition language from a simulation. The values are those at the end
//! of the last frame.

use std::array;

use followspec_engine::lanes::{Compare, LaneAccess, lanes_to_f64, value_to_f64};
use followspec_scenario::{CameraSlot, Character, FollowerSlot, LeaderSlot, Measure, Quantity};
use followspec_spec::fields::Value;

use crate::backend::Backend;
use crate::counters::FollowerStats;
use crate::script::Script;
use crate::simulation::Simulation;

impl<B: Backend> Simulation<'_, B> {
    /// The quantity in each of the first N lanes. A flag is 0 or 1.
    pub fn read_lanes<const N: usize>(&self, quantity: Quantity) -> [f64; N] {
        match quantity {
            Quantity::Leader { slot, component } => self.read_leader(slot, component),
            Quantity::Follower { who, slot: FollowerSlot::Field(field), component } => {
                self.scene.backend.read_entity(who, field, component)
            }
            Quantity::Follower { who, slot: FollowerSlot::Present, .. } => {
                lanes_to_f64(&self.scene.links[who].present, 0)
            }
            Quantity::Measured { who, measure } => self.read_measure(who, measure),
            Quantity::FiredByAnyone(rule) => array::from_fn(|lane| {
                self.counters.iter().map(|one| one.firings(&[rule], lane)).sum::<u32>().into()
            }),
            Quantity::LeaderWalking => {
                lanes_to_f64(&self.scene.leader.heading.flat_squared().above(0.0), 0)
            }
            Quantity::World { field } => self.scene.backend.read_world(field),
            Quantity::Camera(slot) => array::from_fn(|lane| match slot {
                CameraSlot::Yaw => self.scripts[lane].camera.yaw.into(),
                CameraSlot::Pitch => self.scripts[lane].camera.pitch.into(),
            }),
            Quantity::Parameter(index) => {
                array::from_fn(|lane| value_to_f64(self.scene.parameters[lane][index].1, 0))
            }
            Quantity::Time => [self.scene.scenario.fps.seconds_at(self.frame()); N],
        }
    }

    /// The quantity in the first lane, which is all that a single run has.
    pub fn read(&self, quantity: Quantity) -> f64 {
        self.read_lanes::<1>(quantity)[0]
    }

    /// One for each follower.
    pub fn stats(&self, lane: usize) -> Vec<FollowerStats> {
        let mut stats = Vec::with_capacity(self.counters.len());
        for (who, counters) in self.counters.iter().enumerate() {
            stats.push(FollowerStats {
                position: self.scene.backend.position(Character::Follower(who)).get_lane(lane),
                present: self.scene.links[who].present.get_lane(lane),
                jumps: counters.jumps[lane],
                teleports: Some(counters.firings(Measure::Teleports.rules(), lane)),
                distance: counters.distance(lane),
                max_distance: counters.max_distance(lane),
            });
        }
        stats
    }

    fn read_leader<const N: usize>(&self, slot: LeaderSlot, component: usize) -> [f64; N] {
        let body = &self.scene.leader.body;
        let from_scripts = |value: &dyn Fn(&Script) -> Value| {
            array::from_fn(|lane| value_to_f64(value(&self.scripts[lane]), component))
        };
        match slot {
            LeaderSlot::Field(field) => self.scene.backend.read_player(field, component),
            LeaderSlot::Velocity => lanes_to_f64(&body.velocity, component),
            LeaderSlot::Onground => lanes_to_f64(&body.onground, 0),
            LeaderSlot::Hitwall => lanes_to_f64(&body.hitwall, 0),
            LeaderSlot::Animid => from_scripts(&|script| script.party.leader_animid.into()),
            LeaderSlot::Movement(slot) => {
                from_scripts(&|script| script.controls.movement.get(slot))
            }
            LeaderSlot::Switching => from_scripts(&|script| script.party.switching.into()),
        }
    }

    fn read_measure<const N: usize>(&self, who: usize, measure: Measure) -> [f64; N] {
        let counters = &self.counters[who];
        match measure {
            Measure::Distance => array::from_fn(|lane| counters.distance(lane).into()),
            Measure::MaxDistance => array::from_fn(|lane| counters.max_distance(lane).into()),
            Measure::Offset { component } => {
                let own = self.scene.backend.position(Character::Follower(who));
                let leader = &self.scene.leader.body.position;
                array::from_fn(|lane| {
                    (own.get_lane(lane) - leader.get_lane(lane))[component].into()
                })
            }
            Measure::Jumps => array::from_fn(|lane| counters.jumps[lane].into()),
            Measure::Jumped => lanes_to_f64(&counters.jumped, 0),
            Measure::Teleports | Measure::Fired(_) => {
                array::from_fn(|lane| counters.firings(measure.rules(), lane).into())
            }
        }
    }
}
