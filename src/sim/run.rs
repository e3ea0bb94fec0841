//! One run of a scenario, watched call by call.

use super::examiner::{Examiner, FailedExpectation};
use super::simulation::Simulation;
use super::solo::Solo;
use super::tracks::Score;
use super::troupe::Troupe;
use super::witness::{Caller, FollowerCall, Violation, Witness};
use crate::port::PortError;
use crate::scenario::{Scenario, Solid};
use crate::spec::{Entity, Player};

/// A run has no other.
const LANE: usize = 0;

pub struct Run<'a> {
    simulation: Simulation<'a, Solo<Witness>>,
    examiner: Examiner<'a>,
}

/// What came of a run.
#[derive(Clone, Debug)]
pub struct Findings {
    pub frames: u32,
    /// One for each follower.
    pub scores: Vec<Score>,
    pub failures: Vec<FailedExpectation>,
    /// How many calls broke a law.
    pub violations: u64,
    pub first_violation: Option<Violation>,
}

impl Findings {
    pub fn held(&self) -> bool {
        self.failures.is_empty() && self.violations == 0
    }
}

impl<'a> Run<'a> {
    pub fn new(scenario: &'a Scenario, caller: Caller) -> Run<'a> {
        let followers = scenario.setup.followers.len();
        let troupe = Solo::new(Witness::new(caller), scenario.reading, followers);
        Run {
            simulation: Simulation::new(scenario, troupe, vec![scenario.setup.clone()], None),
            examiner: Examiner::new(&scenario.expectations),
        }
    }

    pub fn is_over(&self) -> bool {
        self.simulation.is_over()
    }

    /// Runs the next frame, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool, PortError> {
        if self.is_over() {
            return Ok(false);
        }
        self.simulation.scene.troupe.performer.calls.clear();
        self.simulation.run_frame()?;
        self.examiner.examine(&self.simulation);
        if self.is_over()
            && let Caller::Port(port) = &mut self.simulation.scene.troupe.performer.caller
        {
            port.finish()?;
        }
        Ok(true)
    }

    pub fn scenario(&self) -> &'a Scenario {
        self.simulation.scene.scenario
    }

    /// The last frame that has run.
    pub fn frame(&self) -> u32 {
        self.simulation.frame
    }

    pub fn seconds(&self) -> f64 {
        self.scenario().fps.seconds_at(self.frame())
    }

    pub fn has_port(&self) -> bool {
        matches!(self.witness().caller, Caller::Port(_))
    }

    /// The calls of the last frame, in order.
    pub fn calls(&self) -> &[FollowerCall] {
        &self.witness().calls
    }

    /// Those that were made on one follower.
    pub fn calls_on(&self, who: usize) -> impl Iterator<Item = &FollowerCall> {
        self.calls().iter().filter(move |call| call.who == who)
    }

    pub fn leader(&self) -> Player {
        self.simulation.scene.troupe.world(LANE).player.unwrap_or_default()
    }

    pub fn followers(&self) -> Vec<Entity> {
        let scene = &self.simulation.scene;
        (0..scene.links.len()).map(|who| scene.troupe.entity(who, LANE)).collect()
    }

    pub fn boxes(&self) -> Vec<Solid> {
        let terrain = &self.simulation.scene.terrain;
        (0..self.scenario().setup.boxes.len()).map(|index| terrain.solid(index, LANE)).collect()
    }

    /// One for each follower.
    pub fn scores(&self) -> Vec<Score> {
        let mut scores = self.simulation.scores(LANE);
        if self.has_port() {
            for score in &mut scores {
                score.teleports = None;
            }
        }
        scores
    }

    pub fn findings(&self) -> Findings {
        Findings {
            frames: self.frame(),
            scores: self.scores(),
            failures: self.examiner.failures.clone(),
            violations: self.witness().violations,
            first_violation: self.witness().first_violation.clone(),
        }
    }

    fn witness(&self) -> &Witness {
        &self.simulation.scene.troupe.performer
    }
}
