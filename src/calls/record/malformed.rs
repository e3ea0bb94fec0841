//! Diagnoses malformed records, so that a corrupted log gives an error and is not silently skipped.
//!
//! [`Diagnosis`] handles an object that fails to parse. [`StrayKey`] handles a record's key outside
//! any object, which is the sign of a lost beginning, of mixed encodings, or of output that is not
//! JSON.

use super::classify::{
    ObjectClass, is_nested_key, is_record_entry, is_record_key, starts_with_call_id,
};
use super::lenient_json::{JsonError, ParsedObject};
use super::{MAX_RECORD_BYTES, RECORD_TOO_LONG};
use followspec_common::text::{matches_id, sanitize};

/// How much of the text on each side of a colon is needed to recognise a key.
pub const CONTEXT_BYTES: usize = 48;

/// Why an object failed to parse, and whether it was meant to be a record.
pub struct Diagnosis {
    pub message: String,
    /// The line of the error, relative to the object's first line.
    pub line_offset: u64,
    pub class: ObjectClass,
}

impl Diagnosis {
    /// `text` is all the buffered input from the start of the object.
    /// `follows_text` says that the object does not begin its line.
    pub fn new(
        text: &[u8],
        parsed: &ParsedObject,
        error: &JsonError,
        follows_text: bool,
    ) -> Diagnosis {
        let parsed_text = &text[..error.offset];
        let is_at_end = is_unexpected_end(text, error);
        let is_too_long = is_at_end && text.len() > MAX_RECORD_BYTES;
        let reaches_newline =
            parsed_text.contains(&b'\n') || matches!(text.get(error.offset), Some(b'\n'));
        let is_truncated_by_newline = is_single_line_object(parsed_text) && reaches_newline;

        let has_only_record_keys = parsed.keys(text).all(is_record_key);
        let has_key = parsed.keys(text).next().is_some();
        let is_truncated = (is_at_end && !is_too_long) || (is_truncated_by_newline && has_key);
        // A line of other text may end in a brace, or in another program's unfinished JSON.
        let first_line = parsed_text.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let ends_its_line = first_line.trim_ascii() == b"{" && (is_at_end || reaches_newline);
        let class = if has_record_entry(text, parsed)
            || (is_truncated && has_only_record_keys && !follows_text)
        {
            ObjectClass::Record
        } else if follows_text && ends_its_line {
            ObjectClass::Unrelated
        } else if !is_too_long && matches!(text[1..].trim_ascii_start(), [b'"' | b'{', ..]) {
            ObjectClass::Suspect
        } else {
            ObjectClass::Unrelated
        };

        let (message, line_offset) = if is_too_long {
            (RECORD_TOO_LONG.to_owned(), 0)
        } else if is_truncated_by_newline {
            ("the record is cut off by the end of its line".to_owned(), 0)
        } else if is_at_end {
            ("the record is cut off by the end of the input".to_owned(), 0)
        } else {
            (message_with_context(text, error), count_newlines(parsed_text))
        };
        Diagnosis { message, line_offset, class }
    }
}

/// Whether one of the keys that were parsed shows that the object is a record.
pub fn has_record_entry(text: &[u8], parsed: &ParsedObject) -> bool {
    parsed.key_ranges.iter().any(|key| {
        let after_key = text[key.end + 1..].trim_ascii_start();
        let value = after_key.strip_prefix(b":").unwrap_or_default();
        is_record_entry(&text[key.clone()], value)
    })
}

/// Whether a record begins somewhere inside an object, even if only within a string.
pub fn contains_record(object: &[u8]) -> bool {
    let mut colons = (0..object.len()).filter(|&at| object[at] == b':');
    colons.any(|at| {
        let is_call_key = |key: Vec<u8>| {
            key.eq_ignore_ascii_case(b"call") && is_record_entry(&key, &object[at + 1..])
        };
        key_before(object, at).is_some_and(is_call_key) || is_debug_printed_call(object, at, false)
    })
}

/// Whether the parser failed only because the text ended.
pub fn is_unexpected_end(text: &[u8], error: &JsonError) -> bool {
    text[error.offset..text.len().min(MAX_RECORD_BYTES)].trim_ascii().is_empty()
}

/// An object with a key on its first line is meant to be one line, unless the next is indented.
fn is_single_line_object(text: &[u8]) -> bool {
    let mut lines = text.split(|&byte| byte == b'\n');
    let first = lines.next().unwrap_or_default();
    let second = lines.next().unwrap_or_default();
    first.contains(&b'"') && !matches!(second, [b' ' | b'\t', ..])
}

pub fn count_newlines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

/// The error's message with the text around it, because a record's line is too long to search by
/// eye.
pub fn message_with_context(text: &[u8], error: &JsonError) -> String {
    let around = &text[error.offset.saturating_sub(24)..text.len().min(error.offset + 12)];
    let around = String::from_utf8_lossy(around);
    let words: Vec<&str> = around.split_whitespace().collect();
    format!("{}, near `{}`", error.message, sanitize(&words.join(" ")))
}

/// A record's key that appears outside any JSON object.
#[derive(Clone, Copy, PartialEq)]
pub enum StrayKey {
    /// A top-level key of a record.
    TopLevel,
    Utf16InUtf8File,
    /// UTF-8 that has been decoded as UTF-16.
    Utf8InUtf16File,
    /// `call`, in the debug output of an object.
    NotJson,
    /// A field or an effect.
    Nested,
}

impl StrayKey {
    /// Detects a key that ends at `offset`, where there is a colon, an equals sign, or the first
    /// byte of a three-byte character. `in_object` says that an object which is not JSON has begun
    /// on the line.
    pub fn detect(text: &[u8], offset: usize, in_object: bool) -> Option<StrayKey> {
        let printed =
            || is_debug_printed_call(text, offset, in_object).then_some(StrayKey::NotJson);
        match text[offset] {
            b':' if text[..offset].ends_with(b"call") => {
                printed().or_else(|| StrayKey::detect_before_colon(text, offset))
            }
            b':' => StrayKey::detect_before_colon(text, offset).or_else(printed),
            b'=' => printed(),
            _ => is_misdecoded_key(text, offset).then_some(StrayKey::Utf8InUtf16File),
        }
    }

    fn detect_before_colon(text: &[u8], colon: usize) -> Option<StrayKey> {
        let key = key_before(text, colon)?;
        if is_record_entry(&key, &text[colon + 1..]) {
            let is_wide = text[..colon].ends_with(&[0]);
            return Some(if is_wide { StrayKey::Utf16InUtf8File } else { StrayKey::TopLevel });
        }
        let is_quoted = text[..colon].trim_ascii_end().ends_with(b"\"");
        (is_quoted && is_nested_key(&key)).then_some(StrayKey::Nested)
    }

    pub fn message(self) -> &'static str {
        match self {
            StrayKey::TopLevel => {
                "a record's key stands outside any JSON object: the record has lost its \
                 beginning, or is quoted inside a string"
            }
            StrayKey::Utf16InUtf8File => {
                "this record is in UTF-16, but the file does not begin with UTF-16's byte order \
                 mark; save all of it in one encoding"
            }
            StrayKey::Utf8InUtf16File => {
                "this record is in UTF-8, but the file begins in UTF-16; save all of it in one \
                 encoding"
            }
            StrayKey::NotJson => {
                "this record is not JSON, since its keys are not in plain \"quotes\"; write it with a \
                 JSON encoder, such as JSON.stringify"
            }
            StrayKey::Nested => "a key stands after the end of its record: a `}` comes too early",
        }
    }
}

/// Whether this is the separator in `{ call: 'follow'` or `{ Call = Follow`, as a console or a
/// ToString prints an object. Prose has commas too, so after one the value must be in quotes,
/// unless an object is known to have begun on the line.
fn is_debug_printed_call(text: &[u8], separator: usize, in_object: bool) -> bool {
    let before = &text[separator.saturating_sub(CONTEXT_BYTES)..separator];
    if !before.windows(4).any(|word| word.eq_ignore_ascii_case(b"call")) {
        return false;
    }
    let before = strip_decoration(before);
    let (before, key) = before.split_at(before.len().saturating_sub("call".len()));
    let value = &text[separator + 1..text.len().min(separator + CONTEXT_BYTES)];
    let is_key = match before {
        [.., b'{'] => true,
        [.., b',' | b'('] => in_object || matches!(value.trim_ascii_start(), [b'"' | b'\'', ..]),
        _ => false,
    };
    is_key && matches_id(key, "call") && starts_with_call_id(&strip_decoration(value))
}

/// The text without white space, quotes and their escapes, square brackets, or ANSI colour codes.
fn strip_decoration(mut text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    while let [first, rest @ ..] = text {
        text = match (first, rest) {
            (b'\x1b', _) => rest.splitn(2, |&byte| byte == b'm').nth(1).unwrap_or_default(),
            (b'\\', [b'u', b'0', b'0', b'2', b'2' | b'7', rest @ ..]) => rest,
            _ if first.is_ascii_whitespace() || b"\\\"'[]>".contains(first) => rest,
            _ => {
                plain.push(*first);
                rest
            }
        };
    }
    plain
}

/// Whether the character here holds the colon after a record's key. In a UTF-16 file, each two
/// bytes of appended UTF-8 decode as one character, so encoding those again gives the bytes back.
fn is_misdecoded_key(text: &[u8], offset: usize) -> bool {
    let character = String::from_utf8_lossy(&text[offset..text.len().min(offset + 3)]);
    if !character.encode_utf16().any(|unit| unit.to_le_bytes().contains(&b':')) {
        return false;
    }
    let is_wide = |byte: &&u8| !byte.is_ascii();
    let start =
        offset - text[..offset].iter().rev().take(CONTEXT_BYTES).take_while(is_wide).count();
    let end = offset + text[offset..].iter().take(CONTEXT_BYTES).take_while(is_wide).count();
    let around = String::from_utf8_lossy(&text[start..end]);
    [u16::to_le_bytes, u16::to_be_bytes].into_iter().any(|byte_order| {
        let bytes: Vec<u8> = around.encode_utf16().flat_map(byte_order).collect();
        memchr::memchr_iter(b':', &bytes).any(|colon| {
            StrayKey::detect_before_colon(&bytes, colon).is_some_and(|key| key != StrayKey::Nested)
        })
    })
}

/// The word in `"call"`, `\"call\"`, `'call'` or `{call` before the colon at this offset.
fn key_before(text: &[u8], colon: usize) -> Option<Vec<u8>> {
    let tail = &text[colon.saturating_sub(CONTEXT_BYTES)..colon];
    let without_nuls: Vec<u8> = tail.iter().copied().filter(|&byte| byte != 0).collect();
    let mut rest = without_nuls.trim_ascii_end();
    let mut opening = b'{';
    if let [before @ .., quote @ (b'"' | b'\'')] = rest {
        opening = *quote;
        rest = before.strip_suffix(b"\\").unwrap_or(before);
    }
    let start = rest.iter().rposition(|&byte| byte == opening)? + 1;
    Some(rest[start..].to_vec())
}
