//! Which side of each erratum a call takes.

use crate::Erratum;

/// A set of errata. A call takes the observed side of those in the set, and the page's side of
/// the others.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Reading(u32);

impl Reading {
    /// No erratum: the public page, taken at its word. This is the default.
    pub const DOCUMENTED: Reading = Reading(0);

    /// Every erratum: the answers of one build of the game.
    pub const OBSERVED: Reading = Reading((1 << Erratum::ALL.len()) - 1);

    /// Whether the erratum is in the set.
    pub const fn has(self, erratum: Erratum) -> bool {
        self.0 & (1 << erratum as u32) != 0
    }

    /// This reading, with the observed side of the erratum.
    #[must_use]
    pub const fn with(self, erratum: Erratum) -> Reading {
        Reading(self.0 | (1 << erratum as u32))
    }

    /// This reading, with the page's side of the erratum.
    #[must_use]
    pub const fn without(self, erratum: Erratum) -> Reading {
        Reading(self.0 & !(1 << erratum as u32))
    }

    /// The errata in the set, in the order of [`Erratum::ALL`].
    pub fn errata(self) -> impl Iterator<Item = Erratum> {
        Erratum::ALL.iter().copied().filter(move |&erratum| self.has(erratum))
    }
}

impl FromIterator<Erratum> for Reading {
    fn from_iter<I: IntoIterator<Item = Erratum>>(errata: I) -> Self {
        errata.into_iter().fold(Reading::DOCUMENTED, Reading::with)
    }
}

impl std::fmt::Debug for Reading {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_set().entries(self.errata().map(Erratum::id)).finish()
    }
}
