//! Reads the variables of the condition language from a simulation, and evaluates conditions on
//! them. The values are those at the end of the last frame.

use std::array;
use std::collections::VecDeque;

use followspec_check::expr::Formula;
use followspec_engine::lanes::{LANES, LaneAccess, LaneMask, Real, lanes_to_f64, value_to_f64};
use followspec_scenario::{
    Condition, FollowTarget, FollowerSlot, LeaderSlot, Measure, Quantity, Variable,
};
use followspec_spec::fields::Value;

use crate::backend::{Backend, MaskOf};
use crate::counters::FollowerStats;
use crate::script::Script;
use crate::simulation::Simulation;

impl<B: Backend> Simulation<'_, B> {
    /// The variable in each of the first N lanes. A flag is 0 or 1.
    pub fn read_lanes<const N: usize>(&self, variable: Variable) -> [f64; N] {
        let Variable { quantity, frames_ago } = variable;
        if frames_ago > 0
            && let Some(history) =
                self.histories.iter().find(|history| history.quantity == quantity)
            && let Some(values) = history.get(frames_ago)
        {
            return array::from_fn(|lane| values[lane]);
        }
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
        }
    }

    /// The variable in the first lane, which is all that a single run has.
    pub fn read(&self, variable: Variable) -> f64 {
        self.read_lanes::<1>(variable)[0]
    }

    /// Records the frame that has just run, for `previous`.
    pub fn record_histories(&mut self) {
        for index in 0..self.histories.len() {
            let variable = Variable::current(self.histories[index].quantity);
            let values = match B::Real::LANES {
                1 => [self.read(variable); LANES],
                _ => self.read_lanes(variable),
            };
            self.histories[index].push(values);
        }
    }

    /// Narrows `lanes` to those in which the condition holds.
    pub fn holds(&self, condition: &Condition, lanes: MaskOf<B>) -> MaskOf<B> {
        condition
            .clauses
            .iter()
            .fold(lanes, |lanes, clause| self.formula_holds(&clause.formula, lanes))
    }

    /// Narrows `lanes` to those in which the formula holds.
    pub fn formula_holds(&self, formula: &Formula<Variable>, mut lanes: MaskOf<B>) -> MaskOf<B> {
        if B::Real::LANES == 1 {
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
    pub fn stats(&self, lane: usize) -> Vec<FollowerStats> {
        let mut stats = Vec::with_capacity(self.counters.len());
        for (who, counters) in self.counters.iter().enumerate() {
            stats.push(FollowerStats {
                position: self.scene.backend.position(FollowTarget::Follower(who)).get_lane(lane),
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
                let own = self.scene.backend.position(FollowTarget::Follower(who));
                let leader = &self.scene.leader.body.position;
                array::from_fn(|lane| {
                    (own.get_lane(lane) - leader.get_lane(lane))[component].into()
                })
            }
            Measure::Jumps => array::from_fn(|lane| counters.jumps[lane].into()),
            Measure::Teleports | Measure::Fired(_) => {
                array::from_fn(|lane| counters.firings(measure.rules(), lane).into())
            }
        }
    }
}

/// One quantity's values in the last few frames, in every lane. `previous(...)` reads it.
pub struct History {
    quantity: Quantity,
    capacity: usize,
    /// The latest comes first.
    frames: VecDeque<[f64; LANES]>,
}

impl History {
    /// One for each quantity that any of the variables looks back at.
    pub fn for_variables(variables: &[Variable]) -> Vec<History> {
        let mut histories: Vec<History> = Vec::new();
        for &Variable { quantity, frames_ago } in variables {
            if let Some(history) = histories.iter_mut().find(|known| known.quantity == quantity) {
                history.capacity = history.capacity.max(frames_ago);
            } else if frames_ago > 0 {
                histories.push(History { quantity, capacity: frames_ago, frames: VecDeque::new() });
            }
        }
        histories
    }

    fn push(&mut self, values: [f64; LANES]) {
        self.frames.truncate(self.capacity - 1);
        self.frames.push_front(values);
    }

    /// The first frame stands in for those before it. On the first frame itself, this is `None`.
    fn get(&self, frames_ago: usize) -> Option<&[f64; LANES]> {
        self.frames.get(frames_ago - 1).or(self.frames.back())
    }
}
