//! Holds one run to its scenario's expectations, and keeps what it finds.

use super::simulation::Simulation;
use super::solo::Solo;
use super::witness::Witness;
use crate::scenario::Expectation;

/// The first frame on which an expectation did not hold.
#[derive(Clone, Debug, PartialEq)]
pub struct FailedExpectation {
    pub line: usize,
    /// The condition, as it is written.
    pub that: String,
    pub frame: u32,
    /// The values in the clauses that did not hold.
    pub found: Vec<String>,
    /// The first follower that those are about.
    pub who: Option<usize>,
}

pub struct Examiner<'a> {
    /// The expectations that have not failed.
    standing: Vec<&'a Expectation>,
    pub failures: Vec<FailedExpectation>,
}

impl<'a> Examiner<'a> {
    pub fn new(expectations: &'a [Expectation]) -> Self {
        Examiner { standing: expectations.iter().collect(), failures: Vec::new() }
    }

    /// Judges the frame that has just run.
    pub fn examine(&mut self, simulation: &Simulation<Solo<Witness>>) {
        self.standing.retain(|expectation| {
            let Some(failure) = failure(expectation, simulation) else { return true };
            self.failures.push(failure);
            false
        });
    }
}

fn failure(
    expectation: &Expectation,
    simulation: &Simulation<Solo<Witness>>,
) -> Option<FailedExpectation> {
    let frame = simulation.frame;
    if !simulation.scene.scenario.frames_of(expectation).contains(&frame) {
        return None;
    }
    let mut found = Vec::new();
    let mut who = None;
    for clause in &expectation.condition.clauses {
        let value = simulation.read(clause.quantity, 0);
        if !clause.holds(value) {
            found.push(clause.found(value));
            who = who.or(clause.quantity.follower());
        }
    }
    if found.is_empty() {
        return None;
    }
    let that = expectation.condition.text.clone();
    Some(FailedExpectation { line: expectation.line, that, frame, found, who })
}
