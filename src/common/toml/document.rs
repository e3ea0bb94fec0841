//! Parses a TOML document and indexes its lines. A syntax error comes with a hint where the mistake
//! is a common one.

use toml::de::{DeTable, DeValue};

use super::Diagnostic;
use crate::text::excerpt;

pub struct Document<'a> {
    pub(super) root: DeValue<'a>,
    /// The byte offset of each newline.
    line_ends: Vec<usize>,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Document<'a>, Diagnostic> {
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(byte, _)| byte).collect();
        match DeTable::parse(text) {
            Ok(table) => Ok(Document { root: DeValue::Table(table.into_inner()), line_ends }),
            Err(error) => {
                let line = line_of(&line_ends, error.span().unwrap_or_default().start);
                let hint = syntax_hint(text.lines().nth(line - 1).unwrap_or_default());
                let cause = hint.unwrap_or_else(|| error.message().trim().to_owned());
                Err(Diagnostic::new(line, format!("this is not valid TOML: {cause}")))
            }
        }
    }

    pub(super) fn line_of(&self, byte: usize) -> usize {
        line_of(&self.line_ends, byte)
    }
}

fn line_of(line_ends: &[usize], byte: usize) -> usize {
    1 + line_ends.partition_point(|&end| end < byte)
}

/// What to write instead, if the line has syntax from a word processor, a locale or another
/// language.
fn syntax_hint(line: &str) -> Option<String> {
    let code = strip_strings_and_comment(line);
    let code = code.trim();
    let value = code.split_once('=').map_or(code, |(_, value)| value);
    let mut triples = value.as_bytes().windows(3);
    let has_decimal_comma = triples.any(|bytes| matches!(bytes, [b'0'..=b'9', b',', b'0'..=b'9']));
    let mut words =
        value.split(|character: char| character.is_whitespace() || "=,[]{}".contains(character));
    let hint = if code.contains("//") || code.contains("/*") || code.starts_with([';', '*']) {
        "begin a comment with `#`"
    } else if code.contains(['“', '”', '‘', '’']) {
        "use straight quotes"
    } else if line.contains('\u{a0}') {
        "the line has a non-breaking space; use a plain one"
    } else if code.ends_with(';') {
        "leave out the semicolon"
    } else if value.contains('(') && value.contains(',') {
        "write a vector in square brackets, as in [1, 0, 2]"
    } else if has_decimal_comma && !code.contains('[') {
        "write a decimal point, not a comma"
    } else if code.contains(':') && !code.contains('=') {
        "write `=` after a key, not `:`"
    } else {
        return words.find_map(|word| {
            Some(format!("write `{}`, not `{}`", toml_spelling(word)?, excerpt(word)))
        });
    };
    Some(hint.to_owned())
}

fn strip_strings_and_comment(line: &str) -> String {
    let mut code = String::new();
    let mut open_quote = None;
    for character in line.chars() {
        match (open_quote, character) {
            (None, '#') => break,
            (None, '"' | '\'') => open_quote = Some(character),
            (None, _) => code.push(character),
            (Some(quote), _) => open_quote = (character != quote).then_some(quote),
        }
    }
    code
}

/// The valid spelling of a misspelt boolean or number, such as `True`, `0.5f`, `.5` or `−1`.
fn toml_spelling(word: &str) -> Option<String> {
    if DeValue::parse(word).is_ok() {
        return None;
    }
    let plain = word.to_lowercase().replace(['−', '–'], "-");
    if plain == "true" || plain == "false" {
        return Some(plain);
    }
    let number: f64 = plain.trim_end_matches(['f', 'd', 'm', 's']).parse().ok()?;
    number.is_finite().then(|| number.to_string())
}
