//! A play again, on the model: under the laws, and against what the engine made of it.

use super::quest::SearchGoal;
use crate::{Caller, Run};
use followspec_calls::{Implementation, components};
use followspec_check::conformance::LawSet;
use followspec_check::property::PropertyTallies;
use followspec_scenario::Act;
use followspec_spec::fields::{Map, Value};
use followspec_spec::{Entity, Observer, Rules};

/// Every bit of every follower on every frame, folded into one number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Checksum(u64);

impl Checksum {
    pub fn add(&mut self, mut follower: Entity) {
        follower.map_fields(self);
    }

    /// No two states lead to the same one, so a difference never dies out by itself.
    fn fold(&mut self, bits: u32) {
        self.0 = (self.0.rotate_left(23) ^ u64::from(bits)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

impl Map for Checksum {
    #[inline(always)]
    fn map(&mut self, value: Value) -> Value {
        match value {
            Value::Flag(flag) => self.fold(flag.into()),
            Value::Integer(integer) => self.fold(integer.cast_unsigned()),
            _ => {
                for &number in components(&value) {
                    self.fold(if number.is_nan() { f32::NAN } else { number }.to_bits());
                }
            }
        }
        value
    }
}

#[derive(Clone, Debug)]
pub struct Audit {
    /// How many calls were judged.
    pub calls: u64,
    pub fired: Rules,
    pub properties: PropertyTallies,
    /// Whether every call kept the laws and the properties.
    pub is_lawful: bool,
    pub engine_agrees: bool,
}

impl Audit {
    pub fn passed(&self) -> bool {
        self.is_lawful && self.engine_agrees
    }
}

/// Runs so many frames of the scenario with the acts added, unless the quest is cancelled first.
pub fn audit(
    quest: &SearchGoal,
    properties: &PropertyTallies,
    acts: &[Act],
    frames: u32,
    of_the_engine: Checksum,
) -> Option<Audit> {
    let mut scenario = quest.scenario.clone();
    scenario.expectations.clear();
    scenario.setup.acts.extend_from_slice(acts);
    let model = Caller::Builtin(Implementation::Model);
    let mut run = Run::new(&scenario, model, LawSet::default()).without_remarks();
    run.properties = properties.clone();
    let mut checksum = Checksum::default();
    let mut calls = 0;
    let mut fired = Rules::default();
    for frame in 0..frames {
        if frame.is_multiple_of(SearchGoal::FRAMES_BETWEEN_POLLS) && (quest.is_cancelled)() {
            return None;
        }
        run.advance().expect("only a port can fail to answer");
        for call in run.calls() {
            calls += 1;
            for rule in call.outcome.rules.iter() {
                fired.fired(rule);
            }
        }
        for follower in run.followers() {
            checksum.add(follower);
        }
    }
    let findings = run.result();
    let is_lawful = !findings.has_failed();
    Some(Audit {
        calls,
        fired,
        properties: findings.properties,
        is_lawful,
        engine_agrees: checksum == of_the_engine,
    })
}
