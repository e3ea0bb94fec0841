//! How each property has fared. Every command that takes properties counts with this.

use std::sync::Arc;

use super::aspect::KnownParts;
use super::statement::Property;
use followspec_calls::{Case, Outcome};
use followspec_common::text::pluralize;
use followspec_spec::Verdict;

#[derive(Clone, Debug, Default)]
pub struct PropertyTallies {
    pub tallies: Vec<PropertyTally>,
}

#[derive(Clone, Debug)]
pub struct PropertyTally {
    pub property: Arc<Property>,
    pub applied: u64,
    pub broken: u64,
    /// The calls in which it turned on rules or effects that are not known.
    pub unknown: u64,
    /// For each of its premises, whether some call has met it.
    met: Vec<bool>,
    /// The first call that broke it, or what that has been shrunk to.
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone, Debug)]
pub struct Counterexample {
    pub case: Case,
    pub outcome: Outcome,
    /// A generated call has no place.
    pub location: Option<CallLocation>,
}

/// Where a call was met.
#[derive(Clone, Debug)]
pub enum CallLocation {
    Line(u64),
    /// In a run, on this follower. The call has the frame.
    Follower {
        who: usize,
        name: String,
    },
}

impl PropertyTally {
    /// Why it has not been put to the test, if it has not.
    pub fn unjudged_reason(&self) -> Option<String> {
        if self.unknown > 0 {
            let answers = pluralize(self.unknown, "answer");
            return Some(format!(
                "it turns on the `rules` or `effects` that are left out of {answers} unlike the model's"
            ));
        }
        let unmet = self.met.iter().position(|&is_met| !is_met);
        let reason = unmet.map(|premise| self.property.expression.unmet_premise_message(premise));
        reason.or((self.applied == 0).then(|| "there was no call".to_owned()))
    }
}

impl PropertyTallies {
    pub fn new(properties: Vec<Property>) -> PropertyTallies {
        let blank = |property: Property| PropertyTally {
            met: vec![false; property.expression.premises.len()],
            property: Arc::new(property),
            applied: 0,
            broken: 0,
            unknown: 0,
            counterexample: None,
        };
        PropertyTallies { tallies: properties.into_iter().map(blank).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.tallies.is_empty()
    }

    /// Holds every property to one call. `place` is asked only of a first counterexample.
    pub fn check_call(
        &mut self,
        case: &Case,
        outcome: &Outcome,
        known: KnownParts,
        place: impl Fn() -> Option<CallLocation>,
    ) {
        for tally in &mut self.tallies {
            let Some(verdict) = tally.property.evaluate_partial(case, outcome, known) else {
                tally.unknown += 1;
                continue;
            };
            if verdict == Verdict::DoesNotApply {
                continue;
            }
            tally.applied += 1;
            for (premise, is_met) in tally.met.iter_mut().enumerate() {
                *is_met = *is_met || tally.property.meets_premise(premise, case, outcome, known);
            }
            if verdict == Verdict::Broken {
                tally.broken += 1;
                let first = || Counterexample { case: *case, outcome: *outcome, location: place() };
                tally.counterexample.get_or_insert_with(first);
            }
        }
    }

    /// Adds the counts of the same properties on later calls.
    pub fn merge(&mut self, later: PropertyTallies) {
        for (tally, later) in self.tallies.iter_mut().zip(later.tallies) {
            tally.applied += later.applied;
            tally.broken += later.broken;
            tally.unknown += later.unknown;
            for (is_met, later) in tally.met.iter_mut().zip(later.met) {
                *is_met |= later;
            }
            tally.counterexample = tally.counterexample.take().or(later.counterexample);
        }
    }

    /// How many properties some call broke.
    pub fn broken_count(&self) -> u64 {
        self.tallies.iter().filter(|tally| tally.broken > 0).count() as u64
    }

    /// How many of the others had a premise that no call met, and so have shown nothing.
    pub fn vacuous_count(&self) -> u64 {
        let is_unapplied = |tally: &&PropertyTally| {
            tally.broken + tally.unknown == 0 && tally.unjudged_reason().is_some()
        };
        self.tallies.iter().filter(is_unapplied).count() as u64
    }
}
