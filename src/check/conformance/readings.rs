//! A set of readings. There are only 4,096 of them, so it has a bit for each.

use std::sync::LazyLock;

use followspec_spec::{Erratum, Reading};

const READINGS: usize = 1 << Erratum::ALL.len();
const WORDS: usize = READINGS / 64;

/// Bit n stands for the reading that has the errata of n's binary digits.
#[derive(Clone, Copy)]
pub struct Readings([u64; WORDS]);

/// For each erratum, the readings that have it.
static HAVING: LazyLock<Vec<Readings>> = LazyLock::new(|| {
    let mut having = vec![Readings::NONE; Erratum::ALL.len()];
    for number in 0..READINGS {
        for erratum in numbered(number).errata() {
            having[erratum as usize].0[number / 64] |= 1 << (number % 64);
        }
    }
    having
});

fn numbered(number: usize) -> Reading {
    let is_in = |erratum: &Erratum| number & (1 << *erratum as usize) != 0;
    Erratum::ALL.iter().copied().filter(is_in).collect()
}

/// The words of the set of all that take the same side of the erratum as the reading.
fn agreeing(reading: Reading, erratum: Erratum) -> impl Iterator<Item = u64> {
    let is_observed = reading.has(erratum);
    HAVING[erratum as usize].0.iter().map(move |&having| if is_observed { having } else { !having })
}

impl Readings {
    pub const NONE: Readings = Readings([0; WORDS]);
    pub const ALL: Readings = Readings([u64::MAX; WORDS]);

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn first(&self) -> Option<Reading> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(numbered(index * 64 + self.0[index].trailing_zeros() as usize))
    }

    pub fn iter(&self) -> impl Iterator<Item = Reading> {
        (0..READINGS).filter(|number| self.0[number / 64] & (1 << (number % 64)) != 0).map(numbered)
    }

    pub fn add(&mut self, others: &Readings) {
        for (word, other) in self.0.iter_mut().zip(&others.0) {
            *word |= other;
        }
    }

    pub fn remove(&mut self, others: &Readings) {
        for (word, other) in self.0.iter_mut().zip(&others.0) {
            *word &= !other;
        }
    }

    /// Whether any takes the same side of the erratum as the given reading.
    pub fn any_agrees(&self, reading: Reading, erratum: Erratum) -> bool {
        self.0.iter().zip(agreeing(reading, erratum)).any(|(word, agreeing)| word & agreeing != 0)
    }

    /// Keeps only those that take the same side of the erratum as the given reading.
    pub fn keep_agreeing(&mut self, reading: Reading, erratum: Erratum) {
        for (word, agreeing) in self.0.iter_mut().zip(agreeing(reading, erratum)) {
            *word &= agreeing;
        }
    }
}
