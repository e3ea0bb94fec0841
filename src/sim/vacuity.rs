//! Vacuity detection: whether each expectation has been put to the test.
//!
//! It has once the guests that it names have been present, and each of its premises has held, on one
//! of its frames. A run, a sweep and a search among plays all keep track of that here.

use std::ops::RangeInclusive;

use followspec_check::expr::Formula;
use followspec_common::text::{excerpt, join_with_and};
use followspec_engine::lanes::LaneMask;
use followspec_scenario::{Expectation, Scenario, Variable};

#[derive(Clone, Copy)]
enum Prerequisite {
    /// One of the expectation's lists of guests.
    Guests(usize),
    Premise(usize),
}

/// Each with its expectation's place in the scenario. An expectation's guests come first.
fn prerequisites(scenario: &Scenario) -> impl Iterator<Item = (usize, Prerequisite)> {
    scenario.expectations.iter().enumerate().flat_map(|(index, expectation)| {
        let lists =
            (0..expectation.guests.len()).filter(|&list| !expectation.guests[list].is_empty());
        let guests = lists.map(Prerequisite::Guests);
        let premises = (0..expectation.condition.premises.len()).map(Prerequisite::Premise);
        guests.chain(premises).map(move |prerequisite| (index, prerequisite))
    })
}

/// Watches the frames of a simulation, in all of its lanes.
pub struct VacuityMonitor<'a, F> {
    scenario: &'a Scenario,
    watched: Vec<Watched<F>>,
}

struct Watched<F> {
    expectation: usize,
    frames: RangeInclusive<u32>,
    prerequisite: Prerequisite,
    met: F,
}

impl<'a, F: LaneMask> VacuityMonitor<'a, F> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let watched = prerequisites(scenario).map(|(expectation, prerequisite)| Watched {
            expectation,
            frames: scenario.expectation_frames(&scenario.expectations[expectation]),
            prerequisite,
            met: F::NONE,
        });
        VacuityMonitor { scenario, watched: watched.collect() }
    }

    /// Takes in a frame of these lanes. `holds` narrows some lanes to those in which a formula holds.
    pub fn observe(&mut self, frame: u32, lanes: F, holds: impl Fn(&Formula<Variable>, F) -> F) {
        let present = |lanes: F, who: usize| holds(&Formula::Flag(Variable::present(who)), lanes);
        let holding = |lanes: F, formula: &Formula<Variable>| holds(formula, lanes);
        for watched in &mut self.watched {
            let open = lanes & !watched.met;
            if !open.any() || !watched.frames.contains(&frame) {
                continue;
            }
            let Expectation { condition, guests, eventually, .. } =
                &self.scenario.expectations[watched.expectation];
            watched.met.raise(match watched.prerequisite {
                Prerequisite::Guests(list) => guests[list].iter().copied().fold(open, present),
                Prerequisite::Premise(premise) => {
                    let met = condition.premise_chain(premise).fold(open, holding);
                    if *eventually {
                        // Such an expectation is judged by the frames on which it holds.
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

    /// The lanes in which the expectation can have failed. One that had only to hold `eventually`
    /// has had no chance to where its guests never came.
    pub fn may_fail(&self, expectation: usize) -> F {
        let first = self.watched.partition_point(|watched| watched.expectation < expectation);
        match self.watched.get(first) {
            Some(watched @ Watched { prerequisite: Prerequisite::Guests(_), .. })
                if watched.expectation == expectation
                    && self.scenario.expectations[expectation].eventually =>
            {
                watched.met
            }
            _ => F::ALL,
        }
    }

    pub fn in_lane(&self, lane: usize) -> MetPrerequisites {
        MetPrerequisites(self.watched.iter().map(|watched| watched.met.get_lane(lane)).collect())
    }
}

/// Which prerequisites have been met, in one run or in any of several.
#[derive(Clone, Debug, Default)]
pub struct MetPrerequisites(Vec<bool>);

impl MetPrerequisites {
    pub fn merge(&mut self, other: &MetPrerequisites) {
        self.0.resize(self.0.len().max(other.0.len()), false);
        for (is_met, other) in self.0.iter_mut().zip(&other.0) {
            *is_met |= other;
        }
    }

    /// For each expectation, why it has not been put to the test, if it has not.
    pub fn unjudged_reasons(&self, scenario: &Scenario) -> Vec<Option<String>> {
        let mut reasons = vec![None; scenario.expectations.len()];
        for (place, (index, prerequisite)) in prerequisites(scenario).enumerate() {
            if self.0.get(place) == Some(&true) {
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
                Prerequisite::Premise(premise) if *eventually => {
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
