//! What a run of records shows, in constant memory.

use std::collections::BTreeMap;

use super::fit::Fit;
use super::standard::{Judgement, Standard};
use crate::call::{Outcome, Output, Outputs};
use crate::record::Record;
use crate::spec::{Reading, Rule};

/// How many mismatches are kept to be shown.
const KEPT: usize = 5;

pub struct Tally {
    pub standard: Standard,
    pub records: u64,
    pub mismatches: u64,
    pub borderline: u64,
    pub allowed: u64,
    by_rule: [RuleTally; Rule::ALL.len()],
    pub by_field: BTreeMap<Output, u64>,
    pub first: Vec<Mismatch>,
    /// Some mismatch had vectors of one decimal.
    pub is_coarse: bool,
    /// The reading of the first record, and whether another record had a different one.
    pub reading: Reading,
    pub readings_vary: bool,
    pub fit: Fit,
}

/// The records in which a rule fired, and the mismatches among them.
#[derive(Clone, Copy, Default)]
pub struct RuleTally {
    pub fired: u64,
    pub mismatches: u64,
}

#[derive(Clone)]
pub struct Mismatch {
    /// The line of the record, or the number of the case.
    pub place: u64,
    pub record: Record,
    pub expected: Outcome,
    pub outputs: Outputs,
}

impl Tally {
    pub fn new(standard: Standard) -> Tally {
        Tally {
            standard,
            records: 0,
            mismatches: 0,
            borderline: 0,
            allowed: 0,
            by_rule: [RuleTally::default(); _],
            by_field: BTreeMap::new(),
            first: Vec::new(),
            is_coarse: false,
            reading: Reading::DOCUMENTED,
            readings_vary: false,
            fit: Fit::default(),
        }
    }

    pub fn add(&mut self, place: u64, record: &Record, expected: &Outcome) {
        if self.records == 0 {
            self.reading = record.case.reading;
        }
        self.records += 1;
        self.readings_vary |= record.case.reading != self.reading;
        self.fit.add(record, &self.standard);

        let judgement = self.standard.judge(record, expected);
        for rule in expected.rules.iter() {
            self.by_rule[rule as usize].fired += 1;
        }
        match judgement {
            Judgement::Matches => {}
            Judgement::Allowed => self.allowed += 1,
            Judgement::Borderline => self.borderline += 1,
            Judgement::Mismatch(outputs) => {
                let record = record.clone();
                self.add_mismatch(Mismatch { place, record, expected: *expected, outputs });
            }
        }
    }

    fn add_mismatch(&mut self, mismatch: Mismatch) {
        self.mismatches += 1;
        self.is_coarse |= mismatch.record.is_coarse;
        for rule in mismatch.expected.rules.iter() {
            self.by_rule[rule as usize].mismatches += 1;
        }
        for output in mismatch.outputs.iter() {
            *self.by_field.entry(output).or_default() += 1;
        }
        if self.first.len() < KEPT {
            self.first.push(mismatch);
        }
    }

    pub fn of_rule(&self, rule: Rule) -> RuleTally {
        self.by_rule[rule as usize]
    }

    /// The rules that fired in some mismatch.
    pub fn mismatching_rules(&self) -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().copied().filter(|&rule| self.of_rule(rule).mismatches > 0)
    }
}
