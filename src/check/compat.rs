//! The old field paths of the tallies, kept until their users have moved to `.calls`.

use std::ops::Deref;

use crate::laws::LawTally;
use crate::property::{PropertyTallies, PropertyTally};
use crate::tally::Tally;

impl Deref for LawTally {
    type Target = Tally<usize>;

    fn deref(&self) -> &Tally<usize> {
        &self.calls
    }
}

impl PropertyTallies {
    pub fn to_json(&self) -> Vec<PropertyTally> {
        self.tallies.clone()
    }
}
