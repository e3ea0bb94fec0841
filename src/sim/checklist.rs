//! Holds one run to its scenario's expectations, and keeps what it finds.

use super::simulation::Simulation;
use super::solo::{LANE, Solo};
use super::umpire::Umpire;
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

/// An expectation that did not fail, but counts rules which a port may have fired unseen.
#[derive(Clone, Debug)]
pub struct UnjudgedExpectation {
    pub line: usize,
    /// The quantities that are in doubt, as they are written.
    pub quantities: Vec<String>,
}

pub struct Checklist<'a> {
    /// The expectations that have not failed.
    standing: Vec<Standing<'a>>,
    pub failures: Vec<FailedExpectation>,
}

struct Standing<'a> {
    expectation: &'a Expectation,
    /// For each clause, whether there was a frame on which it could not be judged.
    in_doubt: Vec<bool>,
}

impl<'a> Checklist<'a> {
    pub fn new(expectations: &'a [Expectation]) -> Self {
        let mut standing = Vec::new();
        for expectation in expectations {
            let in_doubt = vec![false; expectation.condition.clauses.len()];
            standing.push(Standing { expectation, in_doubt });
        }
        Checklist { standing, failures: Vec::new() }
    }

    /// Judges the frame that has just run.
    pub fn check(&mut self, simulation: &Simulation<Solo<Umpire>>) {
        self.standing.retain_mut(|standing| {
            let Some(failure) = standing.judge(simulation) else { return true };
            self.failures.push(failure);
            false
        });
    }

    pub fn unjudged(&self) -> Vec<UnjudgedExpectation> {
        let mut unjudged = Vec::new();
        for Standing { expectation, in_doubt } in &self.standing {
            let mut quantities = Vec::new();
            for (clause, &is_in_doubt) in expectation.condition.clauses.iter().zip(in_doubt) {
                if is_in_doubt {
                    quantities.push(clause.name.clone());
                }
            }
            if !quantities.is_empty() {
                unjudged.push(UnjudgedExpectation { line: expectation.line, quantities });
            }
        }
        unjudged
    }

    /// Whether any clause of any expectation was judged.
    pub fn has_judged(&self) -> bool {
        !self.failures.is_empty()
            || self.standing.iter().any(|standing| standing.in_doubt.contains(&false))
    }
}

impl Standing<'_> {
    fn judge(&mut self, simulation: &Simulation<Solo<Umpire>>) -> Option<FailedExpectation> {
        let Expectation { line, condition, .. } = self.expectation;
        let frame = simulation.frame();
        if !simulation.scene.scenario.frames_of(self.expectation).contains(&frame) {
            return None;
        }
        let umpire = &simulation.scene.troupe.performer;
        let mut found = Vec::new();
        let mut who = None;
        for (clause, is_in_doubt) in condition.clauses.iter().zip(&mut self.in_doubt) {
            let value = simulation.read(clause.quantity, LANE);
            let about = clause.quantity.follower();
            let doubt = about.map_or(0, |who| umpire.doubt(who, clause.quantity.rules()));
            match clause.verdict_between(value, value + f64::from(doubt)) {
                Some(true) => {}
                Some(false) => {
                    found.push(clause.found(value) + if doubt > 0 { " or more" } else { "" });
                    who = who.or(about);
                }
                None => *is_in_doubt = true,
            }
        }
        if found.is_empty() {
            return None;
        }
        Some(FailedExpectation { line: *line, that: condition.text.clone(), frame, found, who })
    }
}
