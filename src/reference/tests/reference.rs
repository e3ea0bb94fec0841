//! The generated pages of docs/reference are up to date.
//!
//! `FOLLOWSPEC_BLESS=1 cargo test -p followspec-reference` rewrites them.

// These tests read and write the pages.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::path::{Path, PathBuf};

use followspec_reference::{Chapter, GENERATED_NOTICE, Subject, chapter_page, corrections_page};
use followspec_spec::Rule;

fn path(page: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../docs/reference/{page}"))
}

fn assert_fresh(file: &str, page: &str) {
    let path = path(file);
    if std::env::var_os("FOLLOWSPEC_BLESS").is_some() {
        std::fs::write(&path, page).unwrap();
    }
    assert!(
        std::fs::read_to_string(&path).is_ok_and(|saved| saved == page),
        "{} is stale. To rewrite it: FOLLOWSPEC_BLESS=1 cargo test -p followspec-reference",
        path.display()
    );
}

#[test]
fn the_pages_are_fresh() {
    for chapter in Chapter::ALL {
        assert_fresh(&chapter.file_name(), &chapter_page(chapter));
    }
    let corrections = corrections_page(|erratum| {
        let examples = Subject::Erratum(erratum).examples();
        format!("```text\n{}```\n", examples[0].table())
    });
    assert_fresh("corrections.md", &format!("{GENERATED_NOTICE}\n\n{corrections}"));
}

#[test]
fn the_diagrams_of_the_overview_have_every_rule() {
    let overview = std::fs::read_to_string(path("README.md")).unwrap();
    let words: Vec<&str> =
        overview.split(|letter: char| !letter.is_alphabetic() && !".-".contains(letter)).collect();
    for rule in Rule::ALL {
        assert!(words.contains(&rule.id()), "no diagram of docs/reference/README.md has {rule}");
    }
}
