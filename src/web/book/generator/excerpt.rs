//! Extracts the lines of the model that implement an entry, for its page. There is no Rust parser
//! here: rustfmt has formatted the model, so indentation shows where each block ends.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::Range;

use anyhow::Result;
use followspec_reference::SourceLocation;
use itertools::Itertools;

use crate::html::listing;

/// A function that is longer than this is a table of cases, of which only one is wanted.
const MAX_FUNCTION_LINES: usize = 50;
const FIRE: &str = ".fire(";

/// Listings of each function that contains one of the locations, with the entry's own lines
/// highlighted, and of the helpers in that file which those lines call.
pub fn excerpts(locations: &[SourceLocation]) -> Result<String> {
    let mut markdown = String::new();
    for locations in locations.chunk_by(|a, b| a.path == b.path) {
        let SourceLocation { path, line, .. } = locations[0];
        let text = fs::read_to_string(path)?;
        let source = Source { lines: text.lines().collect() };
        let mut excerpt = Excerpt::default();
        for location in locations {
            source.add(location.line - 1, &mut excerpt);
        }
        markdown += &format!("From [`{path}`](../../{path}#L{line}):\n\n");
        let mark = |number: usize| {
            excerpt.highlighted.contains(&(number - 1)).then(|| "class=\"own\"".into())
        };
        for (&start, &end) in &excerpt.blocks {
            markdown += &listing(path, &source.lines, start..end, mark);
        }
    }
    Ok(markdown)
}

/// The lines to show of one file, counted from 0.
#[derive(Default)]
struct Excerpt {
    /// Maps the start of each block to its end.
    blocks: BTreeMap<usize, usize>,
    highlighted: BTreeSet<usize>,
}

impl Excerpt {
    fn show(&mut self, block: Range<usize>) {
        self.blocks.insert(block.start, block.end);
    }
}

struct Source<'a> {
    lines: Vec<&'a str>,
}

impl Source<'_> {
    fn add(&self, line: usize, excerpt: &mut Excerpt) {
        let signature = self.signature_above(line);
        let function = self.with_doc_comment(self.statement(signature));
        let is_branch = self.lines[line].contains(FIRE);
        let own = if is_branch { self.branch(line) } else { self.statement(line) };
        if line == signature {
            excerpt.show(function);
        } else if function.len() > MAX_FUNCTION_LINES {
            excerpt.show(own.clone());
        } else {
            excerpt.show(function);
            excerpt.highlighted.extend(own.clone());
        }
        // If a rule fires inside a predicate, its effect is in the predicate's callers.
        if is_branch && self.is_firing_predicate(signature) {
            for caller in self.calls_of(signature) {
                excerpt.show(self.statement(caller));
                excerpt.highlighted.extend(self.statement(caller));
            }
        }
        for helper in self.helpers_called_in(&own) {
            excerpt.show(self.with_doc_comment(self.statement(helper)));
        }
    }

    /// The first lines of the file's private functions that these lines call.
    fn helpers_called_in(&self, lines: &Range<usize>) -> Vec<usize> {
        let is_called = |&line: &usize| self.calls_of(line).iter().any(|call| lines.contains(call));
        self.lines.iter().positions(|text| text.starts_with("fn ")).filter(is_called).collect()
    }

    fn contains(&self, lines: Range<usize>, code: &str) -> bool {
        self.lines[lines].iter().any(|text| text.contains(code))
    }

    /// Whether the function returns a `bool` and also fires rules.
    fn is_firing_predicate(&self, signature: usize) -> bool {
        self.contains(self.statement(signature), "-> bool")
            && self.contains(self.statement(signature), FIRE)
    }

    fn indent(&self, line: usize) -> usize {
        self.lines[line].len() - self.lines[line].trim_start().len()
    }

    fn function_name(&self, line: usize) -> Option<&str> {
        let declaration = self.lines[line].trim_start().trim_start_matches("pub ");
        declaration.strip_prefix("fn ")?.split(['(', '<']).next()
    }

    fn signature_above(&self, line: usize) -> usize {
        (0..=line).rfind(|&above| self.function_name(above).is_some()).unwrap_or(line)
    }

    /// The lines that call the function which begins on this one.
    fn calls_of(&self, signature: usize) -> Vec<usize> {
        let Some(name) = self.function_name(signature) else { return Vec::new() };
        let calls = |text: &str| {
            [' ', '!', '('].iter().any(|before| text.contains(&format!("{before}{name}(")))
        };
        (0..self.lines.len()).filter(|&line| line != signature && calls(self.lines[line])).collect()
    }

    /// From the line to the end of the statement or the item that it begins.
    fn statement(&self, start: usize) -> Range<usize> {
        let continues = |line: usize| {
            let text = self.lines[line].trim_start();
            let closes =
                self.indent(line) == self.indent(start) && text.starts_with(['}', ')', '{']);
            closes || self.indent(line) > self.indent(start)
        };
        let mut end = start + 1;
        for line in (start + 1..self.lines.len()).filter(|&line| !self.lines[line].is_empty()) {
            if !continues(line) {
                break;
            }
            end = line + 1;
        }
        start..end
    }

    fn with_doc_comment(&self, mut item: Range<usize>) -> Range<usize> {
        while item.start > 0 && self.lines[item.start - 1].trim_start().starts_with("///") {
            item.start -= 1;
        }
        item
    }

    /// From the condition that leads to a rule, if it is just above, to the end of the
    /// paragraph or the next statement that fires a rule.
    fn branch(&self, fire: usize) -> Range<usize> {
        let mut start = fire;
        if self.indent(fire - 1) < self.indent(fire) && !self.lines[fire - 1].is_empty() {
            let is_head = |&line: &usize| {
                self.indent(line) < self.indent(fire) && self.lines[line].trim() != "{"
            };
            start = (0..fire).rfind(is_head).unwrap_or(fire);
        }
        let mut end = fire + 1;
        while !self.lines[end].is_empty() && self.indent(end) == self.indent(fire) {
            let next = self.statement(end);
            let helpers = self.helpers_called_in(&next);
            let calls_predicate = helpers.iter().any(|&helper| self.is_firing_predicate(helper));
            if calls_predicate || self.contains(next.clone(), FIRE) {
                break;
            }
            end = next.end;
        }
        start..end
    }
}
