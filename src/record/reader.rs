//! Finds the records in a log, in constant memory.
//!
//! Every `{` is tried as the start of a record. Whatever else is there is passed over, unless it
//! has a record's key: then a record is damaged, and that is an error.

use std::fmt::{self, Display};
use std::io::{self, Read};
use std::ops::RangeInclusive;

use super::damage::{Damage, LOOK_BACK, StrayKey, newlines, runs_out};
use super::data::Record;
use super::decode;
use super::format::MAX_RECORD_BYTES;
use super::node::Node;
use super::syntax::{self, Parsed, Token};

const CHUNK_BYTES: u64 = 1 << 18;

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

type ReadResult = Result<(RangeInclusive<u64>, Record), ReadError>;

/// Yields each record with the lines that it covers. After an error, it goes on to the next.
pub struct Reader<R> {
    /// `None` once it has ended or failed.
    input: Option<R>,
    /// The part of the input that is in memory, and the place in it.
    window: Vec<u8>,
    at: usize,
    tokens: Vec<Token>,
    line: u64,
    this_line: LineSoFar,
    /// The lines so far that held something, but no part of a record.
    pub skipped: u64,
}

#[derive(Default)]
struct LineSoFar {
    has_other_text: bool,
    has_record: bool,
    /// An error has been reported, and the rest of the line would only repeat it.
    is_given_up: bool,
    /// Why its first object could not be read. It matters if a record's key turns up later.
    first_flaw: Option<String>,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8: see [`decoded`].
    pub fn new(input: R) -> Reader<R> {
        Reader {
            input: Some(input),
            window: Vec::new(),
            at: 0,
            tokens: Vec::new(),
            line: 1,
            this_line: LineSoFar::default(),
            skipped: 0,
        }
    }

    /// Reads more into the window, and says whether there was any.
    fn fill(&mut self) -> io::Result<bool> {
        let Some(mut input) = self.input.take() else { return Ok(false) };
        let passed = self.at.saturating_sub(LOOK_BACK);
        self.window.drain(..passed);
        self.at -= passed;
        if input.by_ref().take(CHUNK_BYTES).read_to_end(&mut self.window)? == 0 {
            return Ok(false);
        }
        self.input = Some(input);
        Ok(true)
    }

    fn find(&mut self) -> io::Result<Option<ReadResult>> {
        while self.at < self.window.len() || self.fill()? {
            match self.window[self.at] {
                b'\n' => self.end_line(),
                _ if self.this_line.is_given_up => {}
                b'{' => {
                    if let Some(result) = self.object()? {
                        return Ok(Some(result));
                    }
                    self.this_line.has_other_text = true;
                }
                b':' => {
                    if let Some(error) = self.stray_key() {
                        return Ok(Some(Err(error)));
                    }
                    self.this_line.has_other_text = true;
                }
                b'[' | b']' | b',' | b' ' | b'\t' | b'\r' => {}
                _ => self.this_line.has_other_text = true,
            }
            self.at += 1;
        }
        self.end_line();
        Ok(None)
    }

    fn end_line(&mut self) {
        if self.this_line.has_other_text && !self.this_line.has_record {
            self.skipped += 1;
        }
        self.this_line = LineSoFar::default();
        self.line += 1;
    }

    /// The error, if the colon here follows a key that should be inside a record.
    fn stray_key(&mut self) -> Option<ReadError> {
        let stray = StrayKey::ending(&self.window[..self.at], self.this_line.has_record)?;
        let cause = match self.this_line.first_flaw.take() {
            Some(flaw) if stray == StrayKey::OutsideAnObject => flaw,
            _ => stray.cause().to_owned(),
        };
        Some(self.give_up_the_line(0, cause))
    }

    /// Parses the object that starts here, with as much more of the input as it takes.
    fn parse(&mut self) -> io::Result<Parsed> {
        loop {
            let available = &self.window[self.at..];
            let text = &available[..available.len().min(MAX_RECORD_BYTES)];
            let parsed = syntax::parse(text, &mut self.tokens);
            let wants_more = parsed.length.as_ref().is_err_and(|flaw| runs_out(text, flaw));
            if !wants_more || available.len() > MAX_RECORD_BYTES || !self.fill()? {
                return Ok(parsed);
            }
        }
    }

    /// Reads the object that starts here, if it is a record.
    fn object(&mut self) -> io::Result<Option<ReadResult>> {
        let parsed = self.parse()?;
        let damage = match parsed.length {
            Ok(length) if parsed.is_record => return Ok(Some(self.record(length))),
            Ok(_) => return Ok(None),
            Err(flaw) => Damage::of(&self.window[self.at..], &flaw),
        };
        if parsed.is_record || damage.ends_the_input {
            return Ok(Some(Err(self.give_up_the_line(damage.lines_down, damage.cause))));
        }
        self.this_line.first_flaw.get_or_insert(damage.cause);
        Ok(None)
    }

    fn record(&mut self, length: usize) -> ReadResult {
        let text = &self.window[self.at..self.at + length];
        let lines = self.line..=self.line + newlines(text);
        self.at += length;
        self.line = *lines.end();
        self.this_line = LineSoFar { has_record: true, ..LineSoFar::default() };
        match decode::record(Node::root(text, &self.tokens)) {
            Ok(record) => Ok((lines, record)),
            Err(flaw) => {
                let line = lines.start() + newlines(&text[..flaw.at]);
                Err(ReadError { line, cause: flaw.cause.into_owned(), lines })
            }
        }
    }

    /// The flaw may lie some lines down, in a record that begins on this one.
    fn give_up_the_line(&mut self, lines_down: u64, cause: String) -> ReadError {
        self.this_line = LineSoFar { is_given_up: true, has_record: true, ..LineSoFar::default() };
        let line = self.line + lines_down;
        ReadError { line, cause, lines: self.line..=line }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = ReadResult;

    fn next(&mut self) -> Option<ReadResult> {
        self.find().unwrap_or_else(|error| {
            let lines = self.line..=u64::MAX;
            Some(Err(ReadError { line: self.line, cause: error.to_string(), lines }))
        })
    }
}
