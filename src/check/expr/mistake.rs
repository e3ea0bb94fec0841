//! What is wrong with an expression, and where.

use std::ops::Range;

use textwrap::core::display_width;

use followspec_common::text::sanitize;

/// How many characters are shown of the place, and on each side of it.
const CONTEXT: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct ExprError {
    /// Bytes of the expression's text.
    pub span: Range<usize>,
    pub message: String,
}

impl ExprError {
    pub fn new(place: Range<usize>, message: impl Into<String>) -> ExprError {
        ExprError { span: place, message: message.into() }
    }

    /// The message, and below it the expression with the place underlined.
    pub fn render(&self, text: &str) -> String {
        format!("{}\n{}", self.message, self.snippet(text))
    }

    /// Two indented lines: the text around the place, and a row of `^` under it.
    pub fn snippet(&self, text: &str) -> String {
        let before = on_one_line(&tail(text[..self.span.start].trim_start()));
        let place = on_one_line(&head(&text[self.span.clone()]));
        let after = on_one_line(&head(text[self.span.end..].trim_end()));
        let indent = " ".repeat(display_width(&before));
        let marks = "^".repeat(display_width(&place).max(1));
        format!("  {before}{place}{after}\n  {indent}{marks}")
    }
}

fn on_one_line(text: &str) -> String {
    sanitize(&text.replace(char::is_whitespace, " "))
}

fn head(text: &str) -> String {
    match text.char_indices().nth(CONTEXT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn tail(text: &str) -> String {
    match text.char_indices().nth_back(CONTEXT) {
        Some((start, _)) => format!("…{}", &text[start..]),
        None => text.to_owned(),
    }
}
