//! Replays a log, and compares its answers.

use std::io::Read;
use std::ops::RangeInclusive;

use super::standard::CompareOptions;
use super::tally::ConformanceTally;
use crate::property::PropertyTallies;
use followspec_calls::record::{RECORD_TOO_LONG, ReadError, Reader, Record, SkippedLines};
use followspec_calls::{Followjump, Implementation, ReadingOverride};
use followspec_spec::fields::Identical;

/// How many values of `followjump` are kept to be shown.
const FOLLOWJUMPS_KEPT: usize = 5;
/// How many errors are kept to be shown.
const ERRORS_KEPT: usize = 5;
/// A log with this many errors is wrong throughout, and is read no further.
const MOST_ERRORS: u64 = 1000;

pub struct CheckedLog {
    pub tally: ConformanceTally,
    pub skipped: SkippedLines,
    /// How many records could not be read, and the errors of the first few.
    pub unreadable: u64,
    pub errors: Vec<ReadError>,
    /// The line at which checking stopped, if it did not reach the end.
    pub stopped_at: Option<u64>,
    /// Some record has a value in its `world`, `before` or `after`.
    pub has_a_field: bool,
    /// The first values that records gave `followjump`.
    pub followjumps: Vec<f32>,
    pub has_more_followjumps: bool,
}

/// Judges every record of a log in UTF-8, going on past those that cannot be read. `progress` hears
/// how many there have been.
pub fn check_log(
    log: impl Read,
    choice: ReadingOverride,
    standard: CompareOptions,
    properties: PropertyTallies,
    implementation: &mut Implementation,
    mut progress: impl FnMut(u64),
) -> CheckedLog {
    let mut checked = CheckedLog {
        tally: ConformanceTally::new(standard, properties),
        skipped: SkippedLines::default(),
        unreadable: 0,
        errors: Vec::new(),
        stopped_at: None,
        has_a_field: false,
        followjumps: Vec::new(),
        has_more_followjumps: false,
    };
    let mut reader = Reader::new(log);
    for result in &mut reader {
        let (line, mut record) = match result.and_then(with_answer) {
            Ok(found) => found,
            Err(error) => {
                checked.note_error(error);
                if checked.stopped_at.is_some() {
                    break;
                }
                continue;
            }
        };
        record.set_reading(choice.apply(record.case.reading));
        checked.tally.add(line, &record, &implementation.run(&record.case));
        checked.has_a_field |= !record.has_no_fields;
        checked.note_followjump(&record);
        if checked.tally.records.is_multiple_of(1024) {
            progress(checked.tally.records);
        }
    }
    checked.skipped = reader.skipped;
    checked
}

/// The record with its first line, if it has an answer to judge.
pub(super) fn with_answer(
    (lines, record): (RangeInclusive<u64>, Record),
) -> Result<(u64, Record), ReadError> {
    let line = *lines.start();
    if record.after.is_none() {
        let cause = r#"the record has no `after`; write "after":{} if nothing changed"#;
        return Err(ReadError { line, message: cause.to_owned(), lines });
    }
    Ok((line, record))
}

impl CheckedLog {
    fn note_followjump(&mut self, record: &Record) {
        let value = record.case.before.followjump;
        let is_known = self.followjumps.iter().any(|seen| seen.identical(&value));
        if record.followjump == Followjump::LeftOut || is_known {
            return;
        }
        if self.followjumps.len() < FOLLOWJUMPS_KEPT {
            self.followjumps.push(value);
        } else {
            self.has_more_followjumps = true;
        }
    }

    fn note_error(&mut self, error: ReadError) {
        self.unreadable += 1;
        if self.unreadable == MOST_ERRORS || error.message == RECORD_TOO_LONG {
            self.stopped_at = Some(error.line);
        }
        if self.errors.len() < ERRORS_KEPT {
            self.errors.push(error);
        }
    }
}
