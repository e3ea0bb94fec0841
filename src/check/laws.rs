//! Counts the laws, which are the built-in properties, over a log, a port's answers, a simulation or
//! a run of `verify`.

use followspec_calls::{LawResults, LawSet};
use followspec_common::json::OrderedMap;
use followspec_spec::{Law, Rule};

use crate::tally::{RuleCounts, Tally};

/// A tally for every law. `C` identifies a call: a line number in a log, say.
#[derive(Clone, Debug)]
pub struct LawTallies<C> {
    /// In the order of [`Law::ALL`].
    pub counts: [LawTally; Law::ALL.len()],
    /// The laws that `--allow` names.
    pub allowed_laws: LawSet,
    /// How many calls broke a law that was not excused.
    pub violations: u64,
    /// How many calls broke only excused laws.
    pub excused: u64,
    /// The first call to break each law, in the order of the calls.
    pub first_violations: Vec<Violation<C>>,
}

/// The counts for one law.
#[derive(Clone, Debug)]
pub struct LawTally {
    pub law: Law,
    /// The first failing call is in [`LawTallies::first_violations`].
    pub calls: Tally<()>,
    /// How many calls broke the law and were excused.
    pub excused: u64,
}

/// A call that was the first to break one or more laws.
#[derive(Clone, Debug)]
pub struct Violation<C> {
    pub laws: Vec<Law>,
    pub call: C,
}

impl<C> Default for LawTallies<C> {
    fn default() -> Self {
        LawTallies::new(LawSet::default())
    }
}

impl<C> LawTallies<C> {
    pub fn new(allowed_laws: LawSet) -> Self {
        let empty =
            |index: usize| LawTally { law: Law::ALL[index], calls: Tally::default(), excused: 0 };
        LawTallies {
            counts: std::array::from_fn(empty),
            allowed_laws,
            violations: 0,
            excused: 0,
            first_violations: Vec::new(),
        }
    }

    /// Counts one call. `call` is evaluated only if it is the first to break some law.
    #[inline]
    pub fn record(&mut self, results: LawResults, call: impl FnOnce() -> C) {
        if !results.broken.is_empty() || !results.excused.is_empty() {
            return self.record_failure(results, call);
        }
        // This runs on every call of a simulation and of `verify`, so it is kept branch-free.
        for (tally, &law) in self.counts.iter_mut().zip(Law::ALL) {
            tally.calls.applied += u64::from(results.applied.contains(law));
        }
    }

    /// Counts a call that broke some law, whether or not that was excused.
    #[cold]
    fn record_failure(&mut self, results: LawResults, call: impl FnOnce() -> C) {
        if results.broken.is_empty() {
            self.excused += 1;
        } else {
            self.violations += 1;
            self.keep_if_first(results.broken.iter(), call);
        }
        for LawTally { law, calls, excused } in &mut self.counts {
            calls.record(results.verdict(*law), || ());
            *excused += u64::from(results.excused.contains(*law));
        }
    }

    /// Adds the tallies of later calls.
    pub fn merge(&mut self, later: LawTallies<C>) {
        self.violations += later.violations;
        self.excused += later.excused;
        for Violation { laws, call } in later.first_violations {
            self.keep_if_first(laws.into_iter(), || call);
        }
        for (tally, later) in self.counts.iter_mut().zip(later.counts) {
            tally.calls.merge(later.calls);
            tally.excused += later.excused;
        }
    }

    /// Keeps the call if it breaks a law that no call counted so far has broken.
    fn keep_if_first(&mut self, broken: impl Iterator<Item = Law>, call: impl FnOnce() -> C) {
        let laws: Vec<Law> = broken.filter(|&law| self.get(law).calls.broken == 0).collect();
        if !laws.is_empty() {
            self.first_violations.push(Violation { laws, call: call() });
        }
    }

    pub fn get(&self, law: Law) -> &LawTally {
        &self.counts[law as usize]
    }

    /// The first call that broke the law.
    pub fn counterexample(&self, law: Law) -> Option<&C> {
        Some(&self.first_violations.iter().find(|first| first.laws.contains(&law))?.call)
    }

    /// The laws that applied to some call.
    pub fn applied(&self) -> impl Iterator<Item = &LawTally> {
        self.counts.iter().filter(|tally| tally.calls.applied > 0)
    }

    /// The laws that some call broke.
    pub fn broken(&self) -> impl Iterator<Item = &LawTally> {
        self.counts.iter().filter(|tally| tally.calls.broken > 0)
    }

    /// Whether any law that `--allow` does not name has applied.
    pub fn any_applied(&self) -> bool {
        self.applied().any(|tally| !self.allowed_laws.contains(tally.law))
    }

    /// The JSON key `laws`: how often each law applied.
    pub fn applied_by_id(&self) -> OrderedMap<&'static str, u64> {
        self.counts.iter().map(|tally| (tally.law.id(), tally.calls.applied)).collect()
    }

    /// The JSON key `by_law`: how often each broken law was broken.
    pub fn broken_by_id(&self) -> OrderedMap<&'static str, u64> {
        self.broken().map(|tally| (tally.law.id(), tally.calls.broken)).collect()
    }
}

/// The ids of the rules that never fired, and of the laws that never applied.
pub fn unexercised<C>(rules: &RuleCounts, laws: &LawTallies<C>) -> Vec<&'static str> {
    let rules = Rule::ALL.iter().filter(|&&rule| rules.get(rule) == 0);
    let laws = laws.counts.iter().filter(|tally| tally.calls.applied == 0);
    rules.map(|rule| rule.id()).chain(laws.map(|tally| tally.law.id())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: Law = Law::FrameParity;
    const SECOND: Law = Law::JumpLaunches;

    fn results(broken: &[Law], excused: &[Law]) -> LawResults {
        let set = |laws: &[Law]| laws.iter().copied().collect();
        let (applied, held) = (set(&[FIRST, SECOND]), LawSet::EMPTY);
        LawResults { applied, held, broken: set(broken), excused: set(excused) }
    }

    #[test]
    fn keeps_only_calls_that_are_the_first_to_break_a_law() {
        let mut tallies = LawTallies::new(LawSet::default());
        tallies.record(results(&[SECOND], &[]), || 'a');
        tallies.record(results(&[SECOND], &[]), || 'b');
        tallies.record(results(&[FIRST, SECOND], &[]), || 'c');

        let firsts = tallies.first_violations.iter().map(|first| (first.call, &first.laws[..]));
        assert_eq!(firsts.collect::<Vec<_>>(), [('a', &[SECOND][..]), ('c', &[FIRST][..])]);
        assert_eq!(tallies.counterexample(FIRST), Some(&'c'));
        assert_eq!((tallies.violations, tallies.get(SECOND).calls.broken), (3, 3));
    }

    #[test]
    fn a_merge_keeps_the_earlier_violation_of_each_law() {
        let (mut total, mut later) = (LawTallies::default(), LawTallies::default());
        total.record(results(&[SECOND], &[]), || 'a');
        later.record(results(&[SECOND], &[]), || 'b');
        later.record(results(&[FIRST], &[]), || 'c');
        total.merge(later);

        let firsts: String = total.first_violations.iter().map(|first| first.call).collect();
        assert_eq!((&*firsts, total.violations, total.get(SECOND).calls.broken), ("ac", 3, 2));
    }

    #[test]
    fn a_call_is_excused_only_if_it_breaks_nothing_else() {
        let mut tallies = LawTallies::new([FIRST].into_iter().collect());
        tallies.record(results(&[], &[FIRST]), || ());
        tallies.record(results(&[SECOND], &[FIRST]), || ());

        assert_eq!((tallies.violations, tallies.excused), (1, 1));
        assert_eq!((tallies.get(FIRST).calls.broken, tallies.get(FIRST).excused), (0, 2));
    }
}
