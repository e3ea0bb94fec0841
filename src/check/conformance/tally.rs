//! What a run of records shows, in constant memory.

use std::collections::BTreeMap;

use super::fit::ReadingFit;
use super::laws::LawSet;
use super::standard::{CompareOptions, MatchResult, all_effects};
use crate::property::{CallLocation, PropertyTallies};
use followspec_calls::record::Record;
use followspec_calls::{Outcome, Output, OutputSet};
use followspec_spec::{Call, Law, Reading, Rule};

/// How many wrong answers are kept to be shown.
const KEPT: usize = 5;

pub struct ConformanceTally {
    pub options: CompareOptions,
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
    pub wrong_answers: Vec<WrongAnswer>,
    /// Some wrong answer had vectors of one decimal.
    pub is_coarse: bool,
    /// The reading of the first record, and whether another record had a different one.
    pub reading: Reading,
    pub readings_vary: bool,
    pub fit: ReadingFit,
    /// The user's properties, of the records' own answers.
    pub properties: PropertyTallies,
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
    pub position: u64,
    pub record: Record,
    pub expected: Outcome,
    pub outputs: OutputSet,
    pub broken_laws: LawSet,
}

impl WrongAnswer {
    /// `None` if the standard lets the record's answer pass.
    pub fn detect(
        place: u64,
        record: &Record,
        expected: &Outcome,
        standard: &CompareOptions,
    ) -> Option<Self> {
        let is_mismatch = matches!(standard.compare(record, expected), MatchResult::Mismatch(_));
        let broken = standard.check_laws(record, expected).broken;
        (is_mismatch || !broken.is_empty()).then(|| WrongAnswer {
            position: place,
            record: record.clone(),
            expected: *expected,
            outputs: standard.differences(record, expected),
            broken_laws: broken,
        })
    }
}

impl ConformanceTally {
    pub fn new(standard: CompareOptions, properties: PropertyTallies) -> ConformanceTally {
        ConformanceTally {
            options: standard,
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
            wrong_answers: Vec::new(),
            is_coarse: false,
            reading: Reading::DOCUMENTED,
            readings_vary: false,
            fit: ReadingFit::default(),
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
        self.exempt += u64::from(self.options.allows_a_rule_of(expected));
        self.fit.add(record, &self.options);
        if !self.properties.is_empty() {
            let (answer, known) =
                (record.answer_with_defaults(expected), self.options.known_parts(record, expected));
            self.properties
                .check_call(&record.case, &answer, known, || Some(CallLocation::Line(place)));
        }

        let matches = self.compare(record, expected);
        let is_lawful = self.hold_the_laws(place, record, expected);
        if !matches || !is_lawful {
            self.is_coarse |= record.has_low_precision;
            if self.wrong_answers.len() < KEPT {
                self.wrong_answers.extend(WrongAnswer::detect(
                    place,
                    record,
                    expected,
                    &self.options,
                ));
            }
        }
    }

    /// Says whether the answer passes.
    fn compare(&mut self, record: &Record, expected: &Outcome) -> bool {
        let judgement = self.options.compare(record, expected);
        let is_mismatch = matches!(judgement, MatchResult::Mismatch(_));
        for rule in expected.rules.iter() {
            self.by_rule[rule as usize].fired += 1;
            self.by_rule[rule as usize].mismatches += u64::from(is_mismatch);
        }
        let uncompared = self.options.uncompared(record);
        let compares_something = Output::all().any(|output| !uncompared.contains(output));
        self.judged += u64::from(compares_something && judgement != MatchResult::Allowed);
        match judgement {
            MatchResult::Matches => {}
            MatchResult::Allowed => self.allowed += 1,
            MatchResult::Borderline => self.borderline += 1,
            MatchResult::Mismatch(outputs) => {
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
        let lawfulness = self.options.check_laws(record, expected);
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

    pub fn call_count(&self, call: Call) -> u64 {
        self.by_call[call as usize]
    }

    pub fn rule_counts(&self, rule: Rule) -> RuleTally {
        self.by_rule[rule as usize]
    }

    pub fn law_counts(&self, law: Law) -> LawTally {
        self.by_law[law as usize]
    }

    /// The rules that fired in some mismatch.
    pub fn mismatching_rules(&self) -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().copied().filter(|&rule| self.rule_counts(rule).mismatches > 0)
    }

    pub fn broken_laws(&self) -> impl Iterator<Item = Law> {
        Law::ALL.iter().copied().filter(|&law| self.law_counts(law).broken > 0)
    }

    pub fn unfired_rules(&self) -> impl Iterator<Item = Rule> {
        Rule::ALL.iter().copied().filter(|&rule| self.rule_counts(rule).fired == 0)
    }

    /// What was not compared in some record, by the names that `--ignore` takes.
    pub fn uncompared(&self) -> Vec<&'static str> {
        let ignored = self.options.ignored;
        if self.without_effects == 0 && !all_effects().difference(ignored).is_empty() {
            return ignored.iter().map(Output::name).collect();
        }
        ignored.difference(all_effects()).iter().map(Output::name).chain(["effects"]).collect()
    }
}
