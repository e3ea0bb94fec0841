//! Judges one run against its scenario's expectations, and records why any of them fails.
//!
//! A sweep needs only pass or fail, and has a faster check of its own, in lanes.

use followspec_check::expr::{
    Binding, BrokenImplication, Clause, Monitor, NameRef, PremiseMonitor, Valuation,
};
use followspec_scenario::{Expectation, Quantity, Scenario};
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::condition::frame_monitor;
use super::onset::{FailureOnset, OnsetMonitor};
use super::vacuity::{MetPrerequisites, VacuityMonitor};
use super::{Snapshot, uncertainty_reason};
use crate::backend::LANE;

/// An expectation that did not hold. It serialises as an entry of a report's `failures`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FailedExpectation {
    /// Its index in the scenario.
    #[serde(skip)]
    pub index: usize,
    pub line: usize,
    /// The condition, as it is written.
    #[serde(rename = "that")]
    pub condition: String,
    /// The first on which it failed. For an `eventually`, the one on which it came nearest.
    pub frame: u32,
    #[serde(skip)]
    pub eventually: bool,
    /// Where a count in the failed clauses went wrong.
    #[serde(rename = "since", serialize_with = "serialize_onset")]
    pub onset: Option<FailureOnset>,
    /// The frames on which its premise began to hold, and on which its conclusion broke.
    #[serde(flatten, serialize_with = "serialize_implication")]
    pub implication: Option<BrokenImplication>,
    /// The values of the names in the failed clauses.
    #[serde(rename = "found")]
    pub values: Vec<String>,
    /// The first follower that the failed clauses mention.
    #[serde(skip)]
    pub who: Option<usize>,
}

fn serialize_onset<S: Serializer>(onset: &Option<FailureOnset>, to: S) -> Result<S::Ok, S::Error> {
    onset.map(|onset| onset.frame).serialize(to)
}

fn serialize_implication<S: Serializer>(
    broken: &Option<BrokenImplication>,
    to: S,
) -> Result<S::Ok, S::Error> {
    let premise = ("premise_since", broken.as_ref().map(|broken| broken.premise_since));
    to.collect_map([
        premise,
        ("conclusion_since", broken.as_ref().map(|broken| broken.conclusion_since)),
    ])
}

/// The values of one condition's names and temporal operators, at the end of a frame.
type Values<'a> = Valuation<'a, Snapshot<'a>>;

pub struct ExpectationMonitor<'a> {
    scenario: &'a Scenario,
    /// One for each expectation.
    monitors: Vec<Monitor>,
    /// The expectations that have not failed.
    active: Vec<ActiveExpectation<'a>>,
    failures: Vec<FailedExpectation>,
    vacuity: VacuityMonitor<'a, bool>,
}

struct ActiveExpectation<'a> {
    index: usize,
    expectation: &'a Expectation,
    onsets: OnsetMonitor<'a>,
    premises: PremiseMonitor,
    /// The names of the uncertain counts that left it undecided on some frame.
    uncertain_names: Vec<String>,
    // These two are only for an `eventually`.
    has_held: bool,
    nearest: Option<NearMiss>,
}

struct NearMiss {
    /// The condition's branch distance.
    distance: f64,
    failure: FailedExpectation,
}

impl<'a> ExpectationMonitor<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let mut active = Vec::new();
        for (index, expectation) in scenario.expectations.iter().enumerate() {
            active.push(ActiveExpectation {
                index,
                expectation,
                onsets: OnsetMonitor::new(&expectation.condition),
                premises: PremiseMonitor::default(),
                uncertain_names: Vec::new(),
                has_held: false,
                nearest: None,
            });
        }
        let vacuity = VacuityMonitor::new(scenario);
        let monitor = |one: &Expectation| frame_monitor(&one.condition, scenario.fps);
        let monitors = scenario.expectations.iter().map(monitor).collect();
        ExpectationMonitor { scenario, monitors, active, failures: Vec::new(), vacuity }
    }

    pub fn observe(&mut self, now: &Snapshot) {
        for (monitor, expectation) in self.monitors.iter_mut().zip(&self.scenario.expectations) {
            monitor.step(&expectation.condition, now);
        }
        let values = |index: usize| self.monitors[index].valuation(now);
        self.vacuity.observe(now.frame(), true, |index, formula, is_open| {
            is_open && values(index).evaluate(formula) == Some(true)
        });
        self.active.retain_mut(|active| {
            let Some(failure) = active.observe(self.scenario, now, &values(active.index)) else {
                return true;
            };
            self.failures.push(failure);
            false
        });
    }

    /// In order of time.
    pub fn failures(&self) -> Vec<FailedExpectation> {
        let may_fail = |failure: &&FailedExpectation| self.vacuity.may_fail(failure.index);
        self.failures.iter().filter(may_fail).cloned().collect()
    }

    pub fn prerequisites(&self) -> MetPrerequisites {
        let mut prerequisites = self.vacuity.in_lane(LANE);
        for ActiveExpectation { index, uncertain_names, has_held, .. } in &self.active {
            if !uncertain_names.is_empty() && !has_held {
                prerequisites.uncertain.insert(*index, uncertainty_reason(uncertain_names));
            }
        }
        prerequisites
    }

    /// For each expectation, why it was not judged, unless it has held or failed.
    pub fn unjudged(&self) -> Vec<Option<String>> {
        let mut reasons = self.prerequisites().unjudged_reasons(self.scenario);
        for failure in self.failures() {
            reasons[failure.index] = None;
        }
        reasons
    }
}

impl ActiveExpectation<'_> {
    /// Returns the failure, if this frame settles that there is one.
    fn observe(
        &mut self,
        scenario: &Scenario,
        now: &Snapshot,
        values: &Values,
    ) -> Option<FailedExpectation> {
        let Expectation { condition, eventually, .. } = self.expectation;
        let frames = scenario.expectation_frames(self.expectation);
        if self.has_held || now.frame() > *frames.end() {
            return None;
        }
        self.onsets.observe(now, &|signal| values.read(signal));
        self.premises.observe(condition, now.frame().into(), |formula| values.evaluate(formula));
        if now.frame() < *frames.start() {
            return None;
        }
        let verdicts: Vec<Option<bool>> =
            condition.clauses.iter().map(|clause| values.evaluate(&clause.formula)).collect();
        if !verdicts.contains(&Some(false)) {
            self.has_held = *eventually && !verdicts.contains(&None);
            self.record_uncertain_names(values, &verdicts);
            return None;
        }
        if !eventually {
            return Some(self.failure(now, values, &verdicts));
        }
        let distance = condition.robustness(&|signal| values.read(signal)).distance_to(true);
        if self.nearest.as_ref().is_none_or(|nearest| distance < nearest.distance) {
            self.nearest =
                Some(NearMiss { distance, failure: self.failure(now, values, &verdicts) });
        }
        let is_too_late = now.frame() == *frames.end() && self.uncertain_names.is_empty();
        self.nearest.take_if(|_| is_too_late).map(|nearest| nearest.failure)
    }

    fn record_uncertain_names(&mut self, values: &Values, verdicts: &[Option<bool>]) {
        for name in clauses_with(None, self.expectation, verdicts).flat_map(|clause| &clause.names)
        {
            if is_uncertain(values, name) && !self.uncertain_names.contains(&name.name) {
                self.uncertain_names.push(name.name.clone());
            }
        }
    }

    fn failure(
        &self,
        now: &Snapshot,
        values: &Values,
        verdicts: &[Option<bool>],
    ) -> FailedExpectation {
        let &Expectation { line, ref condition, eventually, .. } = self.expectation;
        let failed = clauses_with(Some(false), self.expectation, verdicts);
        let names = condition.relevant_names(failed, &|signal| values.read(signal));
        let has_failed = |clause: usize| verdicts[clause] == Some(false);
        let describe = |name: &NameRef<Quantity>| {
            let value = name.describe_value(&|signal| values.read(signal));
            match name.binding {
                _ if !is_uncertain(values, name) => value,
                Binding::Flag(_) => format!("{} is unknown", name.name),
                _ => value + " or more",
            }
        };
        FailedExpectation {
            index: self.index,
            line,
            condition: condition.text.clone(),
            frame: now.frame(),
            eventually,
            onset: self.onsets.earliest(has_failed),
            implication: self.premises.broken(condition, has_failed),
            values: names.iter().copied().map(describe).unique().collect(),
            who: names
                .iter()
                .flat_map(|name| condition.variables_of(name))
                .find_map(Quantity::follower),
        }
    }
}

fn clauses_with<'a>(
    verdict: Option<bool>,
    expectation: &'a Expectation,
    verdicts: &[Option<bool>],
) -> impl Iterator<Item = &'a Clause<Quantity>> {
    verdicts
        .iter()
        .positions(move |&one| one == verdict)
        .map(|at| &expectation.condition.clauses[at])
}

fn is_uncertain(values: &Values, name: &NameRef<Quantity>) -> bool {
    name.binding.variables().iter().any(|&signal| values.uncertainty(signal) > 0)
}
