//! The counter shared by laws and user properties.
//!
//! A law is a built-in property, so both are reported alike: how many calls it applied to, how many
//! broke it, and the first that did.

use followspec_common::text::{group_digits, string_row};
use followspec_spec::Verdict;
use serde::Serialize;

/// The results of checking one law or property on many calls. `C` identifies a failing call.
#[derive(Clone, Debug, Serialize)]
pub struct Tally<C> {
    /// How many calls met the precondition.
    pub applied: u64,
    /// How many of those failed.
    pub broken: u64,
    /// The first call that failed, or what it has been shrunk to.
    pub counterexample: Option<C>,
}

impl<C> Default for Tally<C> {
    fn default() -> Self {
        Tally { applied: 0, broken: 0, counterexample: None }
    }
}

impl<C> Tally<C> {
    /// Counts one call. `counterexample` is evaluated only for the first failure.
    #[inline]
    pub fn record(&mut self, verdict: Verdict, counterexample: impl FnOnce() -> C) {
        self.applied += u64::from(verdict != Verdict::DoesNotApply);
        if verdict == Verdict::Broken {
            self.broken += 1;
            self.counterexample.get_or_insert_with(counterexample);
        }
    }

    /// Adds the tally of later calls. The earlier counterexample is kept.
    pub fn merge(&mut self, later: Tally<C>) {
        self.applied += later.applied;
        self.broken += later.broken;
        self.counterexample = self.counterexample.take().or(later.counterexample);
    }

    /// A row of a report's table: the name, then `applied` and `broken`.
    pub(crate) fn table_row(&self, name: &str) -> Vec<String> {
        string_row([name, &group_digits(self.applied), &group_digits(self.broken)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(verdicts: &[(Verdict, char)]) -> Tally<char> {
        let mut tally = Tally::default();
        for &(verdict, call) in verdicts {
            tally.record(verdict, || call);
        }
        tally
    }

    #[test]
    fn keeps_the_first_failure_across_a_merge() {
        let mut total = tally(&[(Verdict::DoesNotApply, 'a'), (Verdict::Holds, 'b')]);
        total.merge(tally(&[(Verdict::Broken, 'c'), (Verdict::Broken, 'd')]));
        total.merge(tally(&[(Verdict::Broken, 'e')]));
        assert_eq!((total.applied, total.broken, total.counterexample), (4, 3, Some('c')));
    }
}
