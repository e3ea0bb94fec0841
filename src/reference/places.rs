//! Where an entry's code and tests are. The sources are built in, so no line number is ever stale.

use followspec_spec::catalogue::TESTS;

/// The path and text of some files.
pub type Sources = &'static [(&'static str, &'static str)];

const MOST_TESTS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codebase {
    Model,
    Engine,
    Tests,
}

impl Codebase {
    pub fn name(self) -> &'static str {
        match self {
            Codebase::Model => "Model",
            Codebase::Engine => "Engine",
            Codebase::Tests => "Tests",
        }
    }
}

/// A line of a source file.
#[derive(Clone, Debug)]
pub struct SourceLocation {
    pub path: &'static str,
    pub line: usize,
    /// What to call it: its path and line, or the name of its test.
    pub name: String,
}

/// Each line that has the code, such as `Rule::JumpWall`.
pub fn in_code(sources: Sources, code: &str) -> Vec<SourceLocation> {
    let mut places = Vec::new();
    for &(path, source) in sources {
        for (text, line) in source.lines().zip(1..) {
            if mentions(text, code) {
                places.push(SourceLocation { path, line, name: format!("{path}:{line}") });
            }
        }
    }
    places
}

/// The first few tests that have the code.
pub fn in_tests(code: &str) -> Vec<SourceLocation> {
    let mut places: Vec<SourceLocation> = Vec::new();
    for &(path, source) in TESTS {
        let mut test = "";
        for (text, line) in source.lines().zip(1..) {
            if let Some((name, _)) = text.strip_prefix("fn ").and_then(|rest| rest.split_once('('))
            {
                test = name;
            }
            if mentions(text, code) && places.last().is_none_or(|last| last.name != test) {
                places.push(SourceLocation { path, line, name: test.to_owned() });
            }
        }
    }
    places.truncate(MOST_TESTS);
    places
}

/// `Rule::PartyFly` is not mentioned by `Rule::PartyFlyMoth`.
fn mentions(text: &str, code: &str) -> bool {
    let goes_on =
        |rest: &str| rest.starts_with(|letter: char| letter.is_alphabetic() || letter == '_');
    text.split(code).skip(1).any(|rest| !goes_on(rest))
}
