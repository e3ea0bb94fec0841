//! A file's text as TOML.

use toml::de::{DeTable, DeValue};

use crate::scenario::complaint::Complaint;

pub struct Document<'a> {
    pub root: DeValue<'a>,
    /// The byte at which each line but the last ends.
    line_ends: Vec<usize>,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Document<'a>, Complaint> {
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(byte, _)| byte).collect();
        match DeTable::parse(text) {
            Ok(table) => Ok(Document { root: DeValue::Table(table.into_inner()), line_ends }),
            Err(error) => {
                let line = line_of(&line_ends, error.span().unwrap_or_default().start);
                let cause = error.message().trim();
                let hint = hint(text.lines().nth(line - 1).unwrap_or_default());
                Err(Complaint::new(line, format!("this is not valid TOML: {cause}{hint}")))
            }
        }
    }

    pub fn line_of(&self, byte: usize) -> usize {
        line_of(&self.line_ends, byte)
    }
}

fn line_of(line_ends: &[usize], byte: usize) -> usize {
    1 + line_ends.partition_point(|&end| end < byte)
}

/// What a word processor, a locale or another language may have done to the line.
fn hint(line: &str) -> &'static str {
    let mut triples = line.as_bytes().windows(3);
    let has_decimal_comma = triples.any(|bytes| matches!(bytes, [b'0'..=b'9', b',', b'0'..=b'9']));
    if line.contains(['“', '”', '‘', '’']) {
        " (use straight quotes)"
    } else if line.contains('\u{a0}') {
        " (the line has a non-breaking space)"
    } else if has_decimal_comma && !line.contains('[') {
        " (write a decimal point, not a comma)"
    } else if line.contains("True") || line.contains("False") {
        " (write true and false in lower case)"
    } else {
        ""
    }
}
