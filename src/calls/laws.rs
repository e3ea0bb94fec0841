//! The result of every law on one call, as sets of laws.

use followspec_spec::{Law, Transition, Verdict};
use seq_macro::seq;

use crate::{Case, Outcome};

const _: () = assert!(Law::ALL.len() <= 32, "LawSet needs more bits, and `evaluate` a longer loop");

/// A bit set of laws. `enumset` would need a derive on `Law`, and the model has no such dependency.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LawSet(u32);

impl LawSet {
    pub const EMPTY: LawSet = LawSet(0);

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, law: Law) -> bool {
        self.0 & (1 << law as u32) != 0
    }

    pub fn insert(&mut self, law: Law) {
        self.0 |= 1 << law as u32;
    }

    pub fn difference(self, other: LawSet) -> LawSet {
        LawSet(self.0 & !other.0)
    }

    /// In the order of [`Law::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Law> {
        Law::ALL.iter().copied().filter(move |&law| self.contains(law))
    }
}

impl FromIterator<Law> for LawSet {
    fn from_iter<I: IntoIterator<Item = Law>>(laws: I) -> LawSet {
        LawSet(laws.into_iter().fold(0, |bits, law| bits | (1 << law as u32)))
    }
}

/// The result of every law on one call.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LawResults {
    /// The laws whose precondition the call meets. The other sets are subsets of this.
    pub applied: LawSet,
    /// The laws that held, which the next call of the history needs to know.
    pub held: LawSet,
    /// Broken, and not excused by `--allow`.
    pub broken: LawSet,
    /// Broken, but excused by `--allow`.
    pub excused: LawSet,
}

impl LawResults {
    /// Evaluates the laws exactly: with no tolerance, and with none excused. `held` is that of the
    /// call before it in its history, or is empty.
    #[allow(clippy::get_first)]
    pub fn evaluate(outcome: &Outcome, case: &Case, held: LawSet) -> LawResults {
        let Case { call, reading, world, before } = case;
        let transition =
            Transition::new(*call, *reading, world, before, &outcome.after, outcome.effects);
        let (mut applied, mut broken) = (LawSet::EMPTY, LawSet::EMPTY);
        // The loop is unrolled, so that the `match` in `judge_after` is resolved when compiling.
        seq!(INDEX in 0..32 {
            if let Some(&law) = Law::ALL.get(INDEX) {
                let last = if held.contains(law) { Verdict::Holds } else { Verdict::DoesNotApply };
                let verdict = law.judge_after(last, &transition);
                if verdict != Verdict::DoesNotApply {
                    applied.insert(law);
                }
                if verdict == Verdict::Broken {
                    broken.insert(law);
                }
            }
        });
        LawResults { applied, held: applied.difference(broken), broken, excused: LawSet::EMPTY }
    }

    /// An excused law counts as holding.
    pub fn verdict(&self, law: Law) -> Verdict {
        if self.broken.contains(law) {
            Verdict::Broken
        } else if self.applied.contains(law) {
            Verdict::Holds
        } else {
            Verdict::DoesNotApply
        }
    }
}
