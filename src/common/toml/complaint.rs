//! What is wrong with a scenario, or probably not meant, and where.

use crate::text::{excerpt, printable};

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Complaint {
    /// The line of the file, counting from 1.
    pub line: usize,
    pub message: String,
    /// The place within an expression, which is shown instead of the whole line.
    pub underlined: Option<String>,
}

impl Complaint {
    pub fn new(line: usize, message: impl Into<String>) -> Complaint {
        Complaint { line, message: message.into(), underlined: None }
    }

    /// The message with its line number, and that line of the file's text.
    pub fn show(&self, text: &str) -> String {
        let line = self.line;
        let heading = format!("line {line}: {}", printable(&self.message));
        if let Some(underlined) = &self.underlined {
            return format!("{heading}\n{underlined}");
        }
        let source = text.lines().nth(line - 1).unwrap_or_default().replace('\t', " ");
        format!("{heading}\n  {line} | {}", excerpt(source.trim()))
    }
}
