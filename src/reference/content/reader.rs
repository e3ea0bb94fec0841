//! Reads the Markdown files of this folder, which share one format:
//!
//! ```text
//! ## A section
//!
//! ### An entry
//!
//! One or more paragraphs.
//!
//! - Key: value
//! - Another key: several, values
//! ```
//!
//! Whatever precedes the first section is a note for the file's editors, and is ignored.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag};

use super::one_line;

/// A `###` heading and what is under it. Inline Markdown is kept as it was written.
#[derive(Clone, Default)]
pub struct Entry {
    /// The `##` heading above it.
    pub section: String,
    pub heading: String,
    /// The paragraphs, each on one line, with blank lines between them.
    pub body: String,
    fields: BTreeMap<String, String>,
    /// Where the heading is, as a byte offset in the file.
    offset: usize,
}

impl Entry {
    /// Removes a required field, and returns its value.
    pub fn take(&mut self, key: &str) -> Result<String, String> {
        self.fields.remove(key).ok_or_else(|| format!("`{}` has no `{key}`", self.heading))
    }

    /// Removes an optional field, and returns its comma-separated values.
    pub fn take_list(&mut self, key: &str) -> Vec<String> {
        let Some(list) = self.fields.remove(key) else { return Vec::new() };
        list.split(',').map(|value| value.trim().to_owned()).collect()
    }

    fn add_field(&mut self, list_item: &str) -> Result<(), String> {
        let field = list_item.strip_prefix("- ").and_then(|rest| rest.split_once(": "));
        let (key, value) = field.ok_or("expected `- Key: value`")?;
        if value.split(',').any(|part| part.trim().is_empty()) {
            return Err(format!("`{key}` has an empty value"));
        }
        match self.fields.insert(key.to_owned(), value.to_owned()) {
            Some(_) => Err(format!("`{key}` is given twice")),
            None => Ok(()),
        }
    }
}

/// Parses a file and converts each entry. A field that `convert` does not take is an error.
pub fn parse<T>(
    source: &str,
    convert: impl Fn(&mut Entry) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    let mut values = Vec::new();
    for mut entry in read_entries(source)? {
        let offset = entry.offset;
        let error = |message: String| error_at(source, offset, &message);
        if entry.body.is_empty() {
            return Err(error(format!("`{}` has no text", entry.heading)));
        }
        values.push(convert(&mut entry).map_err(error)?);
        if let Some(key) = entry.fields.keys().next() {
            return Err(error(format!("unknown key `{key}`")));
        }
    }
    Ok(values)
}

fn read_entries(source: &str) -> Result<Vec<Entry>, String> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut section = None;
    let mut is_in_entry = false;
    let mut block_end = 0;
    for (event, range) in Parser::new(source).into_offset_iter() {
        // Only top-level blocks and list items matter, and each is taken whole from the source.
        if range.start < block_end || matches!(event, Event::Start(Tag::List(_))) {
            continue;
        }
        block_end = range.end;
        let offset = range.start;
        let error = |message: &str| error_at(source, offset, message);
        let text = one_line(&source[range]);
        let heading = text.trim_start_matches(['#', ' ']).to_owned();
        match (event, entries.last_mut().filter(|_| is_in_entry)) {
            (Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }), _) => {
                section = Some(heading);
                is_in_entry = false;
            }
            (Event::Start(Tag::Heading { level: HeadingLevel::H3, .. }), _) => {
                let section = section.clone().ok_or_else(|| error("expected a `##` heading"))?;
                entries.push(Entry { section, heading, offset, ..Entry::default() });
                is_in_entry = true;
            }
            _ if section.is_none() => {}
            (Event::Start(Tag::Paragraph), Some(entry)) => {
                if !entry.body.is_empty() {
                    entry.body += "\n\n";
                }
                entry.body += &text;
            }
            (Event::Start(Tag::Item), Some(entry)) => {
                entry.add_field(&text).map_err(|message| error(&message))?;
            }
            (_, Some(_)) => return Err(error("expected a paragraph or a list")),
            (_, None) => return Err(error("expected a `###` heading")),
        }
    }
    Ok(entries)
}

fn error_at(source: &str, offset: usize, message: &str) -> String {
    let line = source[..offset].matches('\n').count() + 1;
    format!("line {line}: {message}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(source: &str) -> Result<Vec<[String; 4]>, String> {
        parse(source, |entry| {
            let tags = entry.take_list("Tags").join("|");
            Ok([entry.section.clone(), entry.heading.clone(), entry.body.clone(), tags])
        })
    }

    #[test]
    fn entries_keep_their_inline_markdown_and_lose_their_line_breaks() {
        let source = "# Title\n\nA note.\n\n- Ignored\n\n## S\n\n### a\n\nOne `b`\n[c](d).\n\nTwo.\n\n\
            - Tags: x, y\n  z\n\n### e\n\nThree.\n\n## T\n\n### f\n\nFour.\n";
        assert_eq!(
            read(source).unwrap(),
            [
                ["S", "a", "One `b` [c](d).\n\nTwo.", "x|y z"],
                ["S", "e", "Three.", ""],
                ["T", "f", "Four.", ""]
            ]
        );
    }

    #[test]
    fn a_malformed_entry_is_an_error_with_its_line() {
        for (source, error) in [
            ("### a\n\nText.", "line 1: expected a `##` heading"),
            ("## S\n\nText.", "line 3: expected a `###` heading"),
            ("## S\n### a\nText.\n## T\nText.", "line 5: expected a `###` heading"),
            ("## S\n### a\n- Tags: x", "line 2: `a` has no text"),
            ("## S\n### a\nText.\n#### b", "line 4: expected a paragraph or a list"),
            ("## S\n### a\nText.\n> Quote.", "line 4: expected a paragraph or a list"),
            ("## S\n### a\nText.\n- Tags x", "line 4: expected `- Key: value`"),
            ("## S\n### a\nText.\n- Tags: x,", "line 4: `Tags` has an empty value"),
            ("## S\n### a\nText.\n- Tags: x\n- Tags: y", "line 5: `Tags` is given twice"),
            ("## S\n### a\nText.\n- Tgas: x", "line 2: unknown key `Tgas`"),
        ] {
            assert_eq!(read(source).unwrap_err(), error);
        }
    }
}
