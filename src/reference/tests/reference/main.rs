//! The reference says what the model does, and docs/reference is what the library renders.
//!
//! `FOLLOWSPEC_BLESS=1 cargo test` writes the pages instead.

// These tests read and write the pages.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod access;
mod examples;
mod live;
mod search;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use followspec_reference::{
    Article, CORRECTIONS, Chapter, GENERATED_NOTICE, Label, Subject, chapter_page, corrections_page,
};
use followspec_spec::{Erratum, Rule};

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
        "{} is stale. To write it again: FOLLOWSPEC_BLESS=1 cargo test --test reference",
        path.display()
    );
}

#[test]
fn the_pages_are_fresh() {
    for chapter in Chapter::ALL {
        assert_fresh(&chapter.file_name(), &chapter_page(chapter));
    }
    let corrections = corrections_page(|erratum| {
        let examples = Article::new(Subject::Erratum(erratum)).examples();
        format!("```text\n{}```\n", examples[0].table())
    });
    assert_fresh("corrections.md", &format!("{GENERATED_NOTICE}\n\n{corrections}"));
}

#[test]
fn every_erratum_has_one_correction() {
    for &erratum in Erratum::ALL {
        let own = CORRECTIONS.iter().filter(|correction| correction.erratum == erratum);
        assert_eq!(own.count(), 1, "{erratum} needs one in src/reference/corrections.rs");
    }
}

#[test]
fn no_two_entries_share_an_address_even_where_letter_case_is_ignored() {
    let mut addresses = BTreeSet::new();
    for subject in Subject::all() {
        assert!(addresses.insert(subject.site_path().to_lowercase()), "{}", subject.id());
    }
}

#[test]
fn no_entry_lacks_a_part() {
    let needs = [
        (Chapter::Rules, &["Method", "When", "Then", "Model", "Engine", "Tests"][..]),
        (Chapter::Operations, &["Model"]),
        (
            Chapter::Errata,
            &["Documented", "Observed", "A player sees", "To tell", "Model", "Tests"],
        ),
        (Chapter::Chain, &["Method", "When", "Then", "Laws", "Quirks", "Model", "Tests"]),
        (Chapter::Laws, &["Given", "Then", "Model", "Tests"]),
        (Chapter::Quirks, &["Because", "Without a mod", "Tests"]),
    ];
    for (chapter, labels) in needs {
        for subject in chapter.subjects() {
            let article = Article::new(subject);
            for &label in labels {
                assert!(
                    article.items.iter().any(|item| item.label == Label::Text(label)),
                    "the entry of {} has no \"{label}\": see docs/contributing.md",
                    subject.id()
                );
            }
        }
    }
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
