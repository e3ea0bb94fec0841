//! Finds the readings (the choices of a side for every erratum) that explain every record so far.
//!
//! This is candidate elimination: each record removes the readings under which it mismatches. A call
//! consults few errata, and one run of the model decides for every reading that agrees on those. So
//! a record costs a few runs, and not one for each reading.

use std::array;
use std::sync::LazyLock;

use followspec_calls::Trace;
use followspec_calls::record::Record;
use followspec_spec::{Erratum, Reading};

use super::compare::{CompareOptions, MatchResult};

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
    fn is_decided(self) -> bool {
        matches!(self, ErratumSide::Documented | ErratumSide::Observed)
    }

    /// The side that all of the readings take.
    fn of(readings: &ReadingSet, erratum: Erratum) -> ErratumSide {
        let any_agrees_with = |reading: Reading| !readings.agreeing(reading, erratum).is_empty();
        match (any_agrees_with(Reading::DOCUMENTED), any_agrees_with(Reading::OBSERVED)) {
            (true, false) => ErratumSide::Documented,
            (false, true) => ErratumSide::Observed,
            _ => ErratumSide::Either,
        }
    }
}

/// What the records so far say about the errata.
pub struct ReadingFit {
    /// The readings that explain every record, but for the unexplained ones.
    candidates: ReadingSet,
    /// Records that none of the candidates explained.
    pub unexplained: u64,
    /// The errata on which an unexplained record contradicts the records before it.
    disputed: Reading,
}

impl Default for ReadingFit {
    fn default() -> ReadingFit {
        ReadingFit { candidates: ReadingSet::ALL, unexplained: 0, disputed: Reading::default() }
    }
}

impl ReadingFit {
    pub fn add(&mut self, record: &Record, options: &CompareOptions) {
        let remaining = matching_readings(self.candidates, record, options);
        if !remaining.is_empty() {
            self.candidates = remaining;
            return;
        }
        self.unexplained += 1;
        if self.undecided().count() == Erratum::ALL.len() {
            return; // No erratum is decided, so the record can contradict none.
        }
        let others =
            matching_readings(ReadingSet::ALL.difference(&self.candidates), record, options);
        if others.is_empty() {
            return;
        }
        for &erratum in Erratum::ALL {
            let so_far = ErratumSide::of(&self.candidates, erratum);
            let now = ErratumSide::of(&others, erratum);
            if so_far.is_decided() && now.is_decided() && now != so_far {
                self.disputed = self.disputed.with(erratum);
            }
        }
    }

    /// Of the readings that explain every record, the one that differs from `in_use` in the fewest
    /// errata.
    pub fn nearest_reading(&self, in_use: Reading) -> Option<Reading> {
        if self.unexplained > 0 {
            return None;
        }
        self.candidates.iter().min_by_key(|reading| {
            let differs = |erratum: &&Erratum| reading.has(**erratum) != in_use.has(**erratum);
            Erratum::ALL.iter().filter(differs).count()
        })
    }

    pub fn side(&self, erratum: Erratum) -> ErratumSide {
        if self.disputed.has(erratum) {
            ErratumSide::Both
        } else {
            ErratumSide::of(&self.candidates, erratum)
        }
    }

    pub fn undecided(&self) -> impl Iterator<Item = Erratum> {
        Erratum::ALL.iter().copied().filter(|&erratum| !self.side(erratum).is_decided())
    }
}

/// The subset of the readings under which the record does not mismatch.
fn matching_readings(among: ReadingSet, record: &Record, options: &CompareOptions) -> ReadingSet {
    let mut record = record.clone();
    let (mut untried, mut matching) = (among, among);
    while let Some(reading) = untried.first() {
        record.set_reading(reading);
        let trace = Trace::new(&record.case);
        let mut equivalent = untried;
        for erratum in trace.consulted_errata().errata().chain(record.followjump.errata().errata())
        {
            equivalent = equivalent.agreeing(reading, erratum);
        }
        untried = untried.difference(&equivalent);
        if let MatchResult::Mismatch(_) = options.compare(&record, &trace.outcome) {
            matching = matching.difference(&equivalent);
        }
    }
    matching
}

const READING_COUNT: usize = 1 << Erratum::ALL.len();
const WORD_COUNT: usize = READING_COUNT / 64;

/// A bit set of readings, of which there are only 4,096. Bit n stands for the reading whose errata
/// are the set bits of n.
#[derive(Clone, Copy)]
struct ReadingSet([u64; WORD_COUNT]);

/// For each erratum, the readings that have it.
static WITH_ERRATUM: LazyLock<Vec<ReadingSet>> = LazyLock::new(|| {
    let mut sets = vec![ReadingSet::NONE; Erratum::ALL.len()];
    for bit in 0..READING_COUNT {
        for erratum in reading_at(bit).errata() {
            sets[erratum as usize].0[bit / 64] |= 1 << (bit % 64);
        }
    }
    sets
});

fn reading_at(bit: usize) -> Reading {
    let is_in = |erratum: &Erratum| bit & (1 << *erratum as usize) != 0;
    Erratum::ALL.iter().copied().filter(is_in).collect()
}

impl ReadingSet {
    const NONE: ReadingSet = ReadingSet([0; WORD_COUNT]);
    const ALL: ReadingSet = ReadingSet([u64::MAX; WORD_COUNT]);

    fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    fn first(&self) -> Option<Reading> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(reading_at(index * 64 + self.0[index].trailing_zeros() as usize))
    }

    fn iter(&self) -> impl Iterator<Item = Reading> {
        (0..READING_COUNT).filter(|bit| self.0[bit / 64] & (1 << (bit % 64)) != 0).map(reading_at)
    }

    fn intersection(&self, other: &ReadingSet) -> ReadingSet {
        ReadingSet(array::from_fn(|index| self.0[index] & other.0[index]))
    }

    fn difference(&self, other: &ReadingSet) -> ReadingSet {
        ReadingSet(array::from_fn(|index| self.0[index] & !other.0[index]))
    }

    /// Those that take the same side of the erratum as the given reading.
    fn agreeing(&self, reading: Reading, erratum: Erratum) -> ReadingSet {
        let with = &WITH_ERRATUM[erratum as usize];
        if reading.has(erratum) { self.intersection(with) } else { self.difference(with) }
    }
}
