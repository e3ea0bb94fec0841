//! A whole scenario, as it was read.

use std::ops::RangeInclusive;

use super::clock::{Fps, Time};
use super::condition::Condition;
use super::freedom::PlayConfig;
use super::names::NameTable;
use super::setup::Setup;
use super::vary::SweepAxis;
use followspec_calls::ReadingOverride;
use followspec_common::text::excerpt;
use followspec_common::toml::Diagnostic;
use followspec_spec::Reading;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub title: Option<String>,
    pub duration: Time,
    pub fps: Fps,
    pub reading: Reading,
    /// What the file itself says of the reading.
    pub reading_choice: ReadingOverride,
    pub floor: bool,
    pub names: NameTable,
    pub setup: Setup,
    pub expectations: Vec<Expectation>,
    pub sweep_axes: Vec<SweepAxis>,
    pub play: PlayConfig,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub line: usize,
    pub condition: Condition,
    /// It must hold on every frame of this time. Without one, on the last.
    pub during: Option<RangeInclusive<Time>>,
    /// It is enough that it holds on one of those frames.
    pub eventually: bool,
    /// The guests who must be present together on one of those frames: those of each clause, or if it
    /// has only to hold `eventually`, those of the whole.
    pub guests: Vec<Vec<usize>>,
}

impl Expectation {
    /// As a verdict names it.
    pub fn label(&self) -> String {
        format!("the expectation `{}` on line {}", excerpt(&self.condition.text), self.line)
    }
}

impl Scenario {
    pub fn frame_count(&self) -> u32 {
        self.fps.frames_in(self.duration)
    }

    /// The frames on which the expectation is judged.
    pub fn expectation_frames(&self, expectation: &Expectation) -> RangeInclusive<u32> {
        let last = self.frame_count();
        let Some(during) = &expectation.during else { return last..=last };
        let frame_at = |time: Time| self.fps.frame_at(time).min(last);
        frame_at(*during.start())..=frame_at(*during.end())
    }

    pub fn variant_count(&self) -> u64 {
        self.sweep_axes.iter().map(|vary| vary.steps).product()
    }

    /// How far along each key one variant is. The last key changes fastest.
    pub fn axis_steps(&self, variant: u64) -> impl Iterator<Item = (&SweepAxis, u64)> {
        let mut stride = self.variant_count();
        self.sweep_axes.iter().map(move |vary| {
            stride /= vary.steps;
            (vary, variant / stride % vary.steps)
        })
    }

    pub fn variant_setup(&self, variant: u64) -> Setup {
        let mut setup = self.setup.clone();
        for (vary, step) in self.axis_steps(variant) {
            vary.apply(step, &mut setup);
        }
        setup
    }
}
