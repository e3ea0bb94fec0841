//! The lines of the step protocol: a question, and a port's answer.

use super::damage::{has_record_entry, message_with_context};
use super::data::Record;
use super::decode;
use super::node::Node;
use super::reader::Reader;
use super::recognise::is_answer;
use super::syntax::{self, ParseResult};
use crate::Case;

/// A logger's prefix may have a few braces of its own.
const MAX_ATTEMPTS: usize = 8;

/// The one record on a line.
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

/// A port's answer to the case, or `None` if the line holds none. Other JSON is passed over.
pub fn parse_answer_line(line: &[u8], case: &Case) -> Option<Result<Record, String>> {
    let mut tokens = Vec::new();
    let mut rest = line;
    for _ in 0..MAX_ATTEMPTS {
        let text = &rest[rest.iter().position(|&byte| byte == b'{')?..];
        let parsed = syntax::parse(text, &mut tokens);
        match &parsed.length {
            Ok(_) if is_answer(Node::root(text, &tokens)) => {
                let answer = decode::decode_answer(Node::root(text, &tokens), case);
                return Some(answer.map_err(|flaw| flaw.message.into_owned()));
            }
            Ok(length) => rest = &text[*length..],
            Err(flaw) if is_damaged_answer(text, &parsed) => {
                return Some(Err(message_with_context(text, flaw)));
            }
            Err(_) => rest = &text[1..],
        }
    }
    None
}

/// An echo of the question, even one that is cut short, is no answer.
fn is_damaged_answer(text: &[u8], parsed: &ParseResult) -> bool {
    let is_of_an_answer = |key: &[u8]| key.eq_ignore_ascii_case(b"after");
    let in_pythons_quotes = text.starts_with(b"{'after'") || text.starts_with(b"{'effects'");
    in_pythons_quotes || (parsed.keys(text).any(is_of_an_answer) && has_record_entry(text, parsed))
}
