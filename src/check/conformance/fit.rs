//! Which readings explain every record so far.
//!
//! A call comes across few errata, and one run of the model speaks for every reading that agrees on
//! those. So a record costs a few runs, and not one for each reading.

use super::readings::Readings;
use super::standard::{CompareOptions, MatchResult};
use followspec_calls::Outcome;
use followspec_calls::record::Record;
use followspec_spec::{Erratum, Observer, Reading, Rule, Rules};

/// The side of an erratum that some records take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ErratumSide {
    Documented,
    Observed,
    /// No record tells the two apart.
    Either,
    /// Some records take one side, and some the other.
    Both,
}

impl ErratumSide {
    pub fn is_decided(self) -> bool {
        matches!(self, ErratumSide::Documented | ErratumSide::Observed)
    }

    /// The side that all of the readings take.
    fn of(readings: &Readings, erratum: Erratum) -> ErratumSide {
        let any_agrees_with = |reading: Reading| readings.any_agrees(reading, erratum);
        match (any_agrees_with(Reading::DOCUMENTED), any_agrees_with(Reading::OBSERVED)) {
            (true, false) => ErratumSide::Documented,
            (false, true) => ErratumSide::Observed,
            _ => ErratumSide::Either,
        }
    }
}

pub struct ReadingFit {
    surviving: Readings,
    /// Records that none of the surviving readings explained.
    pub unexplained: u64,
    /// The errata on which such a record takes the other side than those before it.
    disputed: Reading,
}

impl Default for ReadingFit {
    fn default() -> ReadingFit {
        ReadingFit { surviving: Readings::ALL, unexplained: 0, disputed: Reading::default() }
    }
}

impl ReadingFit {
    pub fn add(&mut self, record: &Record, standard: &CompareOptions) {
        let survivors = explaining(self.surviving, record, standard);
        if !survivors.is_empty() {
            self.surviving = survivors;
            return;
        }
        self.unexplained += 1;
        if self.undecided().count() == Erratum::ALL.len() {
            return; // There is no verdict left for the record to dispute.
        }
        let mut untried = Readings::ALL;
        untried.remove(&self.surviving);
        let others = explaining(untried, record, standard);
        if others.is_empty() {
            return;
        }
        for &erratum in Erratum::ALL {
            let so_far = ErratumSide::of(&self.surviving, erratum);
            let now = ErratumSide::of(&others, erratum);
            if so_far.is_decided() && now.is_decided() && now != so_far {
                self.disputed = self.disputed.with(erratum);
            }
        }
    }

    /// The reading under which nothing mismatches that is the fewest changes from the one in use.
    pub fn nearest_reading(&self, in_use: Reading) -> Option<Reading> {
        if self.unexplained > 0 {
            return None;
        }
        self.surviving.iter().min_by_key(|reading| {
            let differs = |erratum: &&Erratum| reading.has(**erratum) != in_use.has(**erratum);
            Erratum::ALL.iter().filter(differs).count()
        })
    }

    pub fn side(&self, erratum: Erratum) -> ErratumSide {
        if self.disputed.has(erratum) {
            ErratumSide::Both
        } else {
            ErratumSide::of(&self.surviving, erratum)
        }
    }

    pub fn undecided(&self) -> impl Iterator<Item = Erratum> {
        Erratum::ALL.iter().copied().filter(|&erratum| !self.side(erratum).is_decided())
    }
}

/// Those of the readings under which the record does not mismatch.
fn explaining(among: Readings, record: &Record, standard: &CompareOptions) -> Readings {
    let mut record = record.clone();
    let mut untried = among;
    let mut explaining = Readings::NONE;
    while let Some(reading) = untried.first() {
        record.set_reading(reading);
        let mut watcher =
            ErrataWatcher { rules: Rules::default(), consulted: record.followjump.errata() };
        let (after, effects) = record.case.run_observed(&mut watcher);

        let mut alike = untried;
        for erratum in watcher.consulted.errata() {
            alike.keep_agreeing(reading, erratum);
        }
        untried.remove(&alike);
        let expected = Outcome { after, effects, rules: watcher.rules };
        if !matches!(standard.compare(&record, &expected), MatchResult::Mismatch(_)) {
            explaining.add(&alike);
        }
    }
    explaining
}

struct ErrataWatcher {
    rules: Rules,
    consulted: Reading,
}

impl Observer for ErrataWatcher {
    fn fired(&mut self, rule: Rule) {
        self.rules.fired(rule);
    }

    fn consulted(&mut self, erratum: Erratum) {
        self.consulted = self.consulted.with(erratum);
    }
}
