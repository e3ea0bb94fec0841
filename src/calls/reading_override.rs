//! Changes the reading (the set of errata) under which a call is run, as `--reading`, `--with` and
//! `--without` ask, and keeps the one default that depends on the reading in step.

use super::case::Case;
use followspec_common::document::Frontend;
use followspec_spec::{Entity, Erratum, Reading};

/// A change to a reading: replace it with `base`, add the errata in `with`, and remove those in
/// `without`. It comes from command-line flags or from a scenario's keys.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ReadingOverride {
    pub base: Option<Reading>,
    pub with: Reading,
    pub without: Reading,
}

impl ReadingOverride {
    /// An erratum that is in both `with` and `without`.
    pub fn conflict(self) -> Option<Erratum> {
        self.with.errata().find(|&erratum| self.without.has(erratum))
    }

    /// Fails if there is a [conflict](Self::conflict).
    pub fn validate(self, frontend: Frontend) -> Result<ReadingOverride, String> {
        let [with, without] = ["with", "without"].map(|flag| frontend.option(flag));
        match self.conflict() {
            Some(erratum) => Err(format!("{erratum} is given to both {with} and {without}")),
            None => Ok(self),
        }
    }

    /// The reading of a scenario that has this override in its file. `flags` is applied after it.
    ///
    /// A scenario asks what happens in the game, so it starts from the observed reading. But a
    /// `with` could add nothing to that, and so starts from the documented one.
    pub fn resolve_for_scenario(self, flags: ReadingOverride) -> Reading {
        let has_with = self.with != Reading::DOCUMENTED || flags.with != Reading::DOCUMENTED;
        flags.apply(self.apply(if has_with { Reading::DOCUMENTED } else { Reading::OBSERVED }))
    }

    pub fn apply(self, original: Reading) -> Reading {
        let added = self.with.errata().fold(self.base.unwrap_or(original), Reading::with);
        self.without.errata().fold(added, Reading::without)
    }
}

/// Adds the erratum to the reading if it is absent, and otherwise removes it.
pub fn toggle_erratum(reading: Reading, erratum: Erratum) -> Reading {
    if reading.has(erratum) { reading.without(erratum) } else { reading.with(erratum) }
}

/// Whether a file gives `followjump` explicitly. It is the only field whose default depends on the
/// reading, so an omitted value must change when the reading does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Followjump {
    Explicit,
    Omitted,
}

impl Followjump {
    /// Whether it appears in followspec's own record of the case, which omits defaults.
    pub fn as_written(case: &Case) -> Followjump {
        let is_default = case.before.followjump == Entity::new(case.reading).followjump;
        if is_default { Followjump::Omitted } else { Followjump::Explicit }
    }

    /// Gives the entity the reading's default, if the file left the value out.
    pub fn apply_default(self, entity: &mut Entity, reading: Reading) {
        if self == Followjump::Omitted {
            entity.followjump = Entity::new(reading).followjump;
        }
    }

    /// The errata that affect the value, although the model never consults them inside a call.
    pub fn errata(self) -> Reading {
        match self {
            Followjump::Explicit => Reading::DOCUMENTED,
            Followjump::Omitted => Reading::DOCUMENTED.with(Erratum::FollowjumpDefault),
        }
    }
}

impl Case {
    /// The case that the same record would give under another reading.
    pub fn with_reading(&self, reading: Reading, followjump: Followjump) -> Case {
        let mut case = Case { reading, ..*self };
        followjump.apply_default(&mut case.before, reading);
        case
    }
}
