//! What a search looks for, and its options.

use std::ops::RangeInclusive;

use followspec_check::property::PropertyTallies;
use followspec_engine::lanes::LANES;
use followspec_scenario::{Condition, Scenario};

use super::input::Milliseconds;
use super::port::SearchedPort;

/// Roughly how many times as long a frame takes on a port as on the engine.
const PORT_SLOWDOWN: u64 = 2000;

#[derive(Clone)]
pub struct SearchGoal<'a> {
    pub scenario: &'a Scenario,
    /// A play that meets any one of these ends the search.
    pub targets: Vec<Target<'a>>,
    /// If this is given, each play is also audited, against the laws and these properties.
    pub audit_properties: Option<&'a PropertyTallies>,
    /// Whether to use the SIMD backend. It changes only the speed.
    pub on_engine: bool,
    /// If this is given, it makes the calls, and an audit holds its answers to the laws.
    pub port: Option<&'a SearchedPort<'a>>,
    /// A play ends where it would need more acts than this.
    pub max_acts: Option<usize>,
    /// Polled every [`SearchGoal::FRAMES_BETWEEN_POLLS`] frames. Once true, plays are abandoned.
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

#[derive(Clone)]
pub struct Target<'a> {
    pub condition: &'a Condition,
    pub frames: RangeInclusive<u32>,
    pub objective: Objective,
    /// The index of the expectation that fails if this target is met.
    pub expectation: Option<usize>,
}

/// What the condition must do within the target's frames.
#[derive(Clone, Copy, PartialEq)]
pub enum Objective {
    HoldsOnce,
    FailsOnce,
    NeverHolds,
}

impl<'a> SearchGoal<'a> {
    pub const FRAMES_BETWEEN_POLLS: u32 = 256;

    fn new(scenario: &'a Scenario, targets: Vec<Target<'a>>) -> SearchGoal<'a> {
        SearchGoal {
            scenario,
            targets,
            audit_properties: None,
            on_engine: true,
            port: None,
            max_acts: None,
            is_cancelled: &|| false,
        }
    }

    /// A play in which the condition holds on some frame.
    pub fn find(scenario: &'a Scenario, condition: &'a Condition) -> SearchGoal<'a> {
        let target = Target {
            condition,
            frames: 1..=scenario.frame_count(),
            objective: Objective::HoldsOnce,
            expectation: None,
        };
        SearchGoal::new(scenario, vec![target])
    }

    /// A play that breaks an expectation, a law or a property, or where the engine differs.
    pub fn falsify(scenario: &'a Scenario, properties: &'a PropertyTallies) -> SearchGoal<'a> {
        let mut targets = Vec::new();
        for (index, expectation) in scenario.expectations.iter().enumerate() {
            targets.push(Target {
                condition: &expectation.condition,
                frames: scenario.expectation_frames(expectation),
                objective: if expectation.eventually {
                    Objective::NeverHolds
                } else {
                    Objective::FailsOnce
                },
                expectation: Some(index),
            });
        }
        SearchGoal { audit_properties: Some(properties), ..SearchGoal::new(scenario, targets) }
    }

    /// How many plays one job of a thread has.
    pub fn batch_size(&self) -> usize {
        if self.port.is_some() { 1 } else { LANES }
    }

    /// How many whole plays a budget allows. It is counted in frames times followers on the engine, so
    /// that results are the same on every machine.
    pub fn affordable_plays(&self, budget: u64) -> u64 {
        let followers = self.scenario.setup.followers.len().max(1) as u64;
        let slowdown = if self.port.is_some() { PORT_SLOWDOWN } else { 1 };
        budget / (u64::from(self.scenario.frame_count()) * followers * slowdown)
    }

    /// Whether the user has cancelled the search, or its port has failed.
    pub fn must_stop(&self) -> bool {
        (self.is_cancelled)() || self.port.is_some_and(|port| port.failure.get().is_some())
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
