//! The generated pages of docs/reference are up to date.
//!
//! `FOLLOWSPEC_BLESS=1 cargo test -p followspec-reference` rewrites them.

// These tests read and write the pages.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::path::{Path, PathBuf};

use followspec_calls::record::Reader;
use followspec_common::text::group_digits;
use followspec_reference::{
    Chapter, GENERATED_NOTICE, Subject, chapter_page, corrections_page, traceability_page,
};
use followspec_spec::{Reading, Rule};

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
fn the_traceability_matrix_is_fresh() {
    let quirks: toml::Table =
        std::fs::read_to_string(path("../../tests/proof/quirks.toml")).unwrap().parse().unwrap();
    let theorems =
        quirks["property"].as_array().unwrap().iter().map(|one| one["name"].as_str().unwrap());
    let theorems: Vec<&str> = theorems.collect();
    let page = traceability_page(&theorems);
    assert_eq!(page.matches("quirks.toml)").count(), theorems.len(), "a theorem names no quirk");
    assert_fresh("traceability.md", &page);
}

#[test]
fn the_counts_of_recorded_answers_are_fresh() {
    let file = std::fs::File::open(path("../../tests/data/observed.jsonl")).unwrap();
    let mut fired = Vec::new();
    for item in Reader::new(file) {
        let (_, mut record) = item.unwrap();
        record.set_reading(Reading::OBSERVED);
        fired.push(record.case.model().rules);
    }
    let line = |&rule: &Rule| {
        let count = fired.iter().filter(|rules| rules.contains(rule)).count();
        format!(
            "{rule} {} of the {}\n",
            group_digits(count as u64),
            group_digits(fired.len() as u64)
        )
    };
    assert_fresh(
        "../../src/reference/recorded_answers.txt",
        &String::from_iter(Rule::ALL.iter().map(line)),
    );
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
