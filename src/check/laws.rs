//! Evaluates and counts the laws: the built-in properties that the model's catalogue defines.
//!
//! [`LawResults`] is the result for one call, and [`LawTallies`] adds those up over a log, a port's
//! answers or a simulation.

use followspec_calls::{Case, Outcome};
use followspec_common::json::OrderedMap;
use followspec_spec::{Law, Verdict};

use crate::tally::Tally;

const _: () = assert!(Law::ALL.len() <= 64, "LawSet needs more bits");

/// A bit set of laws. `enumset` would need a derive on `Law`, and the model has no such dependency.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LawSet(u64);

impl LawSet {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, law: Law) -> bool {
        self.0 & (1 << law as u32) != 0
    }

    pub fn insert(&mut self, law: Law) {
        self.0 |= 1 << law as u32;
    }

    /// In the order of [`Law::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Law> {
        Law::ALL.iter().copied().filter(move |&law| self.contains(law))
    }
}

impl FromIterator<Law> for LawSet {
    fn from_iter<I: IntoIterator<Item = Law>>(laws: I) -> LawSet {
        let mut set = LawSet::default();
        for law in laws {
            set.insert(law);
        }
        set
    }
}

/// The result of every law on one call.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LawResults {
    /// The laws whose precondition the call meets. The other two sets are subsets of this.
    pub applied: LawSet,
    /// Broken, and not excused by `--allow`.
    pub broken: LawSet,
    /// Broken, but excused by `--allow`.
    pub excused: LawSet,
}

impl LawResults {
    /// Evaluates the laws exactly: with no tolerance, and with none excused.
    pub fn evaluate(outcome: &Outcome, case: &Case) -> LawResults {
        let mut results = LawResults::default();
        for (law, verdict) in case.law_verdicts(outcome) {
            if verdict != Verdict::DoesNotApply {
                results.applied.insert(law);
            }
            if verdict == Verdict::Broken {
                results.broken.insert(law);
            }
        }
        results
    }

    /// An excused law counts as holding.
    #[inline]
    fn verdict(&self, law: Law) -> Verdict {
        if self.broken.contains(law) {
            Verdict::Broken
        } else if self.applied.contains(law) {
            Verdict::Holds
        } else {
            Verdict::DoesNotApply
        }
    }
}

/// A tally for every law. `C` identifies a call: a line number in a log, say.
#[derive(Clone, Debug)]
pub struct LawTallies<C> {
    /// In the order of [`Law::ALL`].
    pub counts: Vec<LawTally>,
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
    /// Its counterexample is an index into [`LawTallies::first_violations`].
    pub calls: Tally<usize>,
    /// How many calls broke the law and were excused.
    pub excused: u64,
}

/// A call that was the first to break one or more laws.
#[derive(Clone, Debug)]
pub struct Violation<C> {
    pub laws: Vec<Law>,
    pub call: C,
}

impl<C> LawTallies<C> {
    pub fn new(allowed_laws: LawSet) -> Self {
        let empty = |&law: &Law| LawTally { law, calls: Tally::default(), excused: 0 };
        LawTallies {
            counts: Law::ALL.iter().map(empty).collect(),
            allowed_laws,
            violations: 0,
            excused: 0,
            first_violations: Vec::new(),
        }
    }

    /// Counts one call. `call` is evaluated only if it is the first to break some law.
    pub fn record(&mut self, results: LawResults, call: impl FnOnce() -> C) {
        let mut newly_broken = Vec::new();
        for LawTally { law, calls, excused } in &mut self.counts {
            calls.record(results.verdict(*law), || {
                newly_broken.push(*law);
                self.first_violations.len()
            });
            *excused += u64::from(results.excused.contains(*law));
        }
        if !newly_broken.is_empty() {
            self.first_violations.push(Violation { laws: newly_broken, call: call() });
        }
        if !results.broken.is_empty() {
            self.violations += 1;
        } else if !results.excused.is_empty() {
            self.excused += 1;
        }
    }

    pub fn get(&self, law: Law) -> &LawTally {
        &self.counts[law as usize]
    }

    /// The first call that broke the law.
    pub fn counterexample(&self, law: Law) -> Option<&C> {
        Some(&self.first_violations[self.get(law).calls.counterexample?].call)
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

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: Law = Law::FrameParity;
    const SECOND: Law = Law::JumpLaunches;

    fn results(broken: &[Law], excused: &[Law]) -> LawResults {
        let set = |laws: &[Law]| laws.iter().copied().collect();
        LawResults { applied: set(&[FIRST, SECOND]), broken: set(broken), excused: set(excused) }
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
    fn a_call_is_excused_only_if_it_breaks_nothing_else() {
        let mut tallies = LawTallies::new([FIRST].into_iter().collect());
        tallies.record(results(&[], &[FIRST]), || ());
        tallies.record(results(&[SECOND], &[FIRST]), || ());

        assert_eq!((tallies.violations, tallies.excused), (1, 1));
        assert_eq!((tallies.get(FIRST).calls.broken, tallies.get(FIRST).excused), (0, 2));
    }
}
