//! What a search is for.

use std::ops::RangeInclusive;

use super::input::Milliseconds;
use followspec_check::property::PropertyTallies;
use followspec_scenario::{Condition, Scenario};

#[derive(Clone)]
pub struct SearchGoal<'a> {
    pub scenario: &'a Scenario,
    /// A play that meets any one of these ends the search.
    pub targets: Vec<Target<'a>>,
    /// If this is given, each play also runs on the model, under the laws and these properties.
    pub audit_properties: Option<&'a PropertyTallies>,
    pub on_engine: bool,
    /// A play ends where it would need more acts than this.
    pub max_acts: Option<usize>,
    /// Plays are abandoned once this is so. It is asked every [`SearchGoal::FRAMES_BETWEEN_POLLS`].
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

#[derive(Clone)]
pub struct Target<'a> {
    pub condition: &'a Condition,
    pub frames: RangeInclusive<u32>,
    pub wanted: Wanted,
    /// The expectation that it breaks, by its place in the scenario.
    pub expectation: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    HoldsOnce,
    FailsOnce,
    NeverHolds,
}

impl<'a> SearchGoal<'a> {
    pub const FRAMES_BETWEEN_POLLS: u32 = 256;

    /// A play in which the condition holds on some frame.
    pub fn find(scenario: &'a Scenario, condition: &'a Condition) -> SearchGoal<'a> {
        let target = Target {
            condition,
            frames: 1..=scenario.frame_count(),
            wanted: Wanted::HoldsOnce,
            expectation: None,
        };
        SearchGoal {
            scenario,
            targets: vec![target],
            audit_properties: None,
            on_engine: true,
            max_acts: None,
            is_cancelled: &|| false,
        }
    }

    /// A play that breaks an expectation, a law or a property, or on which the engine goes wrong.
    pub fn falsify(scenario: &'a Scenario, properties: &'a PropertyTallies) -> SearchGoal<'a> {
        let mut targets = Vec::new();
        for (index, expectation) in scenario.expectations.iter().enumerate() {
            targets.push(Target {
                condition: &expectation.condition,
                frames: scenario.expectation_frames(expectation),
                wanted: if expectation.eventually { Wanted::NeverHolds } else { Wanted::FailsOnce },
                expectation: Some(index),
            });
        }
        SearchGoal {
            scenario,
            targets,
            audit_properties: Some(properties),
            on_engine: true,
            max_acts: None,
            is_cancelled: &|| false,
        }
    }

    /// When the player takes over.
    pub fn start(&self) -> Milliseconds {
        let from = self.scenario.play.from;
        let latest = self.time_of(self.scenario.fps.frame_at(from));
        latest.min(from.milliseconds_rounded_up() as Milliseconds)
    }

    /// The last time that still falls in the frame.
    pub fn time_of(&self, frame: u32) -> Milliseconds {
        self.scenario.fps.milliseconds_at(frame) as Milliseconds
    }

    pub fn end(&self) -> Milliseconds {
        self.time_of(self.scenario.frame_count())
    }
}
