//! What can be read off a simulation at the end of a frame.

use super::simulation::Simulation;
use super::tracks::Score;
use super::troupe::{FlagsOf, Troupe};
use crate::call::components;
use crate::lanes::{Column, Flags, LANES};
use crate::scenario::{Condition, Followed, FollowerSlot, LeaderSlot, Measure, Quantity, Variable};
use crate::spec::fields::Value;

impl<T: Troupe> Simulation<'_, T> {
    /// The variable in one lane. A flag is 0 or 1.
    #[inline(always)]
    pub fn read(&self, variable: Variable, lane: usize) -> f64 {
        let Variable { quantity, frames_ago } = variable;
        if frames_ago > 0
            && let Some(memory) = self.memories.iter().find(|memory| memory.quantity == quantity)
            && let Some(value) = memory.recall(frames_ago, lane)
        {
            return value;
        }
        match quantity {
            Quantity::Leader { slot, component } => number(self.of_leader(slot, lane), component),
            Quantity::Follower { who, slot, component } => {
                number(self.of_follower(who, slot, lane), component)
            }
            Quantity::Measured { who, measure } => self.measured(who, measure, lane),
            Quantity::FiredByAnyone(rule) => {
                self.tracks.iter().map(|track| track.firings(&[rule], lane)).sum::<u32>().into()
            }
        }
    }

    /// Keeps what `previous` will ask of the frame that has just run.
    pub(super) fn remember(&mut self) {
        for index in 0..self.memories.len() {
            let variable = Variable::now(self.memories[index].quantity);
            let mut values = [0.0; LANES];
            for (lane, value) in values.iter_mut().enumerate().take(self.scripts.len()) {
                *value = self.read(variable, lane);
            }
            self.memories[index].keep(values);
        }
    }

    /// Those of the lanes in which the condition holds.
    pub fn holds(&self, condition: &Condition, mut lanes: FlagsOf<T>) -> FlagsOf<T> {
        for lane in lanes.lanes() {
            if !condition.holds(&|variable| self.read(variable, lane)) {
                lanes.put(lane, false);
            }
        }
        lanes
    }

    /// One for each follower.
    pub fn scores(&self, lane: usize) -> Vec<Score> {
        let mut scores = Vec::with_capacity(self.tracks.len());
        for (who, track) in self.tracks.iter().enumerate() {
            scores.push(Score {
                position: self.scene.troupe.position(Followed::Follower(who)).get(lane),
                present: self.scene.links[who].present.get(lane),
                jumps: track.jumps(lane),
                teleports: Some(track.firings(Measure::Teleports.rules(), lane)),
                distance: track.distance(lane),
                max_distance: track.max_distance(lane),
            });
        }
        scores
    }

    fn of_leader(&self, slot: LeaderSlot, lane: usize) -> Value {
        let body = &self.scene.leader.body;
        let script = &self.scripts[lane];
        match slot {
            LeaderSlot::Field(field) => self.scene.troupe.player_field(field, lane),
            LeaderSlot::Velocity => body.velocity.get(lane).into(),
            LeaderSlot::Onground => body.onground.get(lane).into(),
            LeaderSlot::Animid => script.roster.animid.into(),
            LeaderSlot::Speed => script.controls.legs.speed.into(),
            LeaderSlot::AirJumps => script.controls.legs.air_jumps.into(),
            LeaderSlot::Switching => script.roster.switching.into(),
        }
    }

    fn of_follower(&self, who: usize, slot: FollowerSlot, lane: usize) -> Value {
        match slot {
            FollowerSlot::Field(field) => self.scene.troupe.entity_field(who, field, lane),
            FollowerSlot::Present => self.scene.links[who].present.get(lane).into(),
        }
    }

    fn measured(&self, who: usize, measure: Measure, lane: usize) -> f64 {
        let track = &self.tracks[who];
        match measure {
            Measure::Distance => track.distance(lane).into(),
            Measure::MaxDistance => track.max_distance(lane).into(),
            Measure::Offset { component } => {
                let own = self.scene.troupe.position(Followed::Follower(who)).get(lane);
                (own - self.scene.leader.body.position.get(lane))[component].into()
            }
            Measure::Jumps => track.jumps(lane).into(),
            Measure::Teleports | Measure::Fired(_) => track.firings(measure.rules(), lane).into(),
        }
    }
}

fn number(value: Value, component: usize) -> f64 {
    match value {
        Value::Flag(flag) => flag.into(),
        Value::Integer(integer) => integer.into(),
        _ => components(&value)[component].into(),
    }
}
