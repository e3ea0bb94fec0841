//! What is wrong with a scenario, or probably not meant, and where.

use crate::text::{excerpt, sanitize};

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    /// The line of the file, counting from 1.
    pub line: usize,
    pub message: String,
    /// The place within an expression, which is shown instead of the whole line.
    pub snippet: Option<String>,
}

impl Diagnostic {
    pub fn new(line: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic { line, message: message.into(), snippet: None }
    }

    /// The message with its line number, and that line of the file's text.
    pub fn render(&self, text: &str) -> String {
        let line = self.line;
        let heading = format!("line {line}: {}", sanitize(&self.message));
        if let Some(underlined) = &self.snippet {
            return format!("{heading}\n{underlined}");
        }
        let source = text.lines().nth(line - 1).unwrap_or_default().replace('\t', " ");
        format!("{heading}\n  {line} | {}", excerpt(source.trim()))
    }
}
