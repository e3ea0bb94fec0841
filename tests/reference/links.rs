//! Links from an entry to other entries, to its code and to its tests.

use std::path::Path;

use followspec::call::Field;
use followspec::spec::{Erratum, Law, Quirk, Rule};

use crate::operations::OPERATIONS;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A link to the entry with this id, if there is one.
pub fn to_entry(id: &str) -> Option<String> {
    let pages = [
        (Rule::from_id(id).is_some(), "rules"),
        (Erratum::from_id(id).is_some(), "errata"),
        (Law::from_id(id).is_some(), "laws"),
        (Quirk::from_id(id).is_some(), "quirks"),
        (
            Field::all().any(|it| it.to_string() == id) || id == "player" || id == "following",
            "fields",
        ),
    ];
    let page = pages.iter().find(|it| it.0)?.1;
    Some(format!("[`{id}`]({page}.md#{})", id.replace('.', "")))
}

/// Links the ids in backticks, and the first use of each operation. Fields are too many to link.
pub fn linked(text: &str) -> String {
    let piece = |(index, piece): (usize, &str)| match to_entry(piece) {
        _ if index % 2 == 0 => piece.to_owned(),
        Some(link) if !link.contains("(fields.md") => link,
        _ => format!("`{piece}`"),
    };
    let text: String = text.split('`').enumerate().map(piece).collect();
    OPERATIONS.iter().fold(text, |text, (name, ..)| {
        let next = if *name == "back" { "·" } else { "(" };
        text.replacen(
            &format!(" {name}{next}"),
            &format!(" [{name}](operations.md#{name}){next}"),
            1,
        )
    })
}

/// Each line of the folder's sources that has the text: its file, number and enclosing function.
fn find(folder: &str, text: &str) -> Vec<(String, usize, String)> {
    let mut names: Vec<_> =
        root().join(folder).read_dir().unwrap().map(|it| it.unwrap().file_name()).collect();
    names.sort();
    let mut found = Vec::new();
    for path in names.iter().map(|name| format!("{folder}/{}", name.to_string_lossy())) {
        let Ok(source) = std::fs::read_to_string(root().join(&path)) else {
            found.extend(find(&path, text));
            continue;
        };
        let mut function = "";
        for (line, number) in source.lines().zip(1..) {
            function =
                line.strip_prefix("fn ").and_then(|it| it.split('(').next()).unwrap_or(function);
            let ends_word = |rest: &str| {
                !text.ends_with(char::is_alphabetic) || !rest.starts_with(char::is_alphabetic)
            };
            if line.split(text).skip(1).any(ends_word) {
                found.push((path.clone(), number, function.to_owned()));
            }
        }
    }
    found
}

pub fn to_code(folder: &str, text: &str) -> String {
    let found = find(folder, text);
    let lines = found.iter().filter(|it| !it.0.ends_with("laws.rs") || text.starts_with("Law"));
    let link = |(path, line, _): &(String, usize, String)| {
        format!("[{path}:{line}](../../{path}#L{line})")
    };
    lines.map(link).collect::<Vec<_>>().join(", ")
}

/// Panics if no test names it.
pub fn to_tests(text: &str) -> String {
    let mut found = find("spec/tests/model", text);
    assert!(!found.is_empty(), "no test in spec/tests/model has `{text}`");
    found.dedup_by(|a, b| a.2 == b.2);
    let link =
        |(path, line, test): &(String, usize, String)| format!("[{test}](../../{path}#L{line})");
    found.iter().take(3).map(link).collect::<Vec<_>>().join(", ")
}
