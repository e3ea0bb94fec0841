//! Parameter sweeps. Each `[[vary]]` table is one axis of a grid, and each point of the grid is a
//! variant of the scenario, which is identified by its index.

use followspec_spec::fields::Value;

use crate::keys::{ActSlot, Assignment, FollowerSlot, Key, Slot};
use crate::scenario::Scenario;
use crate::setup::Setup;
use crate::time::{Fps, Time};

/// A key that takes `steps` values: those of a list, or else evenly spaced ones that include both
/// `from` and `to`.
#[derive(Clone, Debug)]
pub struct SweepAxis {
    pub line: usize,
    /// The key as it is written.
    pub name: String,
    pub key: Key,
    pub from: f64,
    pub to: f64,
    pub steps: u64,
    /// Empty for a range. Otherwise `from` and `to` are its least and its greatest.
    pub list: Vec<f64>,
}

impl SweepAxis {
    fn number(&self, step: u64) -> f64 {
        if !self.list.is_empty() {
            return self.list[step as usize];
        }
        let fraction = step as f64 / (self.steps - 1).max(1) as f64;
        let number = self.from * (1.0 - fraction) + self.to * fraction;
        // Where the range crosses zero, cancellation leaves a rounding error in place of 0.
        if number.abs() < 1e-12 * self.from.abs() { 0.0 } else { number }
    }

    pub fn value(&self, step: u64) -> Value {
        self.value_of(self.number(step))
    }

    /// The number as a value of the key's type.
    pub(crate) fn value_of(&self, number: f64) -> Value {
        match self.key.value_type {
            Value::Flag(_) => Value::Flag(number != 0.0),
            Value::Integer(_) => Value::Integer(number.round() as i32),
            _ => Value::Number(number as f32),
        }
    }

    /// If the key is an act's `at`, its time at that step, which is more precise than `value`.
    pub fn time(&self, step: u64) -> Option<Time> {
        let is_time = matches!(self.key.slot, Slot::Act(_, ActSlot::At));
        is_time.then(|| Time::from_seconds(self.number(step)))
    }

    /// Whether an integer key has this value at one of its steps.
    pub(crate) fn includes(&self, number: f64) -> bool {
        let fraction = (number - self.from) / (self.to - self.from);
        let nearest = (fraction.clamp(0.0, 1.0) * (self.steps - 1) as f64).round() as u64;
        self.number(nearest).round() == number || self.list.contains(&number)
    }

    /// Gives the key its value at that step.
    fn apply(&self, step: u64, setup: &mut Setup, fps: Fps) {
        if let (Slot::Act(index, _), Some(time)) = (self.key.slot, self.time(step)) {
            (setup.acts[index].at, setup.acts[index].frame) = (time, None);
        } else if let Slot::Act(index, ActSlot::Frame) = self.key.slot {
            setup.acts[index].set_frame(self.number(step).round() as u32, fps);
        } else if self.key.def.no_effect.is_none() {
            setup.assign(Assignment { key: self.key, value: self.value(step) });
        }
        if let Slot::Follower(_, FollowerSlot::Present) = self.key.slot {
            setup.number_followers();
        }
    }
}

impl Scenario {
    pub fn variant_count(&self) -> u64 {
        self.sweep_axes.iter().map(|axis| axis.steps).product()
    }

    /// A variant's step on each axis, in row-major order: the last axis changes fastest.
    pub fn axis_steps(&self, variant: u64) -> impl Iterator<Item = (&SweepAxis, u64)> {
        let mut stride = self.variant_count();
        self.sweep_axes.iter().map(move |axis| {
            stride /= axis.steps;
            (axis, variant / stride % axis.steps)
        })
    }

    pub fn variant_setup(&self, variant: u64) -> Setup {
        let mut setup = self.setup.clone();
        for (axis, step) in self.axis_steps(variant) {
            axis.apply(step, &mut setup, self.fps);
        }
        setup
    }
}
