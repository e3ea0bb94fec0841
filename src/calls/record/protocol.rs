//! Parses the lines of the step protocol, by which followspec talks to a port: each question is a
//! record on one line, and each answer is an object on one line.

use super::classify::is_answer;
use super::decode::decode_answer;
use super::lenient_json::{self, Node, ParsedObject};
use super::malformed::{has_record_entry, message_with_context};
use super::{Reader, Record};
use crate::Case;

/// How many `{` on a line are tried. A logger's prefix may have a few braces of its own.
const MAX_ATTEMPTS: usize = 8;

/// Parses a line that must contain exactly one record.
pub fn parse_record_line(line: &[u8]) -> Result<Record, String> {
    let mut records = Reader::new(line);
    let Some(first) = records.next() else {
        return Err("the line holds no record: a JSON object with a `call`".to_owned());
    };
    let (_, record) = first.map_err(|error| error.message)?;
    match records.next() {
        None => Ok(record),
        Some(Ok(_)) => Err("the line holds more than one record".to_owned()),
        Some(Err(error)) => Err(error.message),
    }
}

/// Parses a port's answer to the case, or returns `None` if the line has none. Other JSON is
/// skipped.
pub fn parse_answer_line(line: &[u8], case: &Case) -> Option<Result<Record, String>> {
    let mut tokens = Vec::new();
    let mut rest = line;
    for _ in 0..MAX_ATTEMPTS {
        let text = &rest[rest.iter().position(|&byte| byte == b'{')?..];
        let parsed = lenient_json::parse(text, &mut tokens);
        match &parsed.length {
            Ok(_) if is_answer(Node::root(text, &tokens)) => {
                let answer = decode_answer(Node::root(text, &tokens), case);
                return Some(answer.map_err(|error| error.message.into_owned()));
            }
            Ok(length) => rest = &text[*length..],
            Err(error) if is_malformed_answer(text, &parsed) => {
                return Some(Err(message_with_context(text, error)));
            }
            Err(_) => rest = &text[1..],
        }
    }
    None
}

/// An echo of the question, even a truncated one, does not count as an answer.
fn is_malformed_answer(text: &[u8], parsed: &ParsedObject) -> bool {
    let is_answer_key = |key: &[u8]| key.eq_ignore_ascii_case(b"after");
    let is_python_repr = text.starts_with(b"{'after'") || text.starts_with(b"{'effects'");
    is_python_repr || (parsed.keys(text).any(is_answer_key) && has_record_entry(text, parsed))
}
