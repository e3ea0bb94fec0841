//! The record format: one call, and optionally an answer to it, as a JSON object.
//!
//! Writing is strict (`writer`, `schema`). Reading is lenient, because records come from C# loggers
//! and sit among other output. It has these stages:
//!
//! 1. `reader` scans a log for objects. `protocol` does the same for one line from a port.
//! 2. `lenient_json` parses each object.
//! 3. `classify` decides whether the object is a record. If it did not parse, `malformed` decides
//!    whether it was meant to be one, and what went wrong.
//! 4. `decode` turns it into a [`Record`], with `decode_value` for the values of fields.

mod classify;
mod decode;
mod decode_value;
mod lenient_json;
mod malformed;
mod protocol;
mod reader;
mod schema;
mod writer;

pub use decode_value::EMPTY_OBJECT_HINT;
pub use protocol::{parse_answer_line, parse_record_line};
pub use reader::{ReadError, Reader, SkippedLines, transcode_to_utf8};
pub use schema::schema;
pub use writer::{RecordJson, Writer};

use crate::{Case, Followjump, Outcome, OutputSet, is_close};
use followspec_spec::{Effects, Entity, Reading, Rules};

/// The newest version of the record and scenario formats that this release reads.
pub const FORMAT_VERSION: i64 = 1;

pub const MAX_RECORD_BYTES: usize = 1 << 20;
pub const RECORD_TOO_LONG: &str = "the record is longer than 1 MiB";

/// Fails unless this release reads that version of the formats.
pub fn check_format_version(format: i64) -> Result<(), String> {
    match format {
        FORMAT_VERSION => Ok(()),
        ..FORMAT_VERSION => Err(format!("there is no format {format}; the first is 1")),
        _ => Err(format!(
            "format {format} is newer than this followspec, which reads format {FORMAT_VERSION}: \
             upgrade followspec"
        )),
    }
}

/// A decoded record: a call, and optionally the answer that the game or a port gave.
#[derive(Clone, Debug)]
pub struct Record {
    /// The call, under the record's own reading, or else the documented one.
    pub case: Case,
    pub name: Option<String>,
    /// The value of `meta`, as it was written.
    pub meta: Option<String>,
    pub after: Option<Entity>,
    /// `None` if they were not recorded.
    pub effects: Option<Effects>,
    /// The rules that fired, if the record lists them.
    pub rules: Option<Rules>,
    /// Its `world`, `before` and `after` are all empty or missing.
    pub has_no_fields: bool,
    /// Whether `before` gives `followjump`.
    pub followjump: Followjump,
    /// Whether `after` gives it, or inherits it from a `before` that does.
    followjump_after: Followjump,
    /// Its vectors have one decimal, as Unity prints them by default.
    pub has_low_precision: bool,
    /// The probe was written as zeros, and was read as absent. But a ray may really start at the
    /// origin, so [`Record::diff`] accepts either.
    probe_may_be_zero: bool,
}

impl Record {
    pub fn new(case: Case, after: Entity, effects: Option<Effects>) -> Record {
        Record {
            case,
            name: None,
            meta: None,
            after: Some(after),
            effects,
            rules: None,
            has_no_fields: false,
            followjump: Followjump::Explicit,
            followjump_after: Followjump::Explicit,
            has_low_precision: false,
            probe_may_be_zero: false,
        }
    }

    /// The record's answer as an outcome. Rules and effects that it omits are empty.
    pub fn answer(&self) -> Outcome {
        Outcome {
            after: self.after.unwrap_or(self.case.before),
            effects: self.effects.unwrap_or_default(),
            rules: self.rules.unwrap_or_default(),
        }
    }

    /// The record's answer as an outcome. Rules and effects that it omits are taken from
    /// `expected`.
    pub fn answer_with_defaults(&self, expected: &Outcome) -> Outcome {
        let effects = self.effects.unwrap_or(expected.effects);
        Outcome { effects, rules: self.rules.unwrap_or(expected.rules), ..self.answer() }
    }

    /// The outputs in which the answer differs from the outcome. Unrecorded effects are not
    /// compared.
    pub fn diff(&self, outcome: &Outcome, tolerance: f64) -> OutputSet {
        let after = self.after.as_ref().unwrap_or(&self.case.before);
        let mut effects = self.effects;
        if self.probe_may_be_zero
            && let Some(effects) = &mut effects
            && let Some(origin) = outcome.effects.probe
            && origin.to_array().iter().all(|&number| is_close(number, 0.0, tolerance))
        {
            effects.probe = Some(origin);
        }
        let expected = (&outcome.after, &outcome.effects);
        OutputSet::diff_answers(expected, (after, effects.as_ref()), tolerance)
    }

    /// Switches the record to another reading, which may change the default of `followjump`.
    pub fn set_reading(&mut self, reading: Reading) {
        self.case = self.case.with_reading(reading, self.followjump);
        if let Some(after) = &mut self.after {
            self.followjump_after.apply_default(after, reading);
        }
    }
}
