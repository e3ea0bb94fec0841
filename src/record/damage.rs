//! Says what has happened to a record that cannot be parsed.

use super::format::{MAX_RECORD_BYTES, TOO_LONG};
use super::syntax::{Flaw, is_record_key};
use crate::call::Part;
use crate::text::printable;

/// How much of the text before a colon is needed to recognise a key.
pub const LOOK_BACK: usize = 32;

/// Why an object cannot be read.
pub struct Damage {
    pub cause: String,
    /// How far below the object's first line the flaw is.
    pub lines_down: u64,
    /// The input ends in the middle of the object.
    pub ends_the_input: bool,
}

impl Damage {
    /// The text begins with the object, and is all that could be had of the input.
    pub fn of(text: &[u8], flaw: &Flaw) -> Damage {
        let runs_out = runs_out(text, flaw);
        let is_too_long = runs_out && text.len() > MAX_RECORD_BYTES;
        let ends_the_input = runs_out && !is_too_long;
        let of_the_whole =
            |cause: &str| Damage { cause: cause.to_owned(), lines_down: 0, ends_the_input };

        let parsed = &text[..flaw.at];
        let reaches_a_newline = parsed.contains(&b'\n') || text.get(flaw.at) == Some(&b'\n');
        if is_too_long {
            of_the_whole(TOO_LONG)
        } else if is_meant_as_one_line(parsed) && reaches_a_newline {
            of_the_whole("the record is cut off by the end of its line")
        } else if runs_out {
            of_the_whole("the record is cut off by the end of the input")
        } else {
            Damage { cause: in_context(text, flaw), lines_down: newlines(parsed), ends_the_input }
        }
    }
}

/// Whether the parser stopped only for want of more text.
pub fn runs_out(text: &[u8], flaw: &Flaw) -> bool {
    text[flaw.at..text.len().min(MAX_RECORD_BYTES)].trim_ascii().is_empty()
}

/// An object with a key on its first line is meant to be one line, unless the next is indented.
fn is_meant_as_one_line(text: &[u8]) -> bool {
    let mut lines = text.split(|&byte| byte == b'\n');
    let first = lines.next().unwrap_or_default();
    let second = lines.next().unwrap_or_default();
    first.contains(&b'"') && !matches!(second, [b' ' | b'\t', ..])
}

pub fn newlines(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| byte == b'\n').count() as u64
}

/// The cause, with the text around it: a record's line is too long to search by eye.
pub fn in_context(text: &[u8], flaw: &Flaw) -> String {
    let around = &text[flaw.at.saturating_sub(24)..text.len().min(flaw.at + 12)];
    let around = String::from_utf8_lossy(around);
    let words: Vec<&str> = around.split_whitespace().collect();
    format!("{}, near `{}`", flaw.cause, printable(&words.join(" ")))
}

/// A record's key that stands outside any record.
#[derive(Clone, Copy, PartialEq)]
pub enum StrayKey {
    OutsideAnObject,
    AfterItsRecord,
    InUtf16,
}

impl StrayKey {
    /// The key with which this text ends, if a colon after it shows a damaged record.
    pub fn ending(text: &[u8], follows_a_record: bool) -> Option<StrayKey> {
        let tail = &text[text.len().saturating_sub(LOOK_BACK)..];
        let narrowed: Vec<u8> = tail.iter().copied().filter(|&byte| byte != 0).collect();
        let key = last_key(&narrowed)?;
        if is_record_key(key) {
            let is_wide = tail.ends_with(&[0]);
            return Some(if is_wide { StrayKey::InUtf16 } else { StrayKey::OutsideAnObject });
        }
        let comes_late = key.eq_ignore_ascii_case(b"effects") || Part::Entity.field(key).is_some();
        (follows_a_record && comes_late).then_some(StrayKey::AfterItsRecord)
    }

    pub fn cause(self) -> &'static str {
        match self {
            StrayKey::OutsideAnObject => {
                "a record's key stands outside any JSON object: the record has lost its \
                 beginning, or is quoted inside a string"
            }
            StrayKey::AfterItsRecord => {
                "a key stands after the end of its record: a `}` comes too early"
            }
            StrayKey::InUtf16 => {
                "this record is in UTF-16, but the file does not begin with UTF-16's byte order \
                 mark; save all of it in one encoding"
            }
        }
    }
}

/// The word in `"call"`, `\"call\"`, `'call'` or `{call` at the end of the text.
fn last_key(text: &[u8]) -> Option<&[u8]> {
    let mut text = text.trim_ascii_end();
    let mut opening = b'{';
    if let [before @ .., quote @ (b'"' | b'\'')] = text {
        opening = *quote;
        text = before.strip_suffix(b"\\").unwrap_or(before);
    }
    let start = text.iter().rposition(|&byte| byte == opening)? + 1;
    Some(&text[start..])
}
