//! The old field paths of the tallies, kept until their users have moved to `.calls`.

use std::ops::{Deref, DerefMut};

use crate::laws::LawTally;
use crate::property::{Counterexample, PropertyTallies, PropertyTally};
use crate::tally::Tally;

impl Deref for LawTally {
    type Target = Tally<usize>;

    fn deref(&self) -> &Tally<usize> {
        &self.calls
    }
}

impl Deref for PropertyTally {
    type Target = Tally<Counterexample>;

    fn deref(&self) -> &Tally<Counterexample> {
        &self.calls
    }
}

impl DerefMut for PropertyTally {
    fn deref_mut(&mut self) -> &mut Tally<Counterexample> {
        &mut self.calls
    }
}

impl PropertyTallies {
    pub fn to_json(&self) -> Vec<PropertyTally> {
        self.tallies.clone()
    }
}

impl crate::conformance::ConformanceTally {
    pub fn law_counts(&self, law: followspec_spec::Law) -> &LawTally {
        self.laws.get(law)
    }

    pub fn broken_laws(&self) -> impl Iterator<Item = followspec_spec::Law> {
        self.laws.broken().map(|tally| tally.law)
    }
}
