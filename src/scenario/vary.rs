//! One axis of a sweep.

use super::clock::Time;
use super::key::{ActSlot, Assignment, Key, Slot};
use super::setup::Setup;
use followspec_spec::fields::Value;

#[derive(Clone, Debug)]
pub struct SweepAxis {
    pub line: usize,
    /// The key, as it is written.
    pub name: String,
    pub key: Key,
    pub from: f64,
    pub to: f64,
    pub steps: u64,
}

impl SweepAxis {
    fn number(&self, step: u64) -> f64 {
        let share = step as f64 / (self.steps - 1).max(1) as f64;
        self.from * (1.0 - share) + self.to * share
    }

    pub fn value(&self, step: u64) -> Value {
        let number = self.number(step);
        match self.key.kind() {
            Value::Flag(_) => Value::Flag(number != 0.0),
            Value::Integer(_) => Value::Integer(number.round() as i32),
            // What is left of 0.3 − 0.3 in floating point is meant to be 0.
            _ if number.abs() < 1e-12 * self.from.abs() => Value::Number(0.0),
            _ => Value::Number(number as f32),
        }
    }

    /// If the key is an act's `at`, its time at that step, which is finer than its `value`.
    pub fn time(&self, step: u64) -> Option<Time> {
        let is_a_time = matches!(self.key.slot, Slot::Act(_, ActSlot::At));
        is_a_time.then(|| Time::from_seconds(self.number(step)))
    }

    /// Whether one of the steps of a key that holds whole numbers is this one.
    pub(super) fn takes(&self, number: f64) -> bool {
        let share = (number - self.from) / (self.to - self.from);
        let nearest = (share.clamp(0.0, 1.0) * (self.steps - 1) as f64).round() as u64;
        self.number(nearest).round() == number
    }

    /// Gives the key its value at that step.
    pub(super) fn apply(&self, step: u64, setup: &mut Setup) {
        let assignment = Assignment { key: self.key, value: self.value(step) };
        setup.vary(assignment, self.number(step));
    }
}
