//! Finds the records in a log, in constant memory.
//!
//! Every `{` is tried as the start of a record. Whatever else is there is passed over, unless it
//! is plainly a damaged record, which is an error. A line that only may be one is noted.

use std::io::{self, Read};
use std::ops::RangeInclusive;

use super::damage::{
    CONTEXT_BYTES, Damage, DamagedKind, StrayKey, contains_record, count_newlines,
    is_unexpected_end,
};
use super::data::Record;
use super::decode;
use super::error::ReadError;
use super::format::MAX_RECORD_BYTES;
use super::node::Node;
use super::recognise::{ObjectClass, classify};
use super::surroundings::{BracketTracker, LineState, OpenArray, SkippedLines};
use super::syntax::{self, ParseResult, Token};

const CHUNK_BYTES: u64 = 1 << 18;

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark, as UTF-8 without the mark.
pub fn transcode_to_utf8<R: Read>(input: R) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

type ReadResult = Result<(RangeInclusive<u64>, Record), ReadError>;

/// Yields each record with the lines that it covers. After an error, it goes on to the next.
pub struct Reader<R> {
    /// `None` once it has ended or failed.
    input: Option<R>,
    /// The part of the input that is in memory, and the place in it.
    buffer: Vec<u8>,
    position: usize,
    tokens: Vec<Token>,
    line: u64,
    line_state: LineState,
    brackets: BracketTracker,
    /// A record over several lines has been found damaged, and the rest of it may still follow.
    in_damaged_record: bool,
    pub skipped: SkippedLines,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8: see [`decoded`].
    pub fn new(input: R) -> Reader<R> {
        Reader {
            input: Some(input),
            buffer: Vec::new(),
            position: 0,
            tokens: Vec::new(),
            line: 1,
            line_state: LineState::default(),
            brackets: BracketTracker::default(),
            in_damaged_record: false,
            skipped: SkippedLines::default(),
        }
    }

    /// Reads more into the window, and says whether there was any.
    fn fill_buffer(&mut self) -> io::Result<bool> {
        let Some(mut input) = self.input.take() else { return Ok(false) };
        let passed = self.position.saturating_sub(CONTEXT_BYTES);
        self.buffer.drain(..passed);
        self.position -= passed;
        if input.by_ref().take(CHUNK_BYTES).read_to_end(&mut self.buffer)? == 0 {
            return Ok(false);
        }
        self.input = Some(input);
        Ok(true)
    }

    fn find_next(&mut self) -> io::Result<Option<ReadResult>> {
        while self.position < self.buffer.len() || self.fill_buffer()? {
            let byte = self.buffer[self.position];
            match byte {
                b'\n' => self.end_line(),
                _ if self.line_state.is_abandoned => {}
                b'{' => match self.read_object()? {
                    Some(result) => return Ok(Some(result)),
                    None => self.line_state.has_other_text = true,
                },
                b':' | b'=' | 0xe0..=0xef => match self.check_stray_key()? {
                    Some(error) => return Ok(Some(Err(error))),
                    None => self.line_state.has_other_text = true,
                },
                b'[' | b']' | b',' | b' ' | b'\t' | b'\r' => {}
                _ => self.line_state.has_other_text = true,
            }
            self.brackets.on_byte(byte, self.line);
            self.position += 1;
        }
        self.end_line();
        Ok(self.brackets.open_array.take().map(|array| Err(unclosed_array_error(array))))
    }

    fn end_line(&mut self) {
        if self.line_state.has_other_text && !self.line_state.has_record {
            self.skipped.lines += 1;
        }
        self.line_state = LineState::default();
        self.line += 1;
    }

    /// The error, if a key ends here that should be inside a record.
    fn check_stray_key(&mut self) -> io::Result<Option<ReadError>> {
        if self.buffer.len() - self.position < CONTEXT_BYTES {
            self.fill_buffer()?;
        }
        let Some(stray) =
            StrayKey::detect(&self.buffer, self.position, self.line_state.first_error.is_some())
        else {
            return Ok(None);
        };
        if self.in_damaged_record && matches!(stray, StrayKey::TopLevel | StrayKey::Nested) {
            return Ok(None);
        }
        if stray == StrayKey::Nested && !self.line_state.has_record {
            self.skipped.mark_suspect(self.line);
            return Ok(None);
        }
        let cause = match self.line_state.first_error.take() {
            Some(flaw) if stray == StrayKey::TopLevel => flaw,
            _ => stray.message().to_owned(),
        };
        Ok(Some(self.abandon_line(0, cause)))
    }

    /// Parses the object that starts here, with as much more of the input as it takes.
    fn parse_object(&mut self) -> io::Result<ParseResult> {
        loop {
            let available = &self.buffer[self.position..];
            let text = &available[..available.len().min(MAX_RECORD_BYTES)];
            let parsed = syntax::parse(text, &mut self.tokens);
            let wants_more =
                parsed.length.as_ref().is_err_and(|flaw| is_unexpected_end(text, flaw));
            if !wants_more || available.len() > MAX_RECORD_BYTES || !self.fill_buffer()? {
                return Ok(parsed);
            }
        }
    }

    /// Reads the object that starts here, if it is a record.
    fn read_object(&mut self) -> io::Result<Option<ReadResult>> {
        let parsed = self.parse_object()?;
        let text = &self.buffer[self.position..];
        let damage = match &parsed.length {
            Ok(length) => return Ok(self.read_valid_object(*length)),
            Err(flaw) => Damage::diagnose(text, &parsed, flaw, self.line_state.has_other_text),
        };
        match damage.kind {
            DamagedKind::Record => {
                self.in_damaged_record = damage.line_offset > 0;
                return Ok(Some(Err(self.abandon_line(damage.line_offset, damage.message))));
            }
            DamagedKind::Unknown => self.skipped.mark_suspect(self.line),
            DamagedKind::Unrelated => {}
        }
        self.line_state.first_error.get_or_insert(damage.message);
        Ok(None)
    }

    fn read_valid_object(&mut self, length: usize) -> Option<ReadResult> {
        let text = &self.buffer[self.position..self.position + length];
        let likeness = classify(Node::root(text, &self.tokens));
        if likeness == ObjectClass::Record {
            return Some(self.read_record(length));
        }
        if contains_record(text) {
            return None; // The search goes on inside it.
        }
        if likeness == ObjectClass::Suspect {
            self.skipped.mark_suspect(self.line);
        }
        for _ in 0..count_newlines(text) {
            self.line_state.has_other_text = true;
            self.end_line();
        }
        self.position += length - 1;
        None
    }

    fn read_record(&mut self, length: usize) -> ReadResult {
        let text = &self.buffer[self.position..self.position + length];
        let lines = self.line..=self.line + count_newlines(text);
        if let Some(earlier) = self.brackets.on_record(*lines.end()) {
            return Err(unclosed_array_error(earlier)); // The record is read next.
        }
        self.position += length;
        self.line = *lines.end();
        self.in_damaged_record = false;
        self.line_state = LineState { has_record: true, ..LineState::default() };
        match decode::decode_record(Node::root(text, &self.tokens)) {
            Ok(record) => Ok((lines, record)),
            Err(flaw) => {
                let line = lines.start() + count_newlines(&text[..flaw.offset]);
                Err(ReadError { line, message: flaw.message.into_owned(), lines })
            }
        }
    }

    /// The flaw may lie some lines down, in a record that begins on this one.
    fn abandon_line(&mut self, lines_down: u64, cause: String) -> ReadError {
        self.line_state =
            LineState { is_abandoned: true, has_record: true, ..LineState::default() };
        // The `]` may be in what is given up.
        self.brackets = BracketTracker::default();
        let line = self.line + lines_down;
        ReadError { line, message: cause, lines: self.line..=line }
    }
}

fn unclosed_array_error(array: OpenArray) -> ReadError {
    let OpenArray { first_line, last_line } = array;
    let cause = format!("the array that begins on line {first_line} is cut off: it has no `]`");
    ReadError { line: last_line, message: cause, lines: last_line..=last_line }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = ReadResult;

    fn next(&mut self) -> Option<ReadResult> {
        self.find_next().unwrap_or_else(|error| {
            let lines = self.line..=u64::MAX;
            Some(Err(ReadError { line: self.line, message: error.to_string(), lines }))
        })
    }
}
