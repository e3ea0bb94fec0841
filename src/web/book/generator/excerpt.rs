//! The lines of the model that belong to an entry. rustfmt has laid the model out, so indentation
//! tells where each block ends.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::Range;

use anyhow::Result;
use followspec_reference::SourceLocation;

use crate::html::listing;

/// A function that is longer than this is a table of cases, of which only one is wanted.
const LONGEST_FUNCTION: usize = 50;
const FIRE: &str = ".fire(";

/// Each function that has one of the places, with the entry's own lines marked, and the file's
/// helpers that those lines call.
pub fn excerpts(places: &[SourceLocation]) -> Result<String> {
    let mut markdown = String::new();
    for places in places.chunk_by(|a, b| a.path == b.path) {
        let SourceLocation { path, line, .. } = places[0];
        let text = fs::read_to_string(path)?;
        let source = Source { lines: text.lines().collect() };
        let mut excerpt = Excerpt::default();
        for place in places {
            source.add(place.line - 1, &mut excerpt);
        }
        markdown += &format!("From [`{path}`](../../{path}#L{line}):\n\n");
        let mark =
            |number: usize| excerpt.own.contains(&(number - 1)).then(|| "class=\"own\"".into());
        for (&start, &end) in &excerpt.blocks {
            markdown += &listing(path, &source.lines, start..end, mark);
        }
    }
    Ok(markdown)
}

/// Lines count from 0 here.
#[derive(Default)]
struct Excerpt {
    /// The start of each, and its end.
    blocks: BTreeMap<usize, usize>,
    own: BTreeSet<usize>,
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
        let function = self.with_comment(self.statement(signature));
        let is_branch = self.lines[line].contains(FIRE);
        let own = if is_branch { self.branch(line) } else { self.statement(line) };
        if line == signature {
            excerpt.show(function);
        } else if function.len() > LONGEST_FUNCTION {
            excerpt.show(own.clone());
        } else {
            excerpt.show(function);
            excerpt.own.extend(own.clone());
        }
        // A rule that fires inside a question is carried out by whoever asks it.
        if is_branch && self.is_question(signature) {
            for asker in self.calls_of(signature) {
                excerpt.show(self.statement(asker));
                excerpt.own.extend(self.statement(asker));
            }
        }
        for helper in self.helpers_called_in(&own) {
            excerpt.show(self.with_comment(self.statement(helper)));
        }
    }

    /// The first lines of the file's private functions that these lines call.
    fn helpers_called_in(&self, lines: &Range<usize>) -> Vec<usize> {
        let mut helpers = Vec::new();
        for (line, text) in self.lines.iter().enumerate() {
            if text.starts_with("fn ")
                && self.calls_of(line).iter().any(|call| lines.contains(call))
            {
                helpers.push(line);
            }
        }
        helpers
    }

    fn has(&self, lines: Range<usize>, code: &str) -> bool {
        self.lines[lines].iter().any(|text| text.contains(code))
    }

    /// Whether the function answers yes or no, and fires rules on the way.
    fn is_question(&self, signature: usize) -> bool {
        self.has(self.statement(signature), "-> bool") && self.has(self.statement(signature), FIRE)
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
        let goes_on = |line: usize| {
            let text = self.lines[line].trim_start();
            let closes =
                self.indent(line) == self.indent(start) && text.starts_with(['}', ')', '{']);
            closes || self.indent(line) > self.indent(start)
        };
        let mut end = start + 1;
        for line in (start + 1..self.lines.len()).filter(|&line| !self.lines[line].is_empty()) {
            if !goes_on(line) {
                break;
            }
            end = line + 1;
        }
        start..end
    }

    fn with_comment(&self, mut item: Range<usize>) -> Range<usize> {
        while item.start > 0 && self.lines[item.start - 1].trim_start().starts_with("///") {
            item.start -= 1;
        }
        item
    }

    /// From the condition that leads to a rule, if it stands just above, to the end of the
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
            let asks = self.helpers_called_in(&next).iter().any(|&helper| self.is_question(helper));
            if asks || self.has(next.clone(), FIRE) {
                break;
            }
            end = next.end;
        }
        start..end
    }
}
