//! `followspec check`: replays every record of a log on the model, and reports the differences.
//!
//! The log is streamed, so one of any length takes the same memory.

use std::io::Read;
use std::ops::RangeInclusive;

use followspec_calls::record::{
    EMPTY_OBJECT_HINT, RECORD_TOO_LONG, ReadError, Reader, Record, SkippedLines,
};
use followspec_calls::{Followjump, Implementation, Output, ReadingOverride, Trace};
use followspec_common::render::{Palette, Report};
use followspec_common::text::{ShortFloat, join_with_and, pluralize, reading_flags};
use followspec_common::verdict::{Check, CheckResult, Policy, Verdict};
use followspec_spec::fields::Identical;
use followspec_spec::{Law, Reading};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::compare::CompareOptions;
use super::tally::{ConformanceTally, WrongAnswer};
use crate::property::PropertyTallies;

/// How many distinct values of `followjump` the report shows.
const MAX_FOLLOWJUMPS: usize = 5;
/// How many read errors the report shows.
const MAX_ERRORS_SHOWN: usize = 5;
/// A log with this many errors is malformed throughout, and is read no further.
const MAX_ERRORS: u64 = 1000;

/// The result of checking a log.
#[derive(Default)]
pub struct CheckedLog {
    pub tally: ConformanceTally,
    skipped: SkippedLines,
    /// How many records could not be read.
    unreadable: u64,
    /// The errors of the first few of those.
    errors: Vec<ReadError>,
    /// The line at which checking stopped, if it did not reach the end.
    stopped_at: Option<u64>,
    /// Some record has a value in its `world`, `before` or `after`.
    has_any_field: bool,
    /// The first few distinct values that records gave for `followjump`.
    followjumps: Vec<ShortFloat>,
    has_more_followjumps: bool,
}

/// Checks every record of a UTF-8 log, and continues past those that cannot be read. `progress` is
/// called now and then with the number of records so far.
pub fn check_log(
    log: impl Read,
    reading: ReadingOverride,
    options: CompareOptions,
    properties: PropertyTallies,
    implementation: &mut Implementation,
    mut progress: impl FnMut(u64),
) -> CheckedLog {
    let tally = ConformanceTally::new(options, properties);
    let mut checked = CheckedLog { tally, ..CheckedLog::default() };
    let mut reader = Reader::new(log);
    for result in &mut reader {
        let (line, record) = match result.and_then(|item| prepare_record(item, reading)) {
            Ok(found) => found,
            Err(error) => {
                checked.add_error(error);
                if checked.stopped_at.is_some() {
                    break;
                }
                continue;
            }
        };
        checked.tally.add(line, &record, &implementation.run(&record.case));
        checked.has_any_field |= !record.has_no_fields;
        checked.add_followjump(&record);
        if checked.tally.records.is_multiple_of(1024) {
            progress(checked.tally.records);
        }
    }
    checked.skipped = reader.skipped;
    checked
}

/// Skips the first `skip` wrong answers of a log, and returns up to `limit` more. This is for paging
/// past the few that a report keeps.
pub fn find_wrong_answers(
    log: impl Read,
    reading: ReadingOverride,
    options: &CompareOptions,
    skip: usize,
    limit: usize,
) -> Vec<WrongAnswer> {
    let mut tally = ConformanceTally::new(*options, PropertyTallies::default());
    Reader::new(log)
        .flat_map(|result| prepare_record(result?, reading))
        .filter_map(|(line, record)| {
            let expected = record.case.model();
            let (laws, law_applied_since) = tally.add_to_history(line, &record, &expected);
            let wrong = WrongAnswer::detect(line, &record, &expected, options, laws.broken)?;
            Some(WrongAnswer { law_applied_since, ..wrong })
        })
        .skip(skip)
        .take(limit)
        .collect()
}

/// Requires the record to have an answer, and applies the user's reading. Returns it with the number
/// of its first line.
fn prepare_record(
    (lines, mut record): (RangeInclusive<u64>, Record),
    reading: ReadingOverride,
) -> Result<(u64, Record), ReadError> {
    let line = *lines.start();
    if record.after.is_none() {
        let cause = r#"the record has no `after`; write "after":{} if nothing changed"#;
        return Err(ReadError { line, message: cause.to_owned(), lines });
    }
    record.set_reading(reading.apply(record.case.reading));
    Ok((line, record))
}

impl CheckedLog {
    fn add_followjump(&mut self, record: &Record) {
        let value = record.case.before.followjump;
        let is_seen = self.followjumps.iter().any(|seen| seen.0.identical(&value));
        if record.followjump == Followjump::Omitted || is_seen {
            return;
        }
        if self.followjumps.len() < MAX_FOLLOWJUMPS {
            self.followjumps.push(ShortFloat(value));
        } else {
            self.has_more_followjumps = true;
        }
    }

    fn add_error(&mut self, error: ReadError) {
        self.unreadable += 1;
        if self.unreadable == MAX_ERRORS || error.message == RECORD_TOO_LONG {
            self.stopped_at = Some(error.line);
        }
        if self.errors.len() < MAX_ERRORS_SHOWN {
            self.errors.push(error);
        }
    }
}

/// The report of `followspec check`.
pub struct CheckReport {
    /// The log's name, for messages.
    title: String,
    /// The log's path, quoted for a shell, if it can be read again.
    path_argument: Option<String>,
    log: CheckedLog,
}

impl CheckReport {
    /// Fails, with a message for the user, if the log has no readable record.
    pub fn new(
        title: String,
        path_argument: Option<String>,
        log: CheckedLog,
    ) -> Result<Self, String> {
        let report = CheckReport { title, path_argument, log };
        let CheckReport { title, log, .. } = &report;
        if log.tally.records > 0 {
            return Ok(report);
        }
        if !log.errors.is_empty() {
            return Err(report.errors().join("\n"));
        }
        let hint = if title.ends_with(".toml") {
            "This looks like a scenario, which `followspec run` takes."
        } else {
            "A record is a JSON object with `call`, `world`, `before` and `after`."
        };
        let lines = pluralize(log.skipped.lines, "line");
        Err(format!("{title}: line 1: there is no record in {lines}. {hint}"))
    }

    /// The first wrong answer is explained in full, and the next few in brief.
    fn wrong_answers_text(&self, palette: Palette) -> String {
        let Some((first, others)) = self.log.tally.wrong_answers.split_first() else {
            return String::new();
        };
        let mut text = format!("{}\n{}\n", palette.heading(first.heading()), first.explanation());
        for wrong in others {
            let rules = join_with_and(Trace::new(&wrong.record.case).rules());
            let rules = if rules.is_empty() { "no rule" } else { &rules };
            text += &format!("{}\n{}", palette.heading(wrong.heading()), wrong.diff_text());
            text += &format!("  The model fired {rules}.\n\n");
        }
        if let Some(last) = others.last()
            && let Some(file) = &self.path_argument
        {
            let reading = reading_flags(last.record.case.reading);
            let command = format!("followspec explain {file} --line {} {reading}", last.position);
            text += &format!("For the reasons: {command}\n\n");
        }
        text
    }

    /// One record may have only defaults, but several such records mean a broken logger.
    fn all_records_are_empty(&self) -> bool {
        self.log.tally.records > 1 && !self.log.has_any_field
    }

    fn followjumps_text(&self) -> String {
        if self.log.followjumps.is_empty() {
            return String::new();
        }
        let mut values: Vec<String> =
            self.log.followjumps.iter().map(ShortFloat::to_string).collect();
        if self.log.has_more_followjumps {
            values.push("others".to_owned());
        }
        let values = join_with_and(values);
        format!("Records that give followjump say nothing of its default. They give {values}.\n")
    }
}

impl Report for CheckReport {
    fn verdict(&self) -> Verdict {
        let CheckedLog { tally, skipped, unreadable, errors, stopped_at, .. } = &self.log;
        let mut omissions = Vec::new();
        if skipped.lines > 0 {
            omissions.push(format!("{} skipped", pluralize(skipped.lines, "other line")));
        }
        if skipped.suspect > 0 {
            omissions.push(format!("{} perhaps damaged", pluralize(skipped.suspect, "line")));
        }
        let mut verdict = tally.verdict("record", &omissions);
        if self.all_records_are_empty() {
            let reason = format!("they are all empty ({EMPTY_OBJECT_HINT})");
            verdict.checks.push(Check::unjudged("the records", reason));
        }
        if let Some(first) = errors.first() {
            let lines = pluralize(*unreadable, "line");
            verdict.notes.push(format!("{lines} could not be read, first line {}", first.line));
        }
        verdict.notes.extend(stopped_at.map(|line| format!("checking stopped at line {line}")));
        for error in errors {
            let line = format!("line {}", error.line);
            verdict.checks.push(Check::new(line, CheckResult::Unreadable, &error.message));
        }
        verdict
    }

    fn reading(&self) -> Option<Reading> {
        (!self.log.tally.readings_vary).then_some(self.log.tally.reading)
    }

    fn warnings(&self) -> Vec<String> {
        let SkippedLines { suspect, ref first_suspect, .. } = self.log.skipped;
        let mut warnings = self.log.tally.warnings();
        let title = &self.title;
        let ConformanceTally { records, histories, properties, .. } = &self.log.tally;
        let restarts: u64 = histories.counts.histories_begun_by.values().sum();
        if properties.uses_time() && 2 * restarts > *records {
            warnings.push(format!(
                "{title}: most records do not continue the one before, so a property sees little of \
                 the past. Give each follower a `name`, and log all of its calls"
            ));
        }
        for line in first_suspect {
            warnings.push(format!(
                "{title}: line {line}: this was skipped, but may be a damaged record"
            ));
        }
        let others = suspect - first_suspect.len() as u64;
        if others > 0 {
            warnings.push(format!("{title}: so may {}", pluralize(others, "later line")));
        }
        warnings
    }

    fn errors(&self) -> Vec<String> {
        self.log.errors.iter().map(|error| format!("{}: {error}", self.title)).collect()
    }

    fn details(&self, palette: Palette) -> String {
        let tally = &self.log.tally;
        let mut text = tally.heading(&self.title, palette);
        if self.all_records_are_empty() {
            text +=
                &format!("Every `world`, `before` and `after` is empty.\n{EMPTY_OBJECT_HINT}.\n\n");
        }
        text += &tally.failures_text("line");
        text += &self.wrong_answers_text(palette);
        text += &tally.coverage_text(&tally.histories.counts.to_text());
        text += &tally.errata_text();
        text += &self.followjumps_text();
        text + &tally.properties_text(palette)
    }

    fn json_data(&self, _: Policy) -> impl Serialize {
        self
    }
}

impl Serialize for CheckReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let CheckedLog { tally, skipped, unreadable, followjumps, .. } = &self.log;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("records", &tally.records)?;
        map.serialize_entry("skipped", &skipped.lines)?;
        map.serialize_entry("damaged", &skipped.suspect)?;
        map.serialize_entry("unreadable", unreadable)?;
        map.serialize_entry("first", &tally.wrong_answers.first())?;
        map.serialize_entry("followjump_values", followjumps)?;
        map.serialize_entry("histories", &tally.histories.counts.histories)?;
        map.serialize_entry("histories_begun_by", &tally.histories.counts.histories_begun_by)?;
        tally.serialize_entries(&mut map)?;
        map.end()
    }
}

impl Serialize for WrongAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("line", &self.position)?;
        map.serialize_entry("fields", &Vec::from_iter(self.outputs.iter().map(Output::name)))?;
        map.serialize_entry("laws", &Vec::from_iter(self.broken_laws.iter().map(Law::id)))?;
        map.end()
    }
}
