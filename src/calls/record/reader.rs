//! A streaming reader that finds the records in a log, in constant memory.
//!
//! Every `{` is tried as the start of a record. Other text is skipped, unless it is clearly a
//! malformed record, which is an error. A line that only may be one is counted as suspect.

use std::io::{self, Read};
use std::ops::RangeInclusive;

use super::classify::{ObjectClass, classify};
use super::decode::decode_record;
use super::lenient_json::{self, Node, ParsedObject, Token};
use super::malformed::{
    CONTEXT_BYTES, Diagnosis, StrayKey, contains_record, count_newlines, is_unexpected_end,
};
use super::{MAX_RECORD_BYTES, Record};

const CHUNK_BYTES: u64 = 1 << 18;

/// Converts UTF-8, or UTF-16 with a byte order mark, to UTF-8 without a mark.
pub fn transcode_to_utf8<R: Read>(input: R) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// A record could not be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ReadError {
    pub line: u64,
    pub message: String,
    /// The lines of the bad record. After an I/O error, this extends to `u64::MAX`.
    pub lines: RangeInclusive<u64>,
}

type ReadResult = Result<(RangeInclusive<u64>, Record), ReadError>;

/// Yields each record with the lines that it covers. After an error, it goes on to the next.
pub struct Reader<R> {
    /// `None` once it has ended or failed.
    input: Option<R>,
    /// A sliding window over the input, and the read position in it.
    buffer: Vec<u8>,
    position: usize,
    tokens: Vec<Token>,
    line: u64,
    line_state: LineState,
    brackets: BracketTracker,
    /// A multi-line record was malformed, and the rest of it may still follow.
    in_malformed_record: bool,
    pub skipped: SkippedLines,
}

impl<R: Read> Reader<R> {
    /// The input must be UTF-8: see [`transcode_to_utf8`].
    pub fn new(input: R) -> Reader<R> {
        Reader {
            input: Some(input),
            buffer: Vec::new(),
            position: 0,
            tokens: Vec::new(),
            line: 1,
            line_state: LineState::default(),
            brackets: BracketTracker::default(),
            in_malformed_record: false,
            skipped: SkippedLines::default(),
        }
    }

    /// Slides the window forward. Returns false at the end of the input.
    fn fill_buffer(&mut self) -> io::Result<bool> {
        let Some(mut input) = self.input.take() else { return Ok(false) };
        let consumed = self.position.saturating_sub(CONTEXT_BYTES);
        self.buffer.drain(..consumed);
        self.position -= consumed;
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
        let in_object = self.line_state.first_error.is_some();
        let Some(stray) = StrayKey::detect(&self.buffer, self.position, in_object) else {
            return Ok(None);
        };
        if self.in_malformed_record && matches!(stray, StrayKey::TopLevel | StrayKey::Nested) {
            return Ok(None);
        }
        if stray == StrayKey::Nested && !self.line_state.has_record {
            self.skipped.mark_suspect(self.line);
            return Ok(None);
        }
        let message = match self.line_state.first_error.take() {
            Some(error) if stray == StrayKey::TopLevel => error,
            _ => stray.message().to_owned(),
        };
        Ok(Some(self.abandon_line(0, message)))
    }

    /// Parses the object that starts here, refilling the buffer as needed.
    fn parse_object(&mut self) -> io::Result<ParsedObject> {
        loop {
            let available = &self.buffer[self.position..];
            let text = &available[..available.len().min(MAX_RECORD_BYTES)];
            let parsed = lenient_json::parse(text, &mut self.tokens);
            let needs_more_input =
                parsed.length.as_ref().is_err_and(|error| is_unexpected_end(text, error));
            if !needs_more_input || available.len() > MAX_RECORD_BYTES || !self.fill_buffer()? {
                return Ok(parsed);
            }
        }
    }

    /// Reads the object that starts here, if it is a record.
    fn read_object(&mut self) -> io::Result<Option<ReadResult>> {
        let parsed = self.parse_object()?;
        let text = &self.buffer[self.position..];
        let diagnosis = match &parsed.length {
            Ok(length) => return Ok(self.read_valid_object(*length)),
            Err(error) => Diagnosis::new(text, &parsed, error, self.line_state.has_other_text),
        };
        match diagnosis.class {
            ObjectClass::Record => {
                self.in_malformed_record = diagnosis.line_offset > 0;
                return Ok(Some(Err(self.abandon_line(diagnosis.line_offset, diagnosis.message))));
            }
            ObjectClass::Suspect => self.skipped.mark_suspect(self.line),
            ObjectClass::Unrelated => {}
        }
        self.line_state.first_error.get_or_insert(diagnosis.message);
        Ok(None)
    }

    fn read_valid_object(&mut self, length: usize) -> Option<ReadResult> {
        let text = &self.buffer[self.position..self.position + length];
        let class = classify(Node::root(text, &self.tokens));
        if class == ObjectClass::Record {
            return Some(self.read_record(length));
        }
        if contains_record(text) {
            return None; // The search goes on inside it.
        }
        if class == ObjectClass::Suspect {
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
        self.in_malformed_record = false;
        self.line_state = LineState { has_record: true, ..LineState::default() };
        match decode_record(Node::root(text, &self.tokens)) {
            Ok(record) => Ok((lines, record)),
            Err(error) => {
                let line = lines.start() + count_newlines(&text[..error.offset]);
                Err(ReadError { line, message: error.message.into_owned(), lines })
            }
        }
    }

    /// Skips the rest of the line, and returns an error that lies `line_offset` lines below it.
    fn abandon_line(&mut self, line_offset: u64, message: String) -> ReadError {
        self.line_state =
            LineState { is_abandoned: true, has_record: true, ..LineState::default() };
        // The `]` may be in the skipped text.
        self.brackets = BracketTracker::default();
        let line = self.line + line_offset;
        ReadError { line, message, lines: self.line..=line }
    }
}

fn unclosed_array_error(array: OpenArray) -> ReadError {
    let OpenArray { first_line, last_line } = array;
    let message = format!("the array that begins on line {first_line} is cut off: it has no `]`");
    ReadError { line: last_line, message, lines: last_line..=last_line }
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

/// How many line numbers of suspect lines are kept.
const MAX_SUSPECT_LISTED: usize = 5;

/// Counts of the lines that the reader skipped.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SkippedLines {
    /// Lines that had text, but no part of a record.
    pub lines: u64,
    /// Lines that may contain a fragment of a record, and the numbers of the first few.
    pub suspect: u64,
    pub first_suspect: Vec<u64>,
    last_suspect: u64,
}

impl SkippedLines {
    fn mark_suspect(&mut self, line: u64) {
        if line == self.last_suspect {
            return;
        }
        self.last_suspect = line;
        self.suspect += 1;
        if self.first_suspect.len() < MAX_SUSPECT_LISTED {
            self.first_suspect.push(line);
        }
    }
}

/// What has been seen on the current line.
#[derive(Default)]
struct LineState {
    has_other_text: bool,
    has_record: bool,
    /// An error has been reported, and the rest of the line would only repeat it.
    is_abandoned: bool,
    /// Why its first object could not be read. It matters if a record's key turns up later.
    first_error: Option<String>,
}

/// Tracks square brackets, to detect an array of records that is never closed.
#[derive(Default)]
struct BracketTracker {
    /// The line of a `[` that only white space has followed.
    just_opened: Option<u64>,
    /// The nesting of this line's brackets around other text, such as a logger's `[Info]`.
    text_depth: u64,
    open_array: Option<OpenArray>,
}

#[derive(Clone, Copy)]
struct OpenArray {
    first_line: u64,
    /// Where its latest record ends.
    last_line: u64,
}

impl BracketTracker {
    /// Called for each byte outside any record.
    fn on_byte(&mut self, byte: u8, line: u64) {
        match byte {
            b'\n' => self.text_depth = 0,
            b' ' | b'\t' | b'\r' => {}
            b'[' => {
                self.text_depth += 1;
                self.just_opened = Some(line);
            }
            b']' => {
                self.just_opened = None;
                match self.text_depth {
                    0 => self.open_array = None,
                    _ => self.text_depth -= 1,
                }
            }
            _ => self.just_opened = None,
        }
    }

    /// Called for each record. If it starts a new array while one is still open, returns the open
    /// one.
    fn on_record(&mut self, last_line: u64) -> Option<OpenArray> {
        self.text_depth = 0;
        if let Some(first_line) = self.just_opened.take() {
            return self.open_array.replace(OpenArray { first_line, last_line });
        }
        if let Some(array) = &mut self.open_array {
            array.last_line = last_line;
        }
        None
    }
}
