//! Finds the lines of the model, the engine and the model's tests that belong to an entry, by
//! searching their text. The sources are compiled in, so a line number is never stale.

use followspec_spec::catalogue::TESTS;

use super::subject::Subject;

pub enum Codebase {
    Model,
    Engine,
    Tests,
}

/// A line of a source file.
pub struct SourceLocation {
    pub path: &'static str,
    pub line: usize,
    /// The text of a link to it: its path and line, or the name of its test.
    pub name: String,
}

/// Every line that contains the code, such as `Rule::JumpWall`. A source is a path and its text.
pub fn find_lines(sources: &[(&'static str, &str)], code: &str) -> Vec<SourceLocation> {
    let mut locations = Vec::new();
    for &(path, source) in sources {
        for (text, line) in source.lines().zip(1..) {
            if mentions(text, code) {
                locations.push(SourceLocation { path, line, name: format!("{path}:{line}") });
            }
        }
    }
    locations
}

/// The model's tests that assert something of the subject.
pub fn find_tests(subject: Subject) -> Vec<SourceLocation> {
    let code = &match subject {
        Subject::Rule(rule) => format!("fires(Rule::{rule:?}"),
        Subject::Chain(operation) => format!("party.{}", operation.entry().function),
        Subject::Erratum(erratum) => format!("Erratum::{erratum:?}"),
        Subject::Law(law) => format!("Law::{law:?}"),
        Subject::Quirk(quirk) => format!("Quirk::{quirk:?}"),
        _ => return Vec::new(),
    };
    let mut locations: Vec<SourceLocation> = Vec::new();
    for &(path, source) in TESTS {
        let mut test = "";
        for (text, line) in source.lines().zip(1..) {
            if let Some((name, _)) = text.strip_prefix("fn ").and_then(|rest| rest.split_once('('))
            {
                test = name;
            }
            if mentions(text, code) && locations.last().is_none_or(|last| last.name != test) {
                locations.push(SourceLocation { path, line, name: test.to_owned() });
            }
        }
    }
    locations
}

/// A match must end at a word boundary: `Rule::PartyFlyMoth` does not mention `Rule::PartyFly`.
fn mentions(text: &str, code: &str) -> bool {
    let continues_word = |rest: &str| rest.starts_with(|c: char| c.is_alphabetic() || c == '_');
    text.split(code).skip(1).any(|rest| !continues_word(rest))
}
