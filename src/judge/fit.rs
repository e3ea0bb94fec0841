//! Which readings explain every record so far.
//!
//! There are only 4,096 readings, so the set of those that survive is kept whole, as bits. A call
//! comes across few errata, and one run of the model speaks for every reading that agrees on those.

use std::sync::LazyLock;

use super::{Judgement, Standard};
use crate::call::Outcome;
use crate::record::Record;
use crate::spec::{Erratum, Observer, Reading, Rule, Rules};

const READINGS: usize = 1 << Erratum::ALL.len();

/// Bit n stands for the reading that has the errata of n's binary digits.
type Set = [u64; READINGS / 64];

/// For each erratum, the readings that have it.
static HAVING: LazyLock<Vec<Set>> = LazyLock::new(|| {
    let word = |erratum: usize, word: usize| {
        (0..64).map(|bit| (((word * 64 + bit) >> erratum) as u64 & 1) << bit).sum()
    };
    (0..Erratum::ALL.len()).map(|it| std::array::from_fn(|index| word(it, index))).collect()
});

fn reading(number: usize) -> Reading {
    Erratum::ALL.iter().copied().filter(|&it| (number >> it as usize) & 1 == 1).collect()
}

fn first(set: &Set) -> Option<usize> {
    let index = set.iter().position(|&word| word != 0)?;
    Some(index * 64 + set[index].trailing_zeros() as usize)
}

pub struct Fit {
    surviving: Set,
    /// Records that none of the surviving readings explained.
    pub unexplained: u64,
    /// The errata on which such a record takes the other side than those before it.
    disputed: Reading,
}

impl Default for Fit {
    fn default() -> Fit {
        Fit { surviving: [u64::MAX; _], unexplained: 0, disputed: Reading::default() }
    }
}

#[derive(Default)]
struct Watcher {
    rules: Rules,
    consulted: Reading,
}

impl Observer for Watcher {
    fn fired(&mut self, rule: Rule) {
        self.rules.fired(rule);
    }

    fn consulted(&mut self, erratum: Erratum) {
        self.consulted = self.consulted.with(erratum);
    }
}

/// Those of the readings under which the record does not mismatch.
fn explaining(among: Set, record: &Record, standard: &Standard) -> Set {
    let mut record = record.clone();
    let (mut untried, mut explaining): (Set, Set) = (among, [0; _]);
    while let Some(number) = first(&untried) {
        record.set_reading(reading(number));
        let mut watcher = Watcher::default();
        let (after, effects) = record.case.observe(&mut watcher);
        if record.omits_followjump {
            watcher.consulted(Erratum::FollowjumpDefault);
        }

        let mut alike = untried;
        for erratum in watcher.consulted.errata() {
            let flip = if record.case.reading.has(erratum) { 0 } else { u64::MAX };
            let having = &HAVING[erratum as usize];
            alike.iter_mut().zip(having).for_each(|(word, having)| *word &= having ^ flip);
        }
        untried.iter_mut().zip(alike).for_each(|(word, alike)| *word &= !alike);
        let expected = Outcome { after, effects, rules: watcher.rules };
        if !matches!(standard.judge(&record, &expected), Judgement::Mismatch(_)) {
            explaining.iter_mut().zip(alike).for_each(|(word, alike)| *word |= alike);
        }
    }
    explaining
}

/// The side of the erratum that all of the readings take, if there are any and they agree.
fn side(readings: &Set, erratum: Erratum) -> Option<bool> {
    let words = || readings.iter().zip(&HAVING[erratum as usize]);
    let has = words().any(|(word, having)| word & having != 0);
    (has != words().any(|(word, having)| word & !having != 0)).then_some(has)
}

impl Fit {
    pub fn add(&mut self, record: &Record, standard: &Standard) {
        let survivors = explaining(self.surviving, record, standard);
        if first(&survivors).is_some() {
            self.surviving = survivors;
            return;
        }
        self.unexplained += 1;
        if self.undecided().count() == Erratum::ALL.len() {
            return; // There is no verdict left for the record to dispute.
        }
        let others = explaining([u64::MAX; _], record, standard);
        for &erratum in Erratum::ALL {
            if side(&others, erratum).is_some_and(|it| Some(!it) == side(&self.surviving, erratum))
            {
                self.disputed = self.disputed.with(erratum);
            }
        }
    }

    fn survivors(&self) -> impl Iterator<Item = Reading> {
        (0..READINGS).filter(|it| (self.surviving[it / 64] >> (it % 64)) & 1 == 1).map(reading)
    }

    /// The reading under which nothing mismatches that is the fewest changes from the one in use.
    pub fn nearest(&self, in_use: Reading) -> Option<Reading> {
        let changes =
            |it: &Reading| Erratum::ALL.iter().filter(|&&e| it.has(e) != in_use.has(e)).count();
        self.survivors().min_by_key(changes).filter(|_| self.unexplained == 0)
    }

    /// Whether the records take the observed side of the erratum. `None` if they could go either way.
    pub fn side(&self, erratum: Erratum) -> Option<bool> {
        side(&self.surviving, erratum).filter(|_| !self.is_disputed(erratum))
    }

    /// Whether some records take one side, and some the other.
    pub fn is_disputed(&self, erratum: Erratum) -> bool {
        self.disputed.has(erratum)
    }

    pub fn undecided(&self) -> impl Iterator<Item = Erratum> {
        Erratum::ALL.iter().copied().filter(|&erratum| self.side(erratum).is_none())
    }
}
