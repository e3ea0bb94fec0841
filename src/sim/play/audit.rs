//! Replays a play on the model, to check what the fast simulation does not: the laws, the user's
//! properties, and, by comparing checksums, that the engine agreed with the model.

use followspec_calls::components;
use followspec_check::property::PropertyTallies;
use followspec_scenario::Act;
use followspec_spec::fields::{Map, Value};
use followspec_spec::{Entity, Observer, Rules};

use super::goal::SearchGoal;
use crate::Run;

/// A running hash of every field of every follower on every frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Checksum(u64);

impl Checksum {
    pub fn add(&mut self, mut follower: Entity) {
        follower.map_fields(self);
    }

    /// Each step is a bijection of the state, so a single difference can never cancel out.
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
    /// How many calls were checked.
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

/// Runs `frames` frames of the scenario with the acts added. Returns `None` if it is cancelled.
pub fn audit(
    goal: &SearchGoal,
    properties: &PropertyTallies,
    acts: &[Act],
    frames: u32,
    engine_checksum: Checksum,
) -> Option<Audit> {
    let mut scenario = goal.scenario.clone();
    scenario.expectations.clear();
    scenario.setup.acts.extend_from_slice(acts);
    let mut run = Run::on_model(&scenario).with_properties(properties.clone());
    run.remarks = None; // Looking for them takes time.
    let mut checksum = Checksum::default();
    let mut calls = 0;
    let mut fired = Rules::default();
    for frame in 0..frames {
        if frame.is_multiple_of(SearchGoal::FRAMES_BETWEEN_POLLS) && (goal.is_cancelled)() {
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
    let result = run.result();
    let is_lawful = !result.has_failed();
    Some(Audit {
        calls,
        fired,
        properties: result.properties,
        is_lawful,
        engine_agrees: checksum == engine_checksum,
    })
}
