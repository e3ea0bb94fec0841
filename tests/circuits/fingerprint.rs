//! What makes a translation stale, and what does not.

#[path = "../../build/fingerprint.rs"]
mod under_test;

use std::fs;

const RULE: &str = "//! A rule.\n\n/// Walks.\nfn walk(tag: &str) -> f32 {\n    \
    if tag == \"Player\" { 1.25 } else { 0.5 } // The pace.\n}\n";
const ENTRY: &str =
    "entries! {\n    /// Walks.\n    Walk = \"walk\", then: \"it\n walks.\";\n    Stop;\n}\n";

fn fingerprint(rule: &str, entry: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("follow", rule), ("catalogue", entry)] {
        fs::create_dir(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(name).join("rules.rs"), text).unwrap();
    }
    under_test::of_folder(folder.path())
}

#[test]
fn layout_comments_and_prose_do_not_count() {
    let usual = fingerprint(RULE, ENTRY);
    assert_eq!(usual, fingerprint(&RULE.replace('\n', "\r\n"), &ENTRY.replace('\n', "\r\n")));
    assert_eq!(usual, fingerprint(&format!("\u{feff}{}", RULE.replace("    ", "\t\n")), ENTRY));
    assert_eq!(usual, fingerprint(&RULE.replace("A rule.", "A rule,\n//! in two lines."), ENTRY));
    assert_eq!(usual, fingerprint(&RULE.replace("/// Walks.", "").replace("pace", "speed"), ENTRY));
    assert_eq!(usual, fingerprint(RULE, &ENTRY.replace("walks.", "strolls.")));
}

#[test]
fn all_else_does() {
    let usual = fingerprint(RULE, ENTRY);
    for [old, new] in
        [["1.25", "1.2500001"], ["==", "!="], ["Player", "Other"], ["{ 0.5 }", "(0.5)"]]
    {
        assert_ne!(usual, fingerprint(&RULE.replace(old, new), ENTRY), "{new}");
    }
    assert_ne!(usual, fingerprint(RULE, &ENTRY.replace("Stop;", "Stop; Jump;")));
}
