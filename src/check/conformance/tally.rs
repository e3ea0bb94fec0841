//! What a run of records shows, in constant memory.

use std::collections::BTreeMap;

use super::fit::Fit;
use super::laws::Laws;
use super::standard::{Judgement, Standard, all_effects};
use crate::property::{CallLocation, PropertyLedger};
use followspec_calls::record::Record;
use followspec_calls::{Outcome, Output, Outputs};
use followspec_spec::{Call, Law, Reading, Rule};

/// How many wrong answers are kept to be shown.
const KEPT: usize = 5;

pub struct Tally {
    pub standard: Standard,
    pub records: u64,
    pub mismatches: u64,
    pub borderline: u64,
    /// Records that differ, and were excused by `--allow`.
    pub allowed: u64,
    /// Records in which an allowed rule fired, so that no difference could have counted.
    pub exempt: u64,
    /// Records that break a law that is not allowed.
    pub violations: u64,
    pub without_effects: u64,
    /// Records of which something was compared, and was not excused by `--allow`.
    pub judged: u64,
    by_call: [u64; Call::ALL.len()],
    by_rule: [RuleTally; Rule::ALL.len()],
    by_law: [LawTally; Law::ALL.len()],
    pub by_field: BTreeMap<Output, u64>,
    pub first: Vec<WrongAnswer>,
    /// Some wrong answer had vectors of one decimal.
    pub is_coarse: bool,
    /// The reading of the first record, and whether another record had a different one.
    pub reading: Reading,
    pub readings_vary: bool,
    pub fit: Fit,
    /// The user's properties, of the records' own answers.
    pub properties: PropertyLedger,
}

/// The records in which a rule fired, and the mismatches among them.
#[derive(Clone, Copy, Default)]
pub struct RuleTally {
    pub fired: u64,
    pub mismatches: u64,
}

/// The records to which a law applied, and those among them that break it.
#[derive(Clone, Copy, Default)]
pub struct LawTally {
    pub applied: u64,
    pub broken: u64,
    /// Those that break it by leave of `--allow`.
    pub excused: u64,
    /// Where the first that breaks it is.
    pub first_place: Option<u64>,
}

/// An answer that mismatches, or breaks a law, or both.
#[derive(Clone)]
pub struct WrongAnswer {
    /// The line of the record, or the number of the case.
    pub place: u64,
    pub record: Record,
    pub expected: Outcome,
    pub outputs: Outputs,
    pub broken: Laws,
}

impl WrongAnswer {
    /// `None` if the standard lets the record's answer pass.
    pub fn of(
        place: u64,
        record: &Record,
        expected: &Outcome,
        standard: &Standard,
    ) -> Option<Self> {
        let is_mismatch = matches!(standard.judge(record, expected), Judgement::Mismatch(_));
        let broken = standard.lawfulness(record, expected).broken;
        (is_mismatch || !broken.is_empty()).then(|| WrongAnswer {
            place,
            record: record.clone(),
            expected: *expected,
            outputs: standard.differences(record, expected),
            broken,
        })
    }
}

impl Tally {
    pub fn new(standard: Standard, properties: PropertyLedger) -> Tally {
        Tally {
            standard,
            records: 0,
            mismatches: 0,
            borderline: 0,
            allowed: 0,
            exempt: 0,
            violations: 0,
            without_effects: 0,
            judged: 0,
            by_call: [0; _],
            by_rule: [RuleTally::default(); _],
            by_law: [LawTally::default(); _],
            by_field: BTreeMap::new(),
            first: Vec::new(),
            is_coarse: false,
            reading: Reading::DOCUMENTED,
            readings_vary: false,
            fit: Fit::default(),
            properties,
        }
    }

    pub fn add(&mut self, place: u64, record: &Record, expected: &Outcome) {
        if self.records == 0 {
            self.reading = record.case.reading;
        }
        self.records += 1;
        self.readings_vary |= record.case.reading != self.reading;
        self.by_call[record.case.call as usize] += 1;
        self.without_effects += u64::from(record.effects.is_none());
        self.exempt += u64::from(self.standard.allows_a_rule_of(expected));
        self.fit.add(record, &self.standard);
        if !self.properties.is_empty() {
            let (answer, known) =
                (record.answer_completed_by(expected), self.standard.known(record, expected));
            self.properties.judge(&record.case, &answer, known, || Some(CallLocation::Line(place)));
        }

        let matches = self.compare(record, expected);
        let is_lawful = self.hold_the_laws(place, record, expected);
        if !matches || !is_lawful {
            self.is_coarse |= record.is_coarse;
            if self.first.len() < KEPT {
                self.first.extend(WrongAnswer::of(place, record, expected, &self.standard));
            }
        }
    }

    /// Says whether the answer passes.
    fn compare(&mut self, record: &Record, expected: &Outcome) -> bool {
        let judgement = self.standard.judge(record, expected);
        let is_mismatch = matches!(judgement, Judgement::Mismatch(_));
        for rule in expected.rules.iter() {
            self.by_rule[rule as usize].fired += 1;
            self.by_rule[rule as usize].mismatches += u64::from(is_mismatch);
        }
        let uncompared = self.standard.uncompared(record);
        let compares_something = Output::all().any(|output| !uncompared.contains(output));
        self.judged += u64::from(compares_something && judgement != Judgement::Allowed);
        match judgement {
            Judgement::Matches => {}
            Judgement::Allowed => self.allowed += 1,
            Judgement::Borderline => self.borderline += 1,
            Judgement::Mismatch(outputs) => {
                self.mismatches += 1;
                for output in outputs.iter() {
                    *self.by_field.entry(output).or_default() += 1;
                }
            }
        }
        !is_mismatch
    }

    /// Says whether the answer passes.
    fn hold_the_laws(&mut self, place: u64, record: &Record, expected: &Outcome) -> bool {
        let lawfulness = self.standard.lawfulness(record, expected);
        for law in lawfulness.applied.iter() {
            let calls = &mut self.by_law[law as usize];
            calls.applied += 1;
            calls.excused += u64::from(lawfulness.excused.contains(law));
            if lawfulness.broken.contains(law) {
                calls.broken += 1;
                calls.first_place.get_or_insert(place);
            }
        }
        self.violations += u64::from(!lawfulness.broken.is_empty());
        lawfulness.broken.is_empty()
    }

    pub fn of_call(&self, call: Call) -> u64 {
        self.by_call[call as usize]
    }

    pub fn of_rule(&self, rule: Rule) -> RuleTally {
        self.by_rule[rule as usize]
    }

    pub fn of_law(&self, law: Law) -> LawTally {
        self.by_law[law as usize]
    }

    /// The rules that fired in some mismatch.
    pub fn mismatching_rules(&self) -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().copied().filter(|&rule| self.of_rule(rule).mismatches > 0)
    }

    pub fn broken_laws(&self) -> impl Iterator<Item = Law> {
        Law::ALL.iter().copied().filter(|&law| self.of_law(law).broken > 0)
    }

    pub fn unfired_rules(&self) -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().copied().filter(|&rule| self.of_rule(rule).fired == 0)
    }

    /// What was not compared in some record, by the names that `--ignore` takes.
    pub fn uncompared(&self) -> Vec<&'static str> {
        let ignored = self.standard.ignored;
        if self.without_effects == 0 && !all_effects().without(ignored).is_empty() {
            return ignored.iter().map(Output::name).collect();
        }
        ignored.without(all_effects()).iter().map(Output::name).chain(["effects"]).collect()
    }
}
