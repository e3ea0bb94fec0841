//! Scenario files: a party, some boxes, what the leader does, and what should come of it.

mod clock;
mod condition;
mod key;
mod parse;
mod schema;
mod setup;
mod source;
mod timeline;
mod warnings;

pub use clock::{Fps, Time};
pub use condition::{Clause, Condition, Quantity};
pub use key::{Key, Names, Slot};
pub use parse::{MAX_BYTES, parse};
pub use schema::schema;
pub use setup::{Ability, Act, Block, Follower, Kind, Setup};
pub use source::Remark;

use crate::spec::Reading;
use crate::spec::fields::Value;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub title: Option<String>,
    pub length: Time,
    pub fps: Fps,
    pub reading: Reading,
    pub floor: bool,
    pub names: Names,
    pub setup: Setup,
    pub expectations: Vec<Expectation>,
    pub grid: Vec<Vary>,
    pub warnings: Vec<Remark>,
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub line: usize,
    pub condition: Condition,
    /// It must hold on every frame between these. Without them, on the last.
    pub during: Option<(Time, Time)>,
}

/// One axis of a sweep.
#[derive(Clone, Debug)]
pub struct Vary {
    pub name: String,
    pub key: Key,
    pub from: f64,
    pub to: f64,
    pub steps: u64,
}

impl Scenario {
    pub fn frames(&self) -> u32 {
        self.fps.frames_in(self.length)
    }

    pub fn variants(&self) -> u64 {
        self.grid.iter().map(|vary| vary.steps).product()
    }

    /// How far along each key one variant is. The last key changes fastest.
    pub fn steps(&self, variant: u64) -> impl Iterator<Item = (&Vary, u64)> {
        let mut stride = self.variants();
        self.grid.iter().map(move |vary| {
            stride /= vary.steps;
            (vary, variant / stride % vary.steps)
        })
    }

    pub fn variant(&self, variant: u64) -> Setup {
        let mut setup = self.setup.clone();
        for (vary, step) in self.steps(variant) {
            match vary.key.slot {
                // An `f32` cannot hold a late time to the microsecond.
                Slot::ActAt(act) => setup.acts[act].at = Time::from_seconds(vary.number(step)),
                _ => setup.set(vary.key, vary.value(step)),
            }
        }
        setup
    }
}

impl Vary {
    pub fn number(&self, step: u64) -> f64 {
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
}
