//! Finds the records in a log, in constant memory.
//!
//! Every `{` is tried as the start of a record. Whatever else is there is passed over, unless it
//! has a record's key: then a record is damaged, and that is an error.

use std::fmt::{self, Display};
use std::io::{self, Read};
use std::ops::RangeInclusive;

use super::syntax::{self, Flaw, Node, Parsed, Token};
use super::{Record, decode};
use crate::call::{Case, Part};

pub const MAX_RECORD_BYTES: usize = 1 << 20;
const CHUNK_BYTES: u64 = 1 << 18;
/// How much of the text already passed is kept, to recognise a key by the colon after it.
const LOOK_BACK: usize = 32;

const TOO_LONG: &str = "the record is longer than 1 MiB";
const STRAY_KEY: &str = "a record's key stands outside any JSON object: the record has lost its \
    beginning, or is quoted inside a string";
const CLOSED_EARLY: &str = "a key stands after the end of its record: a `}` comes too early";
const MIXED_ENCODINGS: &str = "this record is in UTF-16, but the file does not begin with UTF-16's \
    byte order mark; save all of it in one encoding";

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark, as UTF-8 without the mark.
pub fn decoded<R: Read>(input: R) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

#[derive(Debug)]
pub struct ReadError {
    pub line: u64,
    pub cause: String,
    /// The lines of the record that is at fault. None can be read after an error of the input.
    pub lines: RangeInclusive<u64>,
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for ReadError {}

/// Yields each record with the lines that it covers. After an error, it goes on to the next.
pub struct Reader<R> {
    input: Option<R>,
    window: Vec<u8>,
    at: usize,
    tokens: Vec<Token>,
    line: u64,
    current: Line,
    /// The lines so far that held something, but no part of a record.
    pub skipped: u64,
}

/// What is known of the line being read.
#[derive(Default)]
struct Line {
    has_noise: bool,
    has_record: bool,
    /// An error has been reported, and the rest of the line would only repeat it.
    is_spoilt: bool,
    /// Why its first object could not be read. It matters if a record's key turns up later.
    flaw: Option<String>,
}

type Item = Result<(RangeInclusive<u64>, Record), ReadError>;

impl<R: Read> Reader<R> {
    /// Reads UTF-8: see [`decoded`].
    pub fn new(input: R) -> Reader<R> {
        let (window, tokens, current) = Default::default();
        Reader { input: Some(input), window, at: 0, tokens, line: 1, current, skipped: 0 }
    }

    /// Reads more into the window, and says whether there was any.
    fn fill(&mut self) -> io::Result<bool> {
        let Some(mut input) = self.input.take() else { return Ok(false) };
        let passed = self.at.saturating_sub(LOOK_BACK);
        self.window.drain(..passed);
        self.at -= passed;
        let more = input.by_ref().take(CHUNK_BYTES).read_to_end(&mut self.window)? > 0;
        self.input = more.then_some(input);
        Ok(more)
    }

    fn find(&mut self) -> io::Result<Option<Item>> {
        while self.at < self.window.len() || self.fill()? {
            match self.window[self.at] {
                b'\n' => self.end_line(),
                _ if self.current.is_spoilt => {}
                b'{' => {
                    if let Some(item) = self.object()? {
                        return Ok(Some(item));
                    }
                    self.current.has_noise = true;
                }
                b':' => match stray_key(&self.window[..self.at], self.current.has_record) {
                    Some(cause) => {
                        let flaw = self.current.flaw.take().filter(|_| cause == STRAY_KEY);
                        return Ok(Some(Err(self.spoil(0, flaw.unwrap_or(cause.to_owned())))));
                    }
                    None => self.current.has_noise = true,
                },
                b'[' | b']' | b',' | b' ' | b'\t' | b'\r' => {}
                _ => self.current.has_noise = true,
            }
            self.at += 1;
        }
        self.end_line();
        Ok(None)
    }

    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.current);
        self.skipped += u64::from(line.has_noise && !line.has_record);
        self.line += 1;
    }

    /// Reads the object that starts here, if it is a record.
    fn object(&mut self) -> io::Result<Option<Item>> {
        let (Parsed { result, is_record }, runs_out) = loop {
            let available = &self.window[self.at..];
            let text = &available[..available.len().min(MAX_RECORD_BYTES)];
            let parsed = syntax::parse(text, &mut self.tokens);
            let runs_out =
                parsed.result.as_ref().is_err_and(|flaw| text[flaw.at..].trim_ascii().is_empty());
            if !runs_out || available.len() > MAX_RECORD_BYTES || !self.fill()? {
                break (parsed, runs_out);
            }
        };
        let flaw = match result {
            Ok(length) => return Ok(is_record.then(|| self.record(length))),
            Err(flaw) => flaw,
        };

        let text = &self.window[self.at..];
        let is_too_long = runs_out && text.len() > MAX_RECORD_BYTES;
        let lines_down = newlines(&text[..flaw.at]);
        // A record with a key on its first line is meant to be one line, unless the next is indented.
        let mut lines = text[..flaw.at].split(|&byte| byte == b'\n');
        let is_one_line = lines.next().is_some_and(|first| first.contains(&b'"'))
            && !lines.next().is_some_and(|next| next.starts_with(b" ") || next.starts_with(b"\t"));
        let (down, cause) = if is_too_long {
            (0, TOO_LONG.to_owned())
        } else if is_one_line && (lines_down > 0 || text.get(flaw.at) == Some(&b'\n')) {
            (0, "the record is cut off by the end of its line".to_owned())
        } else if runs_out {
            (0, "the record is cut off by the end of the input".to_owned())
        } else {
            (lines_down, format!("{}, {}", flaw.cause, near(text, flaw.at)))
        };
        if is_record || (runs_out && !is_too_long) {
            return Ok(Some(Err(self.spoil(down, cause))));
        }
        self.current.flaw.get_or_insert(cause);
        Ok(None)
    }

    fn record(&mut self, length: usize) -> Item {
        let text = &self.window[self.at..self.at + length];
        let lines = self.line..=self.line + newlines(text);
        let record =
            decode::record(Node::root(text, &self.tokens)).map_err(|Flaw { at, cause }| {
                let line = self.line + newlines(&text[..at]);
                ReadError { line, cause: cause.into_owned(), lines: lines.clone() }
            });
        self.at += length;
        self.line = *lines.end();
        self.current = Line { has_record: true, ..Line::default() };
        Ok((lines, record?))
    }

    /// Gives up on the rest of this line, for a flaw that lies some lines down.
    fn spoil(&mut self, down: u64, cause: String) -> ReadError {
        self.current = Line { is_spoilt: true, has_record: true, ..Line::default() };
        ReadError { line: self.line + down, cause, lines: self.line..=self.line + down }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.find().unwrap_or_else(|error| {
            let lines = self.line..=u64::MAX;
            Some(Err(ReadError { line: self.line, cause: error.to_string(), lines }))
        })
    }
}

fn newlines(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| byte == b'\n').count() as u64
}

/// Why a colon after this text shows a damaged record, if it does.
fn stray_key(text: &[u8], follows_a_record: bool) -> Option<&'static str> {
    let tail = &text[text.len().saturating_sub(LOOK_BACK)..];
    let narrowed: Vec<u8> = tail.iter().copied().filter(|&byte| byte != 0).collect();
    // "call", \"call\", 'call' or {call.
    let (opening, rest) = match narrowed.trim_ascii_end() {
        [rest @ .., quote @ (b'"' | b'\'')] => (*quote, rest.strip_suffix(b"\\").unwrap_or(rest)),
        bare => (b'{', bare),
    };
    let key = &rest[rest.iter().rposition(|&byte| byte == opening)? + 1..];
    if syntax::is_record_key(key) {
        Some(if tail.ends_with(&[0]) { MIXED_ENCODINGS } else { STRAY_KEY })
    } else {
        let is_part = key.eq_ignore_ascii_case(b"effects") || Part::Entity.field(key).is_some();
        (follows_a_record && is_part).then_some(CLOSED_EARLY)
    }
}

/// The text around a flaw: a record's line is too long to search by eye.
fn near(text: &[u8], at: usize) -> String {
    let around = String::from_utf8_lossy(&text[at.saturating_sub(24)..text.len().min(at + 12)]);
    let words: Vec<&str> = around.split_whitespace().collect();
    format!("near `{}`", crate::text::printable(&words.join(" ")))
}

/// The one record on a line of the step protocol.
pub fn read_line(line: &[u8]) -> Result<Record, String> {
    let mut records = Reader::new(line);
    match (records.next(), records.next()) {
        (Some(Err(error)), _) => Err(error.cause),
        (Some(Ok((_, record))), None) => Ok(record),
        (Some(Ok(_)), Some(_)) => Err("the line holds more than one record".to_owned()),
        (None, _) => Err("the line holds no record: a JSON object with a `call`".to_owned()),
    }
}

/// A port's answer to the case, or `None` if the line holds no JSON object.
pub fn read_answer(line: &[u8], case: &Case) -> Option<Result<Record, String>> {
    let mut tokens = Vec::new();
    // A logger's prefix may have a few braces of its own.
    for start in (0..line.len()).filter(|&at| line[at] == b'{').take(8) {
        let text = &line[start..];
        let Parsed { result, is_record } = syntax::parse(text, &mut tokens);
        let damaged = |flaw: Flaw| format!("{}, {}", flaw.cause, near(text, flaw.at));
        match result {
            Ok(_) => {
                let answer = decode::answer(Node::root(text, &tokens), case);
                return Some(answer.map_err(|flaw| flaw.cause.into_owned()));
            }
            Err(flaw) if is_record || text.starts_with(b"{'") => return Some(Err(damaged(flaw))),
            Err(_) => {}
        }
    }
    None
}
