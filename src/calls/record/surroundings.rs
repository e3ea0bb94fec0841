//! Keeps account of what stands between the records of a log.

/// How many doubtful lines are kept by number.
const KEPT: usize = 5;

/// The lines that were passed over.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skipped {
    /// Those that held something, but no part of a record.
    pub lines: u64,
    /// Those that may hold what is left of a record, and the numbers of the first few.
    pub doubtful: u64,
    pub first_doubtful: Vec<u64>,
    last_doubtful: u64,
}

impl Skipped {
    pub(super) fn doubt(&mut self, line: u64) {
        if line == self.last_doubtful {
            return;
        }
        self.last_doubtful = line;
        self.doubtful += 1;
        if self.first_doubtful.len() < KEPT {
            self.first_doubtful.push(line);
        }
    }
}

/// What is known of the line being read.
#[derive(Default)]
pub struct LineSoFar {
    pub has_other_text: bool,
    pub has_record: bool,
    /// An error has been reported, and the rest of the line would only repeat it.
    pub is_given_up: bool,
    /// Why its first object could not be read. It matters if a record's key turns up later.
    pub first_flaw: Option<String>,
}

/// Watches the square brackets, to tell whether an array of records is ever closed.
#[derive(Default)]
pub struct Brackets {
    /// The line of a `[` that only white space has followed.
    just_opened: Option<u64>,
    /// Those of this line that hold other text, such as a logger's `[Info]`.
    open_around_text: u64,
    pub array: Option<OpenArray>,
}

#[derive(Clone, Copy)]
pub struct OpenArray {
    pub first_line: u64,
    /// Where its latest record ends.
    pub last_line: u64,
}

impl Brackets {
    /// Takes note of a byte outside any record.
    pub fn see(&mut self, byte: u8, line: u64) {
        match byte {
            b'\n' => self.open_around_text = 0,
            b' ' | b'\t' | b'\r' => {}
            b'[' => {
                self.open_around_text += 1;
                self.just_opened = Some(line);
            }
            b']' => {
                self.just_opened = None;
                match self.open_around_text {
                    0 => self.array = None,
                    _ => self.open_around_text -= 1,
                }
            }
            _ => self.just_opened = None,
        }
    }

    /// Takes note of a record. Returns the open array, if the record begins another one.
    pub fn see_record(&mut self, last_line: u64) -> Option<OpenArray> {
        self.open_around_text = 0;
        if let Some(first_line) = self.just_opened.take() {
            return self.array.replace(OpenArray { first_line, last_line });
        }
        if let Some(array) = &mut self.array {
            array.last_line = last_line;
        }
        None
    }
}
