//! What is wrong with an expression, and where.

use std::ops::Range;

use textwrap::core::display_width;

use followspec_common::text::printable;

/// How many characters are shown of the place, and on each side of it.
const CONTEXT: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// Bytes of the expression's text.
    pub place: Range<usize>,
    pub message: String,
}

impl Mistake {
    pub fn new(place: Range<usize>, message: impl Into<String>) -> Mistake {
        Mistake { place, message: message.into() }
    }

    /// The message, and below it the expression with the place underlined.
    pub fn show(&self, text: &str) -> String {
        format!("{}\n{}", self.message, self.underline(text))
    }

    /// Two indented lines: the text around the place, and a row of `^` under it.
    pub fn underline(&self, text: &str) -> String {
        let before = on_one_line(&tail(text[..self.place.start].trim_start()));
        let place = on_one_line(&head(&text[self.place.clone()]));
        let after = on_one_line(&head(text[self.place.end..].trim_end()));
        let indent = " ".repeat(display_width(&before));
        let marks = "^".repeat(display_width(&place).max(1));
        format!("  {before}{place}{after}\n  {indent}{marks}")
    }
}

fn on_one_line(text: &str) -> String {
    printable(&text.replace(char::is_whitespace, " "))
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
