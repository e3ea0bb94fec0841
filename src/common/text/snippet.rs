//! Quotes user input in messages: escaped, truncated, and with a span underlined by carets.

use std::ops::Range;

use textwrap::core::display_width;

/// The most characters that [`excerpt`] keeps.
const EXCERPT_CHARS: usize = 80;

/// About how many characters [`underline`] shows of the span, and on each side of it.
const CONTEXT_CHARS: usize = 60;

/// Escapes control characters and bidirectional overrides, so that text from a user's file cannot
/// change the state of the terminal or reorder what it shows.
pub fn sanitize(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        let is_bidi = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || is_bidi {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// The text, [sanitized](sanitize) and truncated to fit in a message.
pub fn excerpt(text: &str) -> String {
    sanitize(&truncate_end(text, EXCERPT_CHARS))
}

/// Two indented lines: the source around a span of bytes, and a row of carets under the span.
/// An empty span gets one caret.
pub fn underline(source: &str, span: Range<usize>) -> String {
    let before = single_line(&truncate_start(source[..span.start].trim_start(), CONTEXT_CHARS));
    let after = single_line(&truncate_end(source[span.end..].trim_end(), CONTEXT_CHARS));
    let marked = single_line(&truncate_end(&source[span], CONTEXT_CHARS));
    let indent = " ".repeat(display_width(&before));
    let carets = "^".repeat(display_width(&marked).max(1));
    format!("  {before}{marked}{after}\n  {indent}{carets}")
}

fn single_line(text: &str) -> String {
    sanitize(&text.replace(char::is_whitespace, " "))
}

/// Keeps the first `limit` characters.
fn truncate_end(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Keeps the last character and the `limit` before it.
fn truncate_start(text: &str, limit: usize) -> String {
    match text.char_indices().nth_back(limit) {
        Some((start, _)) => format!("…{}", &text[start..]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn carets_line_up_with_the_span() {
        assert_eq!(underline(" a\t== bc ", 6..8), "  a == bc\n       ^^");
        assert_eq!(underline("a ==", 4..4), "  a ==\n      ^");
    }

    #[test]
    fn an_excerpt_is_escaped_and_truncated() {
        assert_eq!(excerpt("a\u{1b}b\u{202e}"), r"a\u{1b}b\u{202e}");
        assert_eq!(excerpt(&"é".repeat(81)), "é".repeat(80) + "…");
    }
}
