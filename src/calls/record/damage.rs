//! Says what has happened to a record that cannot be parsed.

use super::format::{MAX_RECORD_BYTES, RECORD_TOO_LONG};
use super::recognise::{RECORD_KEYS, is_nested_key, is_record_entry, starts_with_call_id};
use super::syntax::{JsonError, ParseResult};
use followspec_common::text::{matches_id, sanitize};

/// How much of the text on each side of a colon is needed to recognise a key.
pub const CONTEXT_BYTES: usize = 48;

/// Why an object cannot be read.
pub struct Damage {
    pub message: String,
    /// How far below the object's first line the flaw is.
    pub line_offset: u64,
    pub kind: DamagedKind,
}

/// What a damaged object was, as far as can be told.
#[derive(Clone, Copy, PartialEq)]
pub enum DamagedKind {
    Record,
    /// JSON that was cut off, or is broken, before it showed what it is.
    Unknown,
    /// Text that only happens to have a brace, or a long wrapper around records.
    Unrelated,
}

impl Damage {
    /// The text begins with the object, and is all that could be had of the input.
    /// `follows_text` says that the object does not begin its line.
    pub fn diagnose(
        text: &[u8],
        parsed: &ParseResult,
        flaw: &JsonError,
        follows_text: bool,
    ) -> Damage {
        let so_far = &text[..flaw.offset];
        let runs_out = is_unexpected_end(text, flaw);
        let is_too_long = runs_out && text.len() > MAX_RECORD_BYTES;
        let reaches_a_newline =
            so_far.contains(&b'\n') || matches!(text.get(flaw.offset), Some(b'\n'));
        let is_cut_by_its_line = is_single_line_object(so_far) && reaches_a_newline;

        let is_known = |key: &[u8]| RECORD_KEYS.iter().any(|known| matches_id(key, known));
        let has_only_record_keys = parsed.keys(text).all(is_known);
        let has_a_key = parsed.keys(text).next().is_some();
        let is_cut = (runs_out && !is_too_long) || (is_cut_by_its_line && has_a_key);
        // A line of other text may end in a brace, or in another program's unfinished JSON.
        let first_line = so_far.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let ends_its_line = first_line.trim_ascii() == b"{" && (runs_out || reaches_a_newline);
        let victim = if has_record_entry(text, parsed)
            || (is_cut && has_only_record_keys && !follows_text)
        {
            DamagedKind::Record
        } else if follows_text && ends_its_line {
            DamagedKind::Unrelated
        } else if !is_too_long && matches!(text[1..].trim_ascii_start(), [b'"' | b'{', ..]) {
            DamagedKind::Unknown
        } else {
            DamagedKind::Unrelated
        };

        let of_the_whole =
            |cause: &str| Damage { message: cause.to_owned(), line_offset: 0, kind: victim };
        if is_too_long {
            of_the_whole(RECORD_TOO_LONG)
        } else if is_cut_by_its_line {
            of_the_whole("the record is cut off by the end of its line")
        } else if runs_out {
            of_the_whole("the record is cut off by the end of the input")
        } else {
            Damage {
                message: message_with_context(text, flaw),
                line_offset: count_newlines(so_far),
                kind: victim,
            }
        }
    }
}

/// Whether one of the keys that were parsed shows that the object is a record.
pub fn has_record_entry(text: &[u8], parsed: &ParseResult) -> bool {
    parsed.key_ranges.iter().any(|key| {
        let after_the_quote = text[key.end + 1..].trim_ascii_start();
        let value = after_the_quote.strip_prefix(b":").unwrap_or_default();
        is_record_entry(&text[key.clone()], value)
    })
}

/// Whether a record begins somewhere inside an object, even if only within a string.
pub fn contains_record(object: &[u8]) -> bool {
    let mut colons = (0..object.len()).filter(|&at| object[at] == b':');
    colons.any(|at| {
        let is_the_call = |key: Vec<u8>| {
            key.eq_ignore_ascii_case(b"call") && is_record_entry(&key, &object[at + 1..])
        };
        key_before(object, at).is_some_and(is_the_call) || is_debug_printed_call(object, at, false)
    })
}

/// Whether the parser stopped only for want of more text.
pub fn is_unexpected_end(text: &[u8], flaw: &JsonError) -> bool {
    text[flaw.offset..text.len().min(MAX_RECORD_BYTES)].trim_ascii().is_empty()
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

/// The cause, with the text around it: a record's line is too long to search by eye.
pub fn message_with_context(text: &[u8], flaw: &JsonError) -> String {
    let around = &text[flaw.offset.saturating_sub(24)..text.len().min(flaw.offset + 12)];
    let around = String::from_utf8_lossy(around);
    let words: Vec<&str> = around.split_whitespace().collect();
    format!("{}, near `{}`", flaw.message, sanitize(&words.join(" ")))
}

/// A record's key that stands outside any JSON object.
#[derive(Clone, Copy, PartialEq)]
pub enum StrayKey {
    /// One of those at the top of a record.
    TopLevel,
    Utf16InUtf8File,
    /// UTF-8 that has been decoded as UTF-16.
    Utf8InUtf16File,
    /// `call`, in an object that was printed for people.
    NotJson,
    /// A field or an effect.
    Nested,
}

impl StrayKey {
    /// The key that ends at this place: at a colon, an equals sign, or a character of three bytes.
    /// `in_an_object` says that an object which is not JSON has begun on the line.
    pub fn detect(text: &[u8], place: usize, in_an_object: bool) -> Option<StrayKey> {
        let printed =
            || is_debug_printed_call(text, place, in_an_object).then_some(StrayKey::NotJson);
        match text[place] {
            b':' if text[..place].ends_with(b"call") => {
                printed().or_else(|| StrayKey::detect_before_colon(text, place))
            }
            b':' => StrayKey::detect_before_colon(text, place).or_else(printed),
            b'=' => printed(),
            _ => is_misdecoded_key(text, place).then_some(StrayKey::Utf8InUtf16File),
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
/// ToString prints an object. Prose has commas too, so after one the value must be in quotes, unless
/// the line is known to be `in_an_object`.
fn is_debug_printed_call(text: &[u8], separator: usize, in_an_object: bool) -> bool {
    let before = &text[separator.saturating_sub(CONTEXT_BYTES)..separator];
    if !before.windows(4).any(|word| word.eq_ignore_ascii_case(b"call")) {
        return false;
    }
    let before = strip_decoration(before);
    let (before, key) = before.split_at(before.len().saturating_sub("call".len()));
    let value = &text[separator + 1..text.len().min(separator + CONTEXT_BYTES)];
    let is_a_key = match before {
        [.., b'{'] => true,
        [.., b',' | b'('] => in_an_object || matches!(value.trim_ascii_start(), [b'"' | b'\'', ..]),
        _ => false,
    };
    is_a_key && matches_id(key, "call") && starts_with_call_id(&strip_decoration(value))
}

/// The text without white space, quotes and their escapes, square brackets, or a terminal's colours.
fn strip_decoration(mut text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    while let [first, rest @ ..] = text {
        text = match (first, rest) {
            (b'\x1b', _) => rest.splitn(2, |&byte| byte == b'm').nth(1).unwrap_or_default(),
            (b'\\', [b'u', b'0', b'0', b'2', b'2' | b'7', rest @ ..]) => rest,
            _ => {
                plain.extend(
                    (!first.is_ascii_whitespace() && !b"\\\"'[]>".contains(first)).then_some(first),
                );
                rest
            }
        };
    }
    plain
}

/// Whether the character here holds the colon after a record's key. In a UTF-16 file, each two bytes
/// of appended UTF-8 decode as one character, so encoding those again gives the bytes back.
fn is_misdecoded_key(text: &[u8], place: usize) -> bool {
    let own = String::from_utf8_lossy(&text[place..text.len().min(place + 3)]);
    if !own.encode_utf16().any(|unit| unit.to_le_bytes().contains(&b':')) {
        return false;
    }
    let is_wide = |byte: &&u8| !byte.is_ascii();
    let start = place - text[..place].iter().rev().take(CONTEXT_BYTES).take_while(is_wide).count();
    let end = place + text[place..].iter().take(CONTEXT_BYTES).take_while(is_wide).count();
    let around = String::from_utf8_lossy(&text[start..end]);
    [u16::to_le_bytes, u16::to_be_bytes].into_iter().any(|byte_order| {
        let bytes: Vec<u8> = around.encode_utf16().flat_map(byte_order).collect();
        memchr::memchr_iter(b':', &bytes).any(|colon| {
            StrayKey::detect_before_colon(&bytes, colon).is_some_and(|key| key != StrayKey::Nested)
        })
    })
}

/// The word in `"call"`, `\"call\"`, `'call'` or `{call` before the colon at this place.
fn key_before(text: &[u8], colon: usize) -> Option<Vec<u8>> {
    let tail = &text[colon.saturating_sub(CONTEXT_BYTES)..colon];
    let narrowed: Vec<u8> = tail.iter().copied().filter(|&byte| byte != 0).collect();
    let mut rest = narrowed.trim_ascii_end();
    let mut opening = b'{';
    if let [before @ .., quote @ (b'"' | b'\'')] = rest {
        opening = *quote;
        rest = before.strip_suffix(b"\\").unwrap_or(before);
    }
    let start = rest.iter().rposition(|&byte| byte == opening)? + 1;
    Some(rest[start..].to_vec())
}
