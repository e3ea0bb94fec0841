//! Putting a call under another reading.

use super::case::Case;
use followspec_spec::{Entity, Erratum, Reading};

/// What the user's flags make of the reading that a file has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ReadingOverride {
    pub base: Option<Reading>,
    pub with: Reading,
    pub without: Reading,
}

impl ReadingOverride {
    /// An erratum of which both sides are asked for.
    pub fn conflict(self) -> Option<Erratum> {
        self.with.errata().find(|&erratum| self.without.has(erratum))
    }

    /// The choice, unless the flags ask for both sides of an erratum.
    pub fn validate(self) -> Result<ReadingOverride, String> {
        match self.conflict() {
            Some(erratum) => Err(format!("{erratum} is given to both --with and --without")),
            None => Ok(self),
        }
    }

    /// The reading of a scenario that has this choice in its file, under the user's flags.
    ///
    /// A scenario asks what happens in the game, so it starts from the observed reading. But a `with`
    /// could add nothing to that, and so starts from the documented one.
    pub fn resolve_for_scenario(self, flags: ReadingOverride) -> Reading {
        let adds = self.with != Reading::DOCUMENTED || flags.with != Reading::DOCUMENTED;
        flags.apply(self.apply(if adds { Reading::DOCUMENTED } else { Reading::OBSERVED }))
    }

    pub fn apply(self, own: Reading) -> Reading {
        let mut reading = self.base.unwrap_or(own);
        for erratum in self.with.errata() {
            reading = reading.with(erratum);
        }
        for erratum in self.without.errata() {
            reading = reading.without(erratum);
        }
        reading
    }
}

/// The reading with the other side of one erratum.
pub fn toggle_erratum(reading: Reading, erratum: Erratum) -> Reading {
    if reading.has(erratum) { reading.without(erratum) } else { reading.with(erratum) }
}

/// Whether a file gives `followjump`. It is the one field whose default depends on the reading, and
/// all that follows from that is settled here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Followjump {
    Given,
    LeftOut,
}

impl Followjump {
    /// How it stands in the record that followspec writes of the case, which leaves defaults out.
    pub fn as_written(case: &Case) -> Followjump {
        let is_default = case.before.followjump == Entity::new(case.reading).followjump;
        if is_default { Followjump::LeftOut } else { Followjump::Given }
    }

    /// Gives the entity the reading's default, if the file left the value out.
    pub fn apply_default(self, entity: &mut Entity, reading: Reading) {
        if self == Followjump::LeftOut {
            entity.followjump = Entity::new(reading).followjump;
        }
    }

    /// The errata that bear on the value, although the model never consults them inside a call.
    pub fn errata(self) -> Reading {
        match self {
            Followjump::Given => Reading::DOCUMENTED,
            Followjump::LeftOut => Reading::DOCUMENTED.with(Erratum::FollowjumpDefault),
        }
    }
}

impl Case {
    /// The same record, read under another reading.
    pub fn under(&self, reading: Reading, followjump: Followjump) -> Case {
        let mut case = Case { reading, ..*self };
        followjump.apply_default(&mut case.before, reading);
        case
    }
}
