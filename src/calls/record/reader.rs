//! Finds the records in a log, in constant memory.
//!
//! Every `{` is tried as the start of a record. Whatever else is there is passed over, unless it
//! is plainly a damaged record, which is an error. A line that only may be one is noted.

use std::io::{self, Read};
use std::ops::RangeInclusive;

use super::damage::{CONTEXT_BYTES, Damage, StrayKey, Victim, newlines, runs_out, wraps_a_record};
use super::data::Record;
use super::decode;
use super::error::ReadError;
use super::format::MAX_RECORD_BYTES;
use super::node::Node;
use super::recognise::{Likeness, likeness};
use super::surroundings::{Brackets, LineSoFar, OpenArray, Skipped};
use super::syntax::{self, Parsed, Token};

const CHUNK_BYTES: u64 = 1 << 18;

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark, as UTF-8 without the mark.
pub fn decoded<R: Read>(input: R) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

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
    brackets: Brackets,
    /// A record over several lines has been found damaged, and the rest of it may still follow.
    is_in_damage: bool,
    pub skipped: Skipped,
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
            brackets: Brackets::default(),
            is_in_damage: false,
            skipped: Skipped::default(),
        }
    }

    /// Reads more into the window, and says whether there was any.
    fn fill(&mut self) -> io::Result<bool> {
        let Some(mut input) = self.input.take() else { return Ok(false) };
        let passed = self.at.saturating_sub(CONTEXT_BYTES);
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
            let byte = self.window[self.at];
            match byte {
                b'\n' => self.end_line(),
                _ if self.this_line.is_given_up => {}
                b'{' => match self.object()? {
                    Some(result) => return Ok(Some(result)),
                    None => self.this_line.has_other_text = true,
                },
                b':' | b'=' | 0xe0..=0xef => match self.stray_key()? {
                    Some(error) => return Ok(Some(Err(error))),
                    None => self.this_line.has_other_text = true,
                },
                b'[' | b']' | b',' | b' ' | b'\t' | b'\r' => {}
                _ => self.this_line.has_other_text = true,
            }
            self.brackets.see(byte, self.line);
            self.at += 1;
        }
        self.end_line();
        Ok(self.brackets.array.take().map(|array| Err(never_closed(array))))
    }

    fn end_line(&mut self) {
        if self.this_line.has_other_text && !self.this_line.has_record {
            self.skipped.lines += 1;
        }
        self.this_line = LineSoFar::default();
        self.line += 1;
    }

    /// The error, if a key ends here that should be inside a record.
    fn stray_key(&mut self) -> io::Result<Option<ReadError>> {
        if self.window.len() - self.at < CONTEXT_BYTES {
            self.fill()?;
        }
        let Some(stray) = StrayKey::at(&self.window, self.at, self.this_line.first_flaw.is_some())
        else {
            return Ok(None);
        };
        if self.is_in_damage && matches!(stray, StrayKey::Outer | StrayKey::Inner) {
            return Ok(None);
        }
        if stray == StrayKey::Inner && !self.this_line.has_record {
            self.skipped.doubt(self.line);
            return Ok(None);
        }
        let cause = match self.this_line.first_flaw.take() {
            Some(flaw) if stray == StrayKey::Outer => flaw,
            _ => stray.cause().to_owned(),
        };
        Ok(Some(self.give_up_the_line(0, cause)))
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
        let text = &self.window[self.at..];
        let damage = match &parsed.length {
            Ok(length) => return Ok(self.whole_object(*length)),
            Err(flaw) => Damage::of(text, &parsed, flaw, self.this_line.has_other_text),
        };
        match damage.victim {
            Victim::Record => {
                self.is_in_damage = damage.lines_down > 0;
                return Ok(Some(Err(self.give_up_the_line(damage.lines_down, damage.cause))));
            }
            Victim::Unknown => self.skipped.doubt(self.line),
            Victim::Nothing => {}
        }
        self.this_line.first_flaw.get_or_insert(damage.cause);
        Ok(None)
    }

    fn whole_object(&mut self, length: usize) -> Option<ReadResult> {
        let text = &self.window[self.at..self.at + length];
        let likeness = likeness(Node::root(text, &self.tokens));
        if likeness == Likeness::Record {
            return Some(self.record(length));
        }
        if wraps_a_record(text) {
            return None; // The search goes on inside it.
        }
        if likeness == Likeness::Doubtful {
            self.skipped.doubt(self.line);
        }
        for _ in 0..newlines(text) {
            self.this_line.has_other_text = true;
            self.end_line();
        }
        self.at += length - 1;
        None
    }

    fn record(&mut self, length: usize) -> ReadResult {
        let text = &self.window[self.at..self.at + length];
        let lines = self.line..=self.line + newlines(text);
        if let Some(earlier) = self.brackets.see_record(*lines.end()) {
            return Err(never_closed(earlier)); // The record is read next.
        }
        self.at += length;
        self.line = *lines.end();
        self.is_in_damage = false;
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
        // The `]` may be in what is given up.
        self.brackets = Brackets::default();
        let line = self.line + lines_down;
        ReadError { line, cause, lines: self.line..=line }
    }
}

fn never_closed(array: OpenArray) -> ReadError {
    let OpenArray { first_line, last_line } = array;
    let cause = format!("the array that begins on line {first_line} is cut off: it has no `]`");
    ReadError { line: last_line, cause, lines: last_line..=last_line }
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
