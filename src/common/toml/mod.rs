//! Reads TOML with source locations, so that every error in a scenario or a file of properties can
//! give its line. Parse a [`Document`], then read typed values from its root [`Node`].

mod document;
mod node;

use crate::text::{excerpt, sanitize};

pub use document::Document;
pub use node::{Leaf, Node};

pub type Result<T> = std::result::Result<T, Diagnostic>;

/// An error or a warning at a line of a TOML file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    /// The line of the file, counting from 1.
    pub line: usize,
    pub message: String,
    /// An expression with carets under the error, to be shown instead of the whole line.
    pub snippet: Option<String>,
}

impl Diagnostic {
    pub fn new(line: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic { line, message: message.into(), snippet: None }
    }

    /// The message with its line number, followed by that line of `text`.
    pub fn render(&self, text: &str) -> String {
        let line = self.line;
        let heading = format!("line {line}: {}", sanitize(&self.message));
        if let Some(snippet) = &self.snippet {
            return format!("{heading}\n{snippet}");
        }
        let source = text.lines().nth(line - 1).unwrap_or_default().replace('\t', " ");
        format!("{heading}\n  {line} | {}", excerpt(source.trim()))
    }
}
