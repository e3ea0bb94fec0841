//! The lines of the step protocol: a question, and a port's answer.

use super::damage::in_context;
use super::data::Record;
use super::decode;
use super::node::Node;
use super::reader::Reader;
use super::syntax;
use crate::call::Case;

/// A logger's prefix may have a few braces of its own.
const BRACES_TRIED: usize = 8;

/// The one record on a line.
pub fn read_line(line: &[u8]) -> Result<Record, String> {
    let mut records = Reader::new(line);
    match records.next() {
        None => Err("the line holds no record: a JSON object with a `call`".to_owned()),
        Some(Err(error)) => Err(error.cause),
        Some(Ok(_)) if records.next().is_some() => {
            Err("the line holds more than one record".to_owned())
        }
        Some(Ok((_, record))) => Ok(record),
    }
}

/// A port's answer to the case, or `None` if the line holds no JSON object.
pub fn read_answer(line: &[u8], case: &Case) -> Option<Result<Record, String>> {
    let mut tokens = Vec::new();
    let braces = (0..line.len()).filter(|&at| line[at] == b'{');
    for start in braces.take(BRACES_TRIED) {
        let text = &line[start..];
        let parsed = syntax::parse(text, &mut tokens);
        match parsed.length {
            Ok(_) => {
                let answer = decode::answer(Node::root(text, &tokens), case);
                return Some(answer.map_err(|flaw| flaw.cause.into_owned()));
            }
            Err(flaw) if parsed.is_record || text.starts_with(b"{'") => {
                return Some(Err(in_context(text, &flaw)));
            }
            Err(_) => {}
        }
    }
    None
}
