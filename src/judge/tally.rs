//! What a run of records shows, in constant memory.

use std::collections::BTreeMap;

use super::{Fit, Judgement, Standard};
use crate::call::{Outcome, Output, Outputs};
use crate::record::Record;
use crate::spec::fields::Identical;
use crate::spec::{Reading, Rule};

/// How many mismatches, and how many values of `followjump`, are kept to be shown.
const KEPT: usize = 5;

pub struct Tally {
    pub standard: Standard,
    pub records: u64,
    pub mismatches: u64,
    pub borderline: u64,
    pub allowed: u64,
    /// For each rule, the records in which it fired, and the mismatches among them.
    pub by_rule: [(u64, u64); Rule::ALL.len()],
    pub by_field: BTreeMap<Output, u64>,
    pub first: Vec<Mismatch>,
    /// Some mismatch had vectors of one decimal.
    pub is_coarse: bool,
    /// The reading of the first record, and whether another record had a different one.
    pub reading: Reading,
    pub readings_vary: bool,
    pub fit: Fit,
    /// The first values that records gave `followjump`, and whether there were others.
    pub followjumps: (Vec<f32>, bool),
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
            by_rule: [(0, 0); _],
            by_field: BTreeMap::new(),
            first: Vec::new(),
            is_coarse: false,
            reading: Reading::DOCUMENTED,
            readings_vary: false,
            fit: Fit::default(),
            followjumps: (Vec::new(), false),
        }
    }

    pub fn add(&mut self, place: u64, record: &Record, expected: &Outcome) {
        if self.records == 0 {
            self.reading = record.case.reading;
        }
        self.records += 1;
        self.readings_vary |= record.case.reading != self.reading;
        self.fit.add(record, &self.standard);
        self.note_followjump(record);

        let verdict = self.standard.judge(record, expected);
        for rule in expected.rules.iter() {
            let (fired, mismatched) = &mut self.by_rule[rule as usize];
            *fired += 1;
            *mismatched += u64::from(matches!(verdict, Judgement::Mismatch(_)));
        }
        match verdict {
            Judgement::Matches => {}
            Judgement::Allowed => self.allowed += 1,
            Judgement::Borderline => self.borderline += 1,
            Judgement::Mismatch(outputs) => {
                self.mismatches += 1;
                self.is_coarse |= record.is_coarse;
                outputs.iter().for_each(|output| *self.by_field.entry(output).or_default() += 1);
                if self.first.len() < KEPT {
                    self.first.push(Mismatch {
                        place,
                        record: record.clone(),
                        expected: *expected,
                        outputs,
                    });
                }
            }
        }
    }

    fn note_followjump(&mut self, record: &Record) {
        let (values, has_others) = &mut self.followjumps;
        let value = record.case.before.followjump;
        if !record.omits_followjump && !values.iter().any(|it| it.identical(&value)) {
            if values.len() < KEPT { values.push(value) } else { *has_others = true }
        }
    }
}
