//! Putting a call under another reading.

use super::case::Case;
use followspec_spec::{Entity, Erratum, Reading};

/// What the user's flags make of the reading that a file has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ReadingChoice {
    pub instead: Option<Reading>,
    pub with: Reading,
    pub without: Reading,
}

impl ReadingChoice {
    /// An erratum of which both sides are asked for.
    pub fn on_both_sides(self) -> Option<Erratum> {
        self.with.errata().find(|&erratum| self.without.has(erratum))
    }

    /// The choice, unless the flags ask for both sides of an erratum.
    pub fn checked(self) -> Result<ReadingChoice, String> {
        match self.on_both_sides() {
            Some(erratum) => Err(format!("{erratum} is given to both --with and --without")),
            None => Ok(self),
        }
    }

    /// The reading of a scenario that has this choice in its file, under the user's flags.
    ///
    /// A scenario asks what happens in the game, so it starts from the observed reading. But a `with`
    /// could add nothing to that, and so starts from the documented one.
    pub fn of_scenario(self, flags: ReadingChoice) -> Reading {
        let adds = self.with != Reading::DOCUMENTED || flags.with != Reading::DOCUMENTED;
        flags.apply(self.apply(if adds { Reading::DOCUMENTED } else { Reading::OBSERVED }))
    }

    pub fn apply(self, own: Reading) -> Reading {
        let mut reading = self.instead.unwrap_or(own);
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
pub fn toggled(reading: Reading, erratum: Erratum) -> Reading {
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
    pub fn settle(self, entity: &mut Entity, reading: Reading) {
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
        followjump.settle(&mut case.before, reading);
        case
    }
}
