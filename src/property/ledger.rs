//! How each property has fared. Every command that takes properties counts with this.

use std::sync::Arc;

use super::statement::Property;
use crate::call::{Case, Outcome};
use crate::spec::Verdict;

#[derive(Clone, Debug, Default)]
pub struct PropertyLedger {
    pub tallies: Vec<PropertyTally>,
}

#[derive(Clone, Debug)]
pub struct PropertyTally {
    pub property: Arc<Property>,
    pub applied: u64,
    pub broken: u64,
    /// The first call that broke it, or what that has been shrunk to.
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone, Debug)]
pub struct Counterexample {
    pub case: Case,
    pub outcome: Outcome,
    /// Where the call was met, such as "line 12". A generated call has no place.
    pub place: Option<String>,
}

impl PropertyLedger {
    pub fn new(properties: Vec<Property>) -> PropertyLedger {
        let blank = |property: Property| PropertyTally {
            property: Arc::new(property),
            applied: 0,
            broken: 0,
            counterexample: None,
        };
        PropertyLedger { tallies: properties.into_iter().map(blank).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.tallies.is_empty()
    }

    /// Holds every property to one call. `place` is asked only of a first counterexample.
    pub fn judge(&mut self, case: &Case, outcome: &Outcome, place: impl Fn() -> Option<String>) {
        for tally in &mut self.tallies {
            let verdict = tally.property.judge(case, outcome);
            tally.applied += u64::from(verdict != Verdict::DoesNotApply);
            if verdict == Verdict::Broken {
                tally.broken += 1;
                let first = || Counterexample { case: *case, outcome: *outcome, place: place() };
                tally.counterexample.get_or_insert_with(first);
            }
        }
    }

    /// Adds the counts of the same properties on later calls.
    pub fn add(&mut self, later: PropertyLedger) {
        for (tally, later) in self.tallies.iter_mut().zip(later.tallies) {
            tally.applied += later.applied;
            tally.broken += later.broken;
            tally.counterexample = tally.counterexample.take().or(later.counterexample);
        }
    }

    /// How many properties some call broke.
    pub fn broken(&self) -> u64 {
        self.tallies.iter().filter(|tally| tally.broken > 0).count() as u64
    }

    /// How many properties applied to no call, and so have shown nothing.
    pub fn unapplied(&self) -> u64 {
        self.tallies.iter().filter(|tally| tally.applied == 0).count() as u64
    }
}
