//! Accumulates the results of comparing many answers with the model's, in constant memory.

use std::collections::BTreeMap;

use followspec_calls::record::Record;
use followspec_calls::{LawResults, LawSet, Outcome, Output, OutputSet, Step};
use followspec_spec::{Call, Reading};

use super::compare::{CompareOptions, MatchResult, all_effects};
use super::reading_fit::ReadingFit;
use crate::histories::{FollowerNumbers, Histories};
use crate::laws::LawTallies;
use crate::property::{CallLocation, CallObservation, PropertyTallies};
use crate::tally::RuleCounts;

/// How many wrong answers a report shows.
pub const SHOWN_WRONG_ANSWERS: usize = 5;

/// The counts for a log, or for a port's answers.
#[derive(Default)]
pub struct ConformanceTally {
    pub options: CompareOptions,
    pub records: u64,
    pub mismatches: u64,
    pub borderline: u64,
    /// Records that differ, and were excused by `--allow`.
    pub allowed: u64,
    /// Records in which an allowed rule fired, so that no difference could have counted.
    pub exempt: u64,
    /// Records that leave `effects` out.
    pub without_effects: u64,
    /// Records in which some output was compared, and which `--allow` did not excuse.
    pub judged: u64,
    by_call: [u64; Call::ALL.len()],
    /// The rules that the model fired, in all records and in the mismatches.
    pub(super) rules: RuleCounts,
    pub(super) mismatching_rules: RuleCounts,
    /// The mismatches in each output.
    pub(super) by_field: BTreeMap<Output, u64>,
    /// How many answers mismatch, or break a law.
    pub wrong: u64,
    /// The first `max_wrong_answers` of them.
    pub wrong_answers: Vec<WrongAnswer>,
    pub(super) max_wrong_answers: usize,
    /// Some wrong answer had vectors with only one decimal.
    pub(super) has_low_precision: bool,
    /// The reading of the first record.
    pub(super) reading: Reading,
    /// Some other record had a different reading.
    pub(super) readings_vary: bool,
    pub(super) fit: ReadingFit,
    /// The laws, checked on the records' own answers. A call is identified by its position.
    pub laws: LawTallies<u64>,
    /// The user's properties, likewise.
    pub properties: PropertyTallies,
    pub histories: Histories,
    followers: FollowerNumbers,
}

/// An answer that mismatches, or breaks a law, or both.
#[derive(Clone)]
pub struct WrongAnswer {
    /// The line of the record, or the number of the case.
    pub position: u64,
    pub record: Record,
    pub expected: Outcome,
    /// The outputs that differ.
    pub outputs: OutputSet,
    pub broken_laws: LawSet,
    /// In a log, the line since which a broken law over time has applied.
    pub(super) law_applied_since: Option<u64>,
    /// For a port, the calls before it in its history.
    pub(super) earlier: Vec<Step>,
}

impl WrongAnswer {
    /// Returns `None` if the record's answer passes. `broken` has the laws that it breaks.
    pub(super) fn detect(
        position: u64,
        record: &Record,
        expected: &Outcome,
        options: &CompareOptions,
        broken: LawSet,
    ) -> Option<Self> {
        let is_mismatch = matches!(options.compare(record, expected), MatchResult::Mismatch(_));
        (is_mismatch || !broken.is_empty()).then(|| WrongAnswer {
            position,
            record: record.clone(),
            expected: *expected,
            outputs: options.differences(record, expected),
            broken_laws: broken,
            law_applied_since: None,
            earlier: Vec::new(),
        })
    }

    /// It ends with this call, and has the port's answers.
    pub fn history(&self) -> Vec<Step> {
        let last = Step::new(self.record.case, self.record.answer_with_defaults(&self.expected));
        [&self.earlier[..], &[last]].concat()
    }
}

impl ConformanceTally {
    pub(super) fn new(options: CompareOptions, properties: PropertyTallies) -> ConformanceTally {
        let laws = LawTallies::new(options.allowed_laws);
        let max_wrong_answers = SHOWN_WRONG_ANSWERS;
        ConformanceTally {
            options,
            laws,
            properties,
            max_wrong_answers,
            ..ConformanceTally::default()
        }
    }

    /// Counts one record. `position` is its line in a log, or the number of its case.
    pub(super) fn add(&mut self, position: u64, record: &Record, expected: &Outcome) {
        if self.records == 0 {
            self.reading = record.case.reading;
        }
        self.records += 1;
        self.readings_vary |= record.case.reading != self.reading;
        self.by_call[record.case.call as usize] += 1;
        self.without_effects += u64::from(record.effects.is_none());
        self.exempt += u64::from(self.options.fires_allowed_rule(expected));
        self.fit.add(record, &self.options);

        let (laws, law_applied_since) = self.add_to_history(position, record, expected);
        self.laws.record(laws, || position);
        let passes = self.add_comparison(record, expected);
        if !passes || !laws.broken.is_empty() {
            self.has_low_precision |= record.has_low_precision;
            self.wrong += 1;
            if self.wrong_answers.len() < self.max_wrong_answers {
                let wrong =
                    WrongAnswer::detect(position, record, expected, &self.options, laws.broken);
                self.wrong_answers
                    .extend(wrong.map(|wrong| WrongAnswer { law_applied_since, ..wrong }));
            }
        }
    }

    /// Adds the record to its follower's history, and checks the properties and the laws there. Also
    /// returns [`Histories::applied_since`].
    fn add_to_history(
        &mut self,
        position: u64,
        record: &Record,
        expected: &Outcome,
    ) -> (LawResults, Option<u64>) {
        let follower = self.followers.number(record.name.as_deref(), &mut self.histories);
        let place = self.histories.locate(follower, &record.case);
        let laws = self.options.check_laws(record, expected, place.held_laws);
        let applied_since = self.histories.applied_since(place, laws.broken);
        let step = &Step::new(record.case, record.answer_with_defaults(expected));
        let mut call = CallObservation::known(step);
        if !self.properties.is_empty() {
            call.known = self.options.known_parts(record, expected);
        }
        self.histories.add(
            place,
            call,
            laws.held,
            CallLocation::Line(position),
            &mut self.properties,
        );
        (laws, applied_since)
    }

    /// Counts how the answer compares with the model's. Returns false for a mismatch.
    fn add_comparison(&mut self, record: &Record, expected: &Outcome) -> bool {
        let result = self.options.compare(record, expected);
        self.rules.record(expected.rules);
        let uncompared = self.options.uncompared(record);
        let compares_something = Output::all().any(|output| !uncompared.contains(output));
        self.judged += u64::from(compares_something && result != MatchResult::Allowed);
        match result {
            MatchResult::Matches => {}
            MatchResult::Allowed => self.allowed += 1,
            MatchResult::Borderline => self.borderline += 1,
            MatchResult::Mismatch(outputs) => {
                self.mismatches += 1;
                self.mismatching_rules.record(expected.rules);
                for output in outputs.iter() {
                    *self.by_field.entry(output).or_default() += 1;
                }
            }
        }
        !matches!(result, MatchResult::Mismatch(_))
    }

    pub(super) fn call_count(&self, call: Call) -> u64 {
        self.by_call[call as usize]
    }

    /// The outputs that were not compared in some record, by the names that `--ignore` takes.
    pub(super) fn uncompared(&self) -> Vec<&'static str> {
        let ignored = self.options.ignored;
        if self.without_effects == 0 && !all_effects().difference(ignored).is_empty() {
            return ignored.iter().map(Output::name).collect();
        }
        ignored.difference(all_effects()).iter().map(Output::name).chain(["effects"]).collect()
    }
}
