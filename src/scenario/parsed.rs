//! A whole scenario, as it was read.

use std::ops::RangeInclusive;

use super::clock::{Fps, Time};
use super::condition::Condition;
use super::freedom::Freedom;
use super::names::Names;
use super::setup::Setup;
use super::vary::Vary;
use followspec_calls::ReadingChoice;
use followspec_common::text::excerpt;
use followspec_common::toml::Complaint;
use followspec_spec::Reading;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub title: Option<String>,
    pub length: Time,
    pub fps: Fps,
    pub reading: Reading,
    /// What the file itself says of the reading.
    pub reading_choice: ReadingChoice,
    pub floor: bool,
    pub names: Names,
    pub setup: Setup,
    pub expectations: Vec<Expectation>,
    pub grid: Vec<Vary>,
    pub play: Freedom,
    pub warnings: Vec<Complaint>,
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
    pub fn subject(&self) -> String {
        format!("the expectation `{}` on line {}", excerpt(&self.condition.text), self.line)
    }
}

impl Scenario {
    pub fn frames(&self) -> u32 {
        self.fps.frames_in(self.length)
    }

    /// The frames on which the expectation is judged.
    pub fn frames_of(&self, expectation: &Expectation) -> RangeInclusive<u32> {
        let last = self.frames();
        let Some(during) = &expectation.during else { return last..=last };
        let frame_at = |time: Time| self.fps.frame_at(time).min(last);
        frame_at(*during.start())..=frame_at(*during.end())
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
            vary.apply(step, &mut setup);
        }
        setup
    }
}
