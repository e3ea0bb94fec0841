//! The reference says what the model does, and docs/reference is what the library renders.
//!
//! `FOLLOWSPEC_BLESS=1 cargo test` writes the pages instead.

mod access;
mod examples;

use std::path::{Path, PathBuf};

use followspec::reference::{Article, Chapter, Label, page};
use followspec::spec::Rule;

fn path(page: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/reference/{page}"))
}

#[test]
fn the_pages_are_fresh() {
    for chapter in Chapter::ALL {
        let (path, page) = (path(&chapter.file()), page(chapter));
        if std::env::var_os("FOLLOWSPEC_BLESS").is_some() {
            std::fs::write(&path, &page).unwrap();
        }
        assert!(
            std::fs::read_to_string(&path).is_ok_and(|saved| saved == page),
            "{} is stale. To write it again: FOLLOWSPEC_BLESS=1 cargo test --test reference",
            path.display()
        );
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
            let article = Article::of(subject);
            for &label in labels {
                assert!(
                    article.items.iter().any(|item| item.label == Label::Words(label)),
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
    for rule in Rule::ALL {
        assert!(overview.contains(rule.id()), "no diagram of docs/reference/README.md has {rule}");
    }
}
