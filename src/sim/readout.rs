//! What can be read off a simulation at the end of a frame.

use std::array;

use super::script::Script;
use super::simulation::Simulation;
use super::tracks::FollowerStats;
use super::troupe::{Backend, FlagsOf};
use followspec_check::expr::Formula;
use followspec_engine::lanes::{LANES, LaneAccess, LaneMask, Real, lanes_to_f64, value_to_f64};
use followspec_scenario::{
    Condition, FollowTarget, FollowerSlot, LeaderSlot, Measure, Quantity, Variable,
};
use followspec_spec::fields::Value;

impl<T: Backend> Simulation<'_, T> {
    /// The variable in each of the first N lanes. A flag is 0 or 1.
    pub fn read_lanes<const N: usize>(&self, variable: Variable) -> [f64; N] {
        let Variable { quantity, frames_ago } = variable;
        if frames_ago > 0
            && let Some(memory) = self.memories.iter().find(|memory| memory.quantity == quantity)
            && let Some(values) = memory.recall(frames_ago)
        {
            return array::from_fn(|lane| values[lane]);
        }
        match quantity {
            Quantity::Leader { slot, component } => self.of_leader(slot, component),
            Quantity::Follower { who, slot: FollowerSlot::Field(field), component } => {
                self.scene.backend.read_entity(who, field, component)
            }
            Quantity::Follower { who, slot: FollowerSlot::Present, .. } => {
                lanes_to_f64(&self.scene.links[who].present, 0)
            }
            Quantity::Measured { who, measure } => self.measured(who, measure),
            Quantity::FiredByAnyone(rule) => array::from_fn(|lane| {
                self.tracks.iter().map(|track| track.firings(&[rule], lane)).sum::<u32>().into()
            }),
        }
    }

    /// The variable in the first lane, which is all that a single run has.
    pub fn read(&self, variable: Variable) -> f64 {
        self.read_lanes::<1>(variable)[0]
    }

    /// Keeps what `previous` will ask of the frame that has just run.
    pub(super) fn remember(&mut self) {
        for index in 0..self.memories.len() {
            let variable = Variable::current(self.memories[index].quantity);
            let values = match T::Real::LANES {
                1 => [self.read(variable); LANES],
                _ => self.read_lanes(variable),
            };
            self.memories[index].keep(values);
        }
    }

    /// Those of the lanes in which the condition holds.
    pub fn holds(&self, condition: &Condition, lanes: FlagsOf<T>) -> FlagsOf<T> {
        condition.clauses.iter().fold(lanes, |lanes, clause| self.meets(&clause.formula, lanes))
    }

    /// The same, for a part of a condition.
    pub fn meets(&self, formula: &Formula<Variable>, mut lanes: FlagsOf<T>) -> FlagsOf<T> {
        if T::Real::LANES == 1 {
            return LaneMask::splat(lanes.any() && formula.holds(&|variable| self.read(variable)));
        }
        if lanes.any() {
            let distances = formula.distances_in_lanes::<LANES>(&|one| self.read_lanes(one));
            for lane in lanes.lanes() {
                lanes.set_lane(lane, distances[lane].holds());
            }
        }
        lanes
    }

    /// One for each follower.
    pub fn scores(&self, lane: usize) -> Vec<FollowerStats> {
        let mut scores = Vec::with_capacity(self.tracks.len());
        for (who, track) in self.tracks.iter().enumerate() {
            scores.push(FollowerStats {
                position: self.scene.backend.position(FollowTarget::Follower(who)).get_lane(lane),
                present: self.scene.links[who].present.get_lane(lane),
                jumps: track.jumps(lane),
                teleports: Some(track.firings(Measure::Teleports.rules(), lane)),
                distance: track.distance(lane),
                max_distance: track.max_distance(lane),
            });
        }
        scores
    }

    fn of_leader<const N: usize>(&self, slot: LeaderSlot, component: usize) -> [f64; N] {
        let body = &self.scene.leader.body;
        let of_scripts = |value: fn(&Script) -> Value| {
            array::from_fn(|lane| value_to_f64(value(&self.scripts[lane]), 0))
        };
        match slot {
            LeaderSlot::Field(field) => self.scene.backend.read_player(field, component),
            LeaderSlot::Velocity => lanes_to_f64(&body.velocity, component),
            LeaderSlot::Onground => lanes_to_f64(&body.onground, 0),
            LeaderSlot::Animid => of_scripts(|script| script.roster.animid.into()),
            LeaderSlot::Speed => of_scripts(|script| script.controls.legs.speed.into()),
            LeaderSlot::AirJumps => of_scripts(|script| script.controls.legs.air_jumps.into()),
            LeaderSlot::Switching => of_scripts(|script| script.roster.switching.into()),
        }
    }

    fn measured<const N: usize>(&self, who: usize, measure: Measure) -> [f64; N] {
        let track = &self.tracks[who];
        match measure {
            Measure::Distance => array::from_fn(|lane| track.distance(lane).into()),
            Measure::MaxDistance => array::from_fn(|lane| track.max_distance(lane).into()),
            Measure::Offset { component } => {
                let own = self.scene.backend.position(FollowTarget::Follower(who));
                let leader = &self.scene.leader.body.position;
                array::from_fn(|lane| {
                    (own.get_lane(lane) - leader.get_lane(lane))[component].into()
                })
            }
            Measure::Jumps => array::from_fn(|lane| track.jumps(lane).into()),
            Measure::Teleports | Measure::Fired(_) => {
                array::from_fn(|lane| track.firings(measure.rules(), lane).into())
            }
        }
    }
}
