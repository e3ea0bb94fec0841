//! Keeps account of what stands between the records of a log.

/// How many doubtful lines are kept by number.
const MAX_SUSPECT_LISTED: usize = 5;

/// The lines that were passed over.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SkippedLines {
    /// Those that held something, but no part of a record.
    pub lines: u64,
    /// Those that may hold what is left of a record, and the numbers of the first few.
    pub suspect: u64,
    pub first_suspect: Vec<u64>,
    last_suspect: u64,
}

impl SkippedLines {
    pub(super) fn mark_suspect(&mut self, line: u64) {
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

/// What is known of the line being read.
#[derive(Default)]
pub struct LineState {
    pub has_other_text: bool,
    pub has_record: bool,
    /// An error has been reported, and the rest of the line would only repeat it.
    pub is_abandoned: bool,
    /// Why its first object could not be read. It matters if a record's key turns up later.
    pub first_error: Option<String>,
}

/// Watches the square brackets, to tell whether an array of records is ever closed.
#[derive(Default)]
pub struct BracketTracker {
    /// The line of a `[` that only white space has followed.
    just_opened: Option<u64>,
    /// Those of this line that hold other text, such as a logger's `[Info]`.
    text_depth: u64,
    pub open_array: Option<OpenArray>,
}

#[derive(Clone, Copy)]
pub struct OpenArray {
    pub first_line: u64,
    /// Where its latest record ends.
    pub last_line: u64,
}

impl BracketTracker {
    /// Takes note of a byte outside any record.
    pub fn on_byte(&mut self, byte: u8, line: u64) {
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

    /// Takes note of a record. Returns the open array, if the record begins another one.
    pub fn on_record(&mut self, last_line: u64) -> Option<OpenArray> {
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
