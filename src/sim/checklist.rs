//! Holds one run to its scenario's expectations, and keeps what it finds.

use super::onset::{FailureOnset, OnsetMonitor};
use super::simulation::Simulation;
use super::solo::{LANE, ScalarBackend};
use super::umpire::CheckedExecutor;
use super::vacuity::VacuityMonitor;
use followspec_check::expr::NameRef;
use followspec_common::text::{excerpt, join_with_and};
use followspec_scenario::{Expectation, Measure, Quantity, Scenario, Variable};

/// An expectation that did not hold.
#[derive(Clone, Debug, PartialEq)]
pub struct FailedExpectation {
    /// Its place in the scenario's list.
    pub index: usize,
    pub line: usize,
    /// The condition, as it is written.
    pub condition: String,
    /// The first on which it failed or, if it had only to hold `eventually`, where it came nearest.
    pub frame: u32,
    pub eventually: bool,
    /// The values in the clauses that did not hold.
    pub values: Vec<String>,
    /// The first follower that those are about.
    pub who: Option<usize>,
    /// Where a count in those went wrong.
    pub onset: Option<FailureOnset>,
}

pub struct ExpectationMonitor<'a> {
    scenario: &'a Scenario,
    /// The expectations that have not failed.
    standing: Vec<Standing<'a>>,
    failures: Vec<FailedExpectation>,
    vacuity: VacuityMonitor<'a, bool>,
}

struct Standing<'a> {
    index: usize,
    expectation: &'a Expectation,
    onsets: OnsetMonitor<'a>,
    /// The names that kept it from being judged on some frame, as a port may have fired rules unseen.
    doubted: Vec<String>,
    /// These two are for an expectation that has only to hold `eventually`.
    has_held: bool,
    nearest: Option<Miss>,
}

struct Miss {
    distance: f64,
    failure: FailedExpectation,
}

type Watched<'a> = Simulation<'a, ScalarBackend<CheckedExecutor>>;

impl<'a> ExpectationMonitor<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let mut standing = Vec::new();
        for (index, expectation) in scenario.expectations.iter().enumerate() {
            standing.push(Standing {
                index,
                expectation,
                onsets: OnsetMonitor::new(&expectation.condition),
                doubted: Vec::new(),
                has_held: false,
                nearest: None,
            });
        }
        ExpectationMonitor {
            scenario,
            standing,
            failures: Vec::new(),
            vacuity: VacuityMonitor::new(scenario),
        }
    }

    /// Judges the frame that has just run.
    pub fn check(&mut self, simulation: &Watched) {
        let read = |variable: Variable| simulation.read(variable);
        let doubt = |variable: Variable| doubt(simulation, variable);
        self.vacuity.observe(simulation.frame(), true, |formula, is_open| {
            is_open && formula.eval_three_valued(&read, &doubt) == Some(true)
        });
        self.standing.retain_mut(|standing| {
            let Some(failure) = standing.judge(simulation) else { return true };
            self.failures.push(failure);
            false
        });
    }

    /// In order of time.
    pub fn failures(&self) -> Vec<FailedExpectation> {
        let may_fail = |failure: &&FailedExpectation| self.vacuity.may_fail(failure.index);
        self.failures.iter().filter(may_fail).cloned().collect()
    }

    /// For each expectation, why it was not judged, unless it has held or failed.
    pub fn unjudged(&self) -> Vec<Option<String>> {
        let mut reasons = self.vacuity.in_lane(LANE).unjudged_reasons(self.scenario);
        for Standing { index, doubted, has_held, .. } in &self.standing {
            if !doubted.is_empty() && !has_held {
                let counts =
                    join_with_and(doubted.iter().map(|name| format!("`{}`", excerpt(name))));
                reasons[*index] = Some(format!(
                    "{counts} cannot be counted where a port answers otherwise than the model and \
                     leaves out its `rules` or `effects`"
                ));
            }
        }
        for failure in self.failures() {
            reasons[failure.index] = None;
        }
        reasons
    }
}

impl Standing<'_> {
    fn judge(&mut self, simulation: &Watched) -> Option<FailedExpectation> {
        let Expectation { condition, eventually, .. } = self.expectation;
        let frames = simulation.scene.scenario.expectation_frames(self.expectation);
        if self.has_held || simulation.frame() > *frames.end() {
            return None;
        }
        let read = |variable: Variable| simulation.read(variable);
        self.onsets.observe(simulation.frame(), &simulation.scene.backend.executor.calls, &read);
        if simulation.frame() < *frames.start() {
            return None;
        }
        let doubt = |variable: Variable| doubt(simulation, variable);
        let mut verdicts = Vec::with_capacity(condition.clauses.len());
        for clause in &condition.clauses {
            verdicts.push(clause.formula.eval_three_valued(&read, &doubt));
        }
        if !verdicts.contains(&Some(false)) {
            self.has_held = *eventually && !verdicts.contains(&None);
            self.note_doubts(simulation, &verdicts);
            return None;
        }
        if !eventually {
            return Some(self.failure(simulation, &verdicts));
        }
        let distance = condition.distances(&read).to_true;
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
            for mention in &clause.names {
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
            for mention in &clause.names {
                let mut value = mention.describe_value(&|variable| simulation.read(variable));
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
        let onset = self.onsets.earliest(|clause| verdicts[clause] == Some(false));
        FailedExpectation {
            index: self.index,
            line,
            condition: that,
            frame,
            eventually,
            values: found,
            who,
            onset,
        }
    }
}

/// By how much a count may exceed what is known of it.
fn doubt(simulation: &Watched, variable: Variable) -> u32 {
    let umpire = &simulation.scene.backend.executor;
    let of_follower = |who: usize| umpire.doubt(who, variable.quantity.rules());
    if let Quantity::Measured { who, measure: Measure::Jumps } = variable.quantity {
        return umpire.doubtful_jumps(who);
    }
    match variable.quantity.follower() {
        Some(who) => of_follower(who),
        None => (0..simulation.tracks.len()).map(of_follower).sum(),
    }
}

fn is_in_doubt(simulation: &Watched, mention: &NameRef<Variable>) -> bool {
    mention.binding.variables().iter().any(|&variable| doubt(simulation, variable) > 0)
}
