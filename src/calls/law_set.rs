//! A set of laws.

use followspec_spec::Law;

const _: () = assert!(Law::ALL.len() <= 64, "LawSet needs more bits");

/// A bit set of laws. `enumset` would need a derive on `Law`, and the model has no such dependency.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LawSet(u64);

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
