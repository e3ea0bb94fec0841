//! Holds one run to its scenario's expectations, and keeps what it finds.

use super::simulation::Simulation;
use super::solo::Solo;
use super::umpire::Umpire;
use crate::language::Mention;
use crate::scenario::{Expectation, Variable};

/// An expectation that did not hold.
#[derive(Clone, Debug, PartialEq)]
pub struct FailedExpectation {
    pub line: usize,
    /// The condition, as it is written.
    pub that: String,
    /// The first on which it failed or, if it had only to hold `eventually`, where it came nearest.
    pub frame: u32,
    pub eventually: bool,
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
    /// The names that were to blame for that.
    doubted: Vec<String>,
    /// These two are for an expectation that has only to hold `eventually`.
    has_held: bool,
    nearest: Option<Miss>,
}

struct Miss {
    distance: f64,
    failure: FailedExpectation,
}

type Watched<'a> = Simulation<'a, Solo<Umpire>>;

impl<'a> Checklist<'a> {
    pub fn new(expectations: &'a [Expectation]) -> Self {
        let mut standing = Vec::new();
        for expectation in expectations {
            standing.push(Standing {
                expectation,
                in_doubt: vec![false; expectation.condition.clauses.len()],
                doubted: Vec::new(),
                has_held: false,
                nearest: None,
            });
        }
        Checklist { standing, failures: Vec::new() }
    }

    /// Judges the frame that has just run.
    pub fn check(&mut self, simulation: &Watched) {
        self.standing.retain_mut(|standing| {
            let Some(failure) = standing.judge(simulation) else { return true };
            self.failures.push(failure);
            false
        });
    }

    pub fn unjudged(&self) -> Vec<UnjudgedExpectation> {
        let mut unjudged = Vec::new();
        for Standing { expectation, doubted, has_held, .. } in &self.standing {
            if !doubted.is_empty() && !has_held {
                let quantities = doubted.clone();
                unjudged.push(UnjudgedExpectation { line: expectation.line, quantities });
            }
        }
        unjudged
    }

    /// Whether any clause of any expectation was judged.
    pub fn has_judged(&self) -> bool {
        !self.failures.is_empty() || self.standing.iter().any(Standing::was_judged)
    }
}

impl Standing<'_> {
    fn was_judged(&self) -> bool {
        if self.expectation.eventually { self.has_held } else { self.in_doubt.contains(&false) }
    }

    fn judge(&mut self, simulation: &Watched) -> Option<FailedExpectation> {
        let Expectation { condition, eventually, .. } = self.expectation;
        let frames = simulation.scene.scenario.frames_of(self.expectation);
        if self.has_held || !frames.contains(&simulation.frame()) {
            return None;
        }
        let read = |variable: Variable| simulation.read(variable);
        let doubt = |variable: Variable| doubt(simulation, variable);
        let mut verdicts = Vec::with_capacity(condition.clauses.len());
        for clause in &condition.clauses {
            verdicts.push(clause.formula.verdict(&read, &doubt));
        }
        if !verdicts.contains(&Some(false)) {
            self.has_held = *eventually && !verdicts.contains(&None);
            self.note_doubts(simulation, &verdicts);
            return None;
        }
        if !eventually {
            return Some(self.failure(simulation, &verdicts));
        }
        let distance = condition.distances(&read).from_holding;
        if self.nearest.as_ref().is_none_or(|nearest| distance < nearest.distance) {
            self.nearest = Some(Miss { distance, failure: self.failure(simulation, &verdicts) });
        }
        let is_too_late = simulation.frame() == *frames.end() && self.doubted.is_empty();
        self.nearest.take_if(|_| is_too_late).map(|nearest| nearest.failure)
    }

    fn note_doubts(&mut self, simulation: &Watched, verdicts: &[Option<bool>]) {
        for (index, clause) in self.expectation.condition.clauses.iter().enumerate() {
            if verdicts[index].is_some() {
                continue;
            }
            self.in_doubt[index] = true;
            for mention in &clause.mentions {
                if is_in_doubt(simulation, mention) && !self.doubted.contains(&mention.name) {
                    self.doubted.push(mention.name.clone());
                }
            }
        }
    }

    fn failure(&self, simulation: &Watched, verdicts: &[Option<bool>]) -> FailedExpectation {
        let &Expectation { line, ref condition, eventually, .. } = self.expectation;
        let mut found = Vec::new();
        let mut who = None;
        for (clause, &verdict) in condition.clauses.iter().zip(verdicts) {
            if verdict != Some(false) {
                continue;
            }
            for mention in &clause.mentions {
                let mut value = mention.found(&|variable| simulation.read(variable));
                if is_in_doubt(simulation, mention) {
                    value += " or more";
                }
                if !found.contains(&value) {
                    found.push(value);
                }
            }
            who = who.or(clause.variables().find_map(|variable| variable.quantity.follower()));
        }
        let (that, frame) = (condition.text.clone(), simulation.frame());
        FailedExpectation { line, that, frame, eventually, found, who }
    }
}

/// By how much a count may exceed what is known of it.
fn doubt(simulation: &Watched, variable: Variable) -> u32 {
    let umpire = &simulation.scene.troupe.performer;
    let of_follower = |who: usize| umpire.doubt(who, variable.quantity.rules());
    match variable.quantity.follower() {
        Some(who) => of_follower(who),
        None => (0..simulation.tracks.len()).map(of_follower).sum(),
    }
}

fn is_in_doubt(simulation: &Watched, mention: &Mention<Variable>) -> bool {
    mention.meaning.variables().iter().any(|&variable| doubt(simulation, variable) > 0)
}
