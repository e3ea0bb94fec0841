//! Vacuity detection: finds the expectations that pass only because they were never exercised.
//!
//! An expectation has *prerequisites*, each of which must be met on at least one of its frames: the
//! guests that it names are present, and each premise (the left side of an implication) holds.
//! Runs, sweeps and play searches all use this monitor.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use followspec_common::text::{excerpt, join_with_and};
use followspec_engine::lanes::LaneMask;
use followspec_scenario::{ConditionFormula, Expectation, Quantity, Scenario};

#[derive(Clone, Copy)]
enum Prerequisite {
    /// One of the expectation's lists of guests.
    Guests(usize),
    Premise(usize),
}

/// Every prerequisite, with the index of its expectation. An expectation's guests come first.
fn prerequisites(scenario: &Scenario) -> impl Iterator<Item = (usize, Prerequisite)> {
    scenario.expectations.iter().enumerate().flat_map(|(index, expectation)| {
        let lists =
            (0..expectation.guests.len()).filter(|&list| !expectation.guests[list].is_empty());
        let guests = lists.map(Prerequisite::Guests);
        let premises = (0..expectation.condition.premises.len()).map(Prerequisite::Premise);
        guests.chain(premises).map(move |prerequisite| (index, prerequisite))
    })
}

/// Tracks which prerequisites have been met, in every lane.
pub struct VacuityMonitor<'a, M> {
    scenario: &'a Scenario,
    states: Vec<PrerequisiteState<M>>,
}

struct PrerequisiteState<M> {
    expectation: usize,
    frames: RangeInclusive<u32>,
    prerequisite: Prerequisite,
    met: M,
}

impl<'a, M: LaneMask> VacuityMonitor<'a, M> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let states = prerequisites(scenario).map(|(expectation, prerequisite)| PrerequisiteState {
            expectation,
            frames: scenario.expectation_frames(&scenario.expectations[expectation]),
            prerequisite,
            met: M::NONE,
        });
        VacuityMonitor { scenario, states: states.collect() }
    }

    /// Observes a frame in the given lanes. `holds` takes the index of an expectation, and narrows a
    /// mask to where a formula of that holds.
    pub fn observe(
        &mut self,
        frame: u32,
        lanes: M,
        holds: impl Fn(usize, &ConditionFormula, M) -> M,
    ) {
        for state in &mut self.states {
            let expectation = state.expectation;
            let holding = |lanes: M, formula: &ConditionFormula| holds(expectation, formula, lanes);
            let present =
                |lanes: M, who: usize| holding(lanes, &Quantity::present(who).as_formula());
            let open = lanes & !state.met;
            if !open.any() || !state.frames.contains(&frame) {
                continue;
            }
            let Expectation { condition, guests, eventually, .. } =
                &self.scenario.expectations[state.expectation];
            state.met.raise(match state.prerequisite {
                Prerequisite::Guests(list) => guests[list].iter().copied().fold(open, present),
                Prerequisite::Premise(premise) => {
                    let met = condition.premise_chain(premise).fold(open, holding);
                    if *eventually {
                        // An `eventually` is judged by the frames on which it holds.
                        condition.clauses.iter().map(|clause| &clause.formula).fold(met, holding)
                    } else {
                        guests[condition.premises[premise].clause]
                            .iter()
                            .copied()
                            .fold(met, present)
                    }
                }
            });
        }
    }

    /// The lanes in which the expectation can have failed. An `eventually` cannot where its guests
    /// were never present, since it had no chance to hold.
    pub fn may_fail(&self, expectation: usize) -> M {
        let first = self.states.partition_point(|state| state.expectation < expectation);
        match self.states.get(first) {
            Some(state @ PrerequisiteState { prerequisite: Prerequisite::Guests(_), .. })
                if state.expectation == expectation
                    && self.scenario.expectations[expectation].eventually =>
            {
                state.met
            }
            _ => M::ALL,
        }
    }

    pub fn in_lane(&self, lane: usize) -> MetPrerequisites {
        let met = self.states.iter().map(|state| state.met.get_lane(lane)).collect();
        MetPrerequisites { met, uncertain: BTreeMap::new() }
    }
}

/// Which prerequisites have been met, in one run or in any of several.
#[derive(Clone, Debug, Default)]
pub struct MetPrerequisites {
    met: Vec<bool>,
    /// The expectations that a port's incomplete answers left undecided in any run, each with the reason.
    pub uncertain: BTreeMap<usize, String>,
}

impl MetPrerequisites {
    pub fn merge(&mut self, other: &MetPrerequisites) {
        self.met.resize(self.met.len().max(other.met.len()), false);
        for (is_met, other) in self.met.iter_mut().zip(&other.met) {
            *is_met |= other;
        }
        self.uncertain.extend(other.uncertain.clone());
    }

    /// For each expectation, why it is vacuous or undecided, if it is.
    pub fn unjudged_reasons(&self, scenario: &Scenario) -> Vec<Option<String>> {
        let uncertainty = |index| self.uncertain.get(&index).cloned();
        let mut reasons = Vec::from_iter((0..scenario.expectations.len()).map(uncertainty));
        for (position, (index, prerequisite)) in prerequisites(scenario).enumerate() {
            if self.met.get(position) == Some(&true) {
                continue;
            }
            let Expectation { condition, eventually, guests, .. } = &scenario.expectations[index];
            reasons[index].get_or_insert_with(|| match prerequisite {
                Prerequisite::Guests(list) => {
                    let names = join_with_and(
                        guests[list].iter().map(|&who| excerpt(&scenario.names.followers[who])),
                    );
                    match guests[list].len() {
                        1 => format!("{names} is absent on all of its frames"),
                        _ => format!("{names} are present together on none of its frames"),
                    }
                }
                Prerequisite::Premise(premise)
                    if *eventually && condition.premises[premise].text.is_some() =>
                {
                    condition.unmet_premise_message(premise) + " together with the rest"
                }
                Prerequisite::Premise(premise)
                    if !guests[condition.premises[premise].clause].is_empty() =>
                {
                    condition.unmet_premise_message(premise) + " with its guests present"
                }
                Prerequisite::Premise(premise) => condition.unmet_premise_message(premise),
            });
        }
        reasons
    }
}
