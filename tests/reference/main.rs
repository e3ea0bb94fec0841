//! Makes `docs/reference` from the model's catalogue, and fails if what is there is stale.
//!
//! `FOLLOWSPEC_BLESS=1 cargo test` writes the pages instead.

mod access;
mod examples;
mod links;
mod operations;
mod pages;

use followspec::spec::Rule;

fn assert_fresh(name: &str, page: &str) {
    let path = links::root().join("docs/reference").join(name);
    if std::fs::read_to_string(&path).is_ok_and(|it| it == page) {
        return;
    }
    assert!(
        std::env::var_os("FOLLOWSPEC_BLESS").is_some(),
        "docs/reference/{name} is stale. To write it again: FOLLOWSPEC_BLESS=1 cargo test --test reference"
    );
    std::fs::write(path, page).unwrap();
}

macro_rules! fresh {
    ($($page:ident)+) => {$(
        #[test]
        fn $page() {
            assert_fresh(concat!(stringify!($page), ".md"), &pages::$page());
        }
    )+};
}
fresh!(rules operations errata laws quirks methods fields);

#[test]
fn the_diagrams_of_the_overview_have_every_rule() {
    let overview = std::fs::read_to_string(links::root().join("docs/reference/README.md")).unwrap();
    let diagrams: String = overview.split("```").filter(|it| it.starts_with("mermaid")).collect();
    for rule in Rule::ALL {
        assert!(diagrams.contains(rule.id()), "docs/reference/README.md lacks {rule}");
    }
}
