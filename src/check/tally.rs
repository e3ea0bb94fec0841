//! The counters that the checks share.
//!
//! A law is a built-in property, so both are counted in a [`Tally`] and reported alike.
//! [`RuleCounts`] measures how much of the model some calls covered.

use followspec_common::text::group_digits;
use followspec_spec::{Rule, Rules, Verdict};

/// The results of checking one law or property on many calls. `C` identifies a failing call.
#[derive(Clone, Debug)]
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
}

/// For each rule, the number of calls in which it fired.
#[derive(Debug, PartialEq)]
pub struct RuleCounts([u64; Rule::ALL.len()]);

impl Default for RuleCounts {
    fn default() -> RuleCounts {
        RuleCounts([0; _])
    }
}

impl RuleCounts {
    /// Counts one call.
    pub fn record(&mut self, fired: Rules) {
        for (count, &rule) in self.0.iter_mut().zip(Rule::ALL) {
            *count += u64::from(fired.contains(rule));
        }
    }

    pub fn merge(&mut self, other: RuleCounts) {
        for (count, more) in self.0.iter_mut().zip(other.0) {
            *count += more;
        }
    }

    pub fn get(&self, rule: Rule) -> u64 {
        self.0[rule as usize]
    }

    /// The rules that fired in some call.
    pub fn fired(&self) -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().copied().filter(|&rule| self.get(rule) > 0)
    }
}

/// A row of a report's table.
pub(crate) fn count_row(name: &str, counts: &[u64]) -> Vec<String> {
    [name.to_owned()].into_iter().chain(counts.iter().copied().map(group_digits)).collect()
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
