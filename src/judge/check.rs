//! Replays a log, and compares its answers.

use std::fmt::{self, Display};
use std::io::Read;

use super::standard::Standard;
use super::tally::Tally;
use crate::call::{Followjump, Implementation, ReadingChoice};
use crate::property::PropertyLedger;
use crate::record::{ReadError, Reader, Record, Skipped};
use crate::spec::fields::Identical;
use crate::text::count;

/// How many values of `followjump` are kept to be shown.
const FOLLOWJUMPS_KEPT: usize = 5;

pub struct CheckedLog {
    pub tally: Tally,
    pub skipped: Skipped,
    /// The first values that records gave `followjump`.
    pub followjumps: Vec<f32>,
    pub has_more_followjumps: bool,
}

/// A record that cannot be judged, and what had been found before it.
#[derive(Debug)]
pub struct CheckError {
    pub error: ReadError,
    pub records: u64,
    pub mismatches: u64,
}

/// Judges every record of a log in UTF-8. `progress` hears how many there have been.
pub fn check(
    log: impl Read,
    choice: ReadingChoice,
    standard: Standard,
    properties: PropertyLedger,
    implementation: &mut Implementation,
    mut progress: impl FnMut(u64),
) -> Result<CheckedLog, CheckError> {
    let mut checked = CheckedLog {
        tally: Tally::new(standard, properties),
        skipped: Skipped::default(),
        followjumps: Vec::new(),
        has_more_followjumps: false,
    };
    let mut reader = Reader::new(log);
    for result in &mut reader {
        let (lines, mut record) = result.map_err(|error| checked.stopped_by(error))?;
        let line = *lines.start();
        if record.after.is_none() {
            let cause = r#"the record has no `after`; write "after":{} if nothing changed"#;
            return Err(checked.stopped_by(ReadError { line, cause: cause.to_owned(), lines }));
        }
        record.set_reading(choice.apply(record.case.reading));
        checked.tally.add(line, &record, &implementation.run(&record.case));
        checked.note_followjump(&record);
        if checked.tally.records.is_multiple_of(1024) {
            progress(checked.tally.records);
        }
    }
    checked.skipped = reader.skipped;
    Ok(checked)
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

    fn stopped_by(&self, error: ReadError) -> CheckError {
        CheckError { error, records: self.tally.records, mismatches: self.tally.mismatches }
    }
}

impl Display for CheckError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.error)?;
        if self.records > 0 {
            let records = count(self.records, "record");
            let mismatches = count(self.mismatches, "mismatch");
            write!(f, "\nChecking stopped there, after {records} with {mismatches}.")?;
        }
        Ok(())
    }
}

impl std::error::Error for CheckError {}
