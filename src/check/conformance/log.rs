//! `followspec check`: replays every record of a log on the model, and reports the differences.
//!
//! The log is streamed, so one of any length takes the same memory.

use std::io::Read;
use std::ops::RangeInclusive;

use followspec_calls::record::{
    EMPTY_OBJECT_HINT, RECORD_TOO_LONG, ReadError, Reader, Record, SkippedLines,
};
use followspec_calls::{Followjump, Implementation, Output, ReadingOverride, Trace};
use followspec_common::document::{Document, Frontend};
use followspec_common::render::{Palette, Report};
use followspec_common::text::{ShortFloat, join_with_and, pluralize, reading_flags};
use followspec_common::verdict::{Check, CheckResult, Policy, Verdict};
use followspec_spec::fields::Identical;
use followspec_spec::{Law, Reading};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::compare::CompareOptions;
use super::tally::{ConformanceTally, SHOWN_WRONG_ANSWERS, WrongAnswer};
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

/// Checks every record of a UTF-8 log, and continues past those that cannot be read. It keeps the
/// first `max_wrong_answers`. `progress` is called now and then with the number of records so far.
pub fn check_log(
    log: impl Read,
    reading: ReadingOverride,
    options: CompareOptions,
    properties: PropertyTallies,
    implementation: &mut Implementation,
    max_wrong_answers: usize,
    mut progress: impl FnMut(u64),
) -> CheckedLog {
    let mut tally = ConformanceTally::new(options, properties);
    tally.max_wrong_answers = max_wrong_answers;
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
    pub log: CheckedLog,
}

impl CheckReport {
    /// Fails, with a message for the user, if the log has no readable record.
    pub fn new(
        title: String,
        path_argument: Option<String>,
        log: CheckedLog,
        frontend: Frontend,
    ) -> Result<Self, String> {
        let report = CheckReport { title, path_argument, log };
        let CheckReport { title, log, .. } = &report;
        if log.tally.records > 0 {
            return Ok(report);
        }
        if !log.errors.is_empty() {
            return Err(report.errors().join("\n"));
        }
        let hint = match (title.ends_with(".toml"), frontend) {
            (true, Frontend::Terminal) => {
                "This looks like a scenario, which `followspec run` takes."
            }
            (true, Frontend::Browser) => "This looks like a scenario, which the playground opens.",
            (false, _) => "A record is a JSON object with `call`, `world`, `before` and `after`.",
        };
        let lines = pluralize(log.skipped.lines, "line");
        Err(format!("{title}: line 1: there is no record in {lines}. {hint}"))
    }

    /// The report, but for the user's properties.
    pub fn document(&self, frontend: Frontend) -> Document {
        let tally = &self.log.tally;
        let mut document = tally.overview(&self.title, "line", frontend);
        if self.all_records_are_empty() {
            document.line("Every `world`, `before` and `after` is empty.");
            document.line(format!("{EMPTY_OBJECT_HINT}.")).blank();
        }
        if let Some(first) = tally.wrong_answers.first() {
            document.heading(first.heading()).append(first.explanation(frontend)).blank();
        }
        // The page has a list of its own for the others.
        if frontend == Frontend::Terminal {
            document.append(self.later_wrong_answers());
        }
        document.append(tally.coverage()).line(tally.histories.counts.summary()).blank();
        document.append(tally.errata(frontend));
        if let Some(note) = self.followjumps_note() {
            document.line(note);
        }
        document
    }

    pub fn warnings_for(&self, frontend: Frontend) -> Vec<String> {
        let SkippedLines { suspect, ref first_suspect, .. } = self.log.skipped;
        let mut warnings = self.log.tally.warnings(frontend);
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

    /// The next few after the first, in brief.
    fn later_wrong_answers(&self) -> Document {
        let mut document = Document::default();
        let others = self.log.tally.wrong_answers.iter().take(SHOWN_WRONG_ANSWERS).skip(1);
        for wrong in others.clone() {
            let rules = join_with_and(Trace::new(&wrong.record.case).rules());
            let rules = if rules.is_empty() { "no rule" } else { &rules };
            document.heading(wrong.heading()).append(wrong.diff());
            document.line(format!("  The model fired {rules}.")).blank();
        }
        if let Some(last) = others.last()
            && let Some(file) = &self.path_argument
        {
            let reading = reading_flags(last.record.case.reading);
            let command = format!("followspec explain {file} --line {} {reading}", last.position);
            document.line(format!("For the reasons: {command}")).blank();
        }
        document
    }

    /// One record may have only defaults, but several such records mean a broken logger.
    fn all_records_are_empty(&self) -> bool {
        self.log.tally.records > 1 && !self.log.has_any_field
    }

    fn followjumps_note(&self) -> Option<String> {
        if self.log.followjumps.is_empty() {
            return None;
        }
        let mut values: Vec<String> =
            self.log.followjumps.iter().map(ShortFloat::to_string).collect();
        if self.log.has_more_followjumps {
            values.push("others".to_owned());
        }
        let values = join_with_and(values);
        Some(format!(
            "Records that give followjump say nothing of its default. They give {values}."
        ))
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
        self.warnings_for(Frontend::Terminal)
    }

    fn errors(&self) -> Vec<String> {
        self.log.errors.iter().map(|error| format!("{}: {error}", self.title)).collect()
    }

    fn details(&self, palette: Palette) -> String {
        self.document(Frontend::Terminal).to_text(palette)
            + &self.log.tally.properties_text(palette)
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
