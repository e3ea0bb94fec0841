//! What is wrong with a scenario, or probably not meant, and where.

use crate::text::{excerpt, printable};

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Complaint {
    /// The line of the file, counting from 1.
    pub line: usize,
    pub message: String,
}

impl Complaint {
    pub fn new(line: usize, message: impl Into<String>) -> Complaint {
        Complaint { line, message: message.into() }
    }

    /// The message with its line number, and that line of the file's text.
    pub fn show(&self, text: &str) -> String {
        let line = self.line;
        let source = text.lines().nth(line - 1).unwrap_or_default().replace('\t', " ");
        format!("line {line}: {}\n  {line} | {}", printable(&self.message), excerpt(source.trim()))
    }
}
