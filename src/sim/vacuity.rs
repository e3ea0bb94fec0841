//! Vacuity detection: whether each expectation has been put to the test.
//!
//! It has once each guest that it names has been present, and each of its premises has held, on one
//! of its frames. A run, a sweep and a search among plays all keep track of that here.

use std::ops::RangeInclusive;

use crate::lanes::Flags;
use crate::language::Formula;
use crate::scenario::{Expectation, Scenario, Variable};
use crate::text::excerpt;

#[derive(Clone, Copy)]
enum Prerequisite {
    Guest(usize),
    Premise(usize),
}

/// Each with its expectation's place in the scenario. An expectation's guests come first.
fn prerequisites(scenario: &Scenario) -> impl Iterator<Item = (usize, Prerequisite)> {
    scenario.expectations.iter().enumerate().flat_map(|(index, expectation)| {
        let guests = expectation.guests.iter().copied().map(Prerequisite::Guest);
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

impl<'a, F: Flags> VacuityMonitor<'a, F> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let watched = prerequisites(scenario).map(|(expectation, prerequisite)| Watched {
            expectation,
            frames: scenario.frames_of(&scenario.expectations[expectation]),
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
                Prerequisite::Guest(who) => present(open, who),
                Prerequisite::Premise(premise) => {
                    let met = condition.guards(premise).fold(open, holding);
                    if *eventually {
                        // Such an expectation is judged by the frames on which it holds.
                        condition.clauses.iter().map(|clause| &clause.formula).fold(met, holding)
                    } else {
                        let clause = &condition.clauses[condition.premises[premise].clause];
                        let named = clause.variables().filter_map(|one| one.quantity.follower());
                        named.filter(|who| guests.contains(who)).fold(met, present)
                    }
                }
            });
        }
    }

    /// The lanes in which all of the expectation's guests have been present. Elsewhere it cannot fail.
    pub fn has_had_guests(&self, expectation: usize) -> F {
        let first = self.watched.partition_point(|watched| watched.expectation < expectation);
        let guests = &self.watched[first..][..self.scenario.expectations[expectation].guests.len()];
        guests.iter().fold(F::ALL, |lanes, watched| lanes & watched.met)
    }

    pub fn in_lane(&self, lane: usize) -> MetPrerequisites {
        MetPrerequisites(self.watched.iter().map(|watched| watched.met.get(lane)).collect())
    }
}

/// Which prerequisites have been met, in one run or in any of several.
#[derive(Clone, Debug, Default)]
pub struct MetPrerequisites(Vec<bool>);

impl MetPrerequisites {
    pub fn add(&mut self, other: &MetPrerequisites) {
        self.0.resize(self.0.len().max(other.0.len()), false);
        for (is_met, other) in self.0.iter_mut().zip(&other.0) {
            *is_met |= other;
        }
    }

    /// For each expectation, why it has not been put to the test, if it has not.
    pub fn unjudged(&self, scenario: &Scenario) -> Vec<Option<String>> {
        let mut reasons = vec![None; scenario.expectations.len()];
        for (place, (index, prerequisite)) in prerequisites(scenario).enumerate() {
            if self.0.get(place) == Some(&true) {
                continue;
            }
            let Expectation { condition, eventually, guests, .. } = &scenario.expectations[index];
            reasons[index].get_or_insert_with(|| match prerequisite {
                Prerequisite::Guest(who) => {
                    format!(
                        "{} is absent on all of its frames",
                        excerpt(&scenario.names.followers[who])
                    )
                }
                Prerequisite::Premise(premise) if *eventually => {
                    condition.unmet(premise) + " together with the rest"
                }
                Prerequisite::Premise(premise) if !guests.is_empty() => {
                    condition.unmet(premise) + " with its guests present"
                }
                Prerequisite::Premise(premise) => condition.unmet(premise),
            });
        }
        reasons
    }
}
