//! Why a record could not be read.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

#[derive(Debug)]
pub struct ReadError {
    pub line: u64,
    pub message: String,
    /// The lines of the record that is at fault. None can be read after an error of the input.
    pub lines: RangeInclusive<u64>,
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for ReadError {}
