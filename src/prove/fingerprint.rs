//! Hashes the tokens of the model's source, for `build.rs`. Formatting, comments and the
//! catalogue's prose do not affect the hash, and neither do the machine or the compiler.

use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub fn fingerprint_directory(directory: &Path) -> String {
    let mut tokens = Vec::new();
    add_directory(directory, false, &mut tokens);

    // FNV-1a, since the standard library's hash may change between releases.
    let mut hash: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    for byte in tokens.join(" ").bytes() {
        hash = (hash ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b);
    }
    format!("{hash:032x}")
}

fn add_directory(directory: &Path, has_prose: bool, tokens: &mut Vec<String>) {
    let entries = fs::read_dir(directory).expect("the model's folder can be read");
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    for path in paths {
        if path.is_dir() {
            add_directory(&path, has_prose || path.ends_with("catalogue"), tokens);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
            tokens.extend(path.file_name().map(|name| name.display().to_string()));
            // A file that does not lex is skipped: the compiler will report it.
            add_tokens(source.parse().unwrap_or_default(), has_prose, tokens);
        }
    }
}

fn add_tokens(stream: TokenStream, has_prose: bool, tokens: &mut Vec<String>) {
    for tree in stream {
        match tree {
            // Doc comments are lexed as `#[doc = "…"]` or `#![doc = "…"]`.
            TokenTree::Group(group)
                if group.delimiter() == Delimiter::Bracket
                    && group.stream().to_string().starts_with("doc =") =>
            {
                tokens.pop_if(|token| token == "!");
                tokens.pop();
            }
            TokenTree::Group(group) => {
                tokens.push(format!("{:?}(", group.delimiter()));
                add_tokens(group.stream(), has_prose, tokens);
                tokens.push(")".to_owned());
            }
            TokenTree::Literal(literal) if has_prose && literal.to_string().starts_with('"') => {}
            token => tokens.push(token.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    const RULE: &str = "//! A rule.\n\n/// Walks.\nfn walk(tag: &str) -> f32 {\n    \
    if tag == \"Player\" { 1.25 } else { 0.5 } // The pace.\n}\n";
    const ENTRY: &str =
        "entries! {\n    /// Walks.\n    Walk = \"walk\", then: \"it\n walks.\";\n    Stop;\n}\n";

    fn fingerprint(rule: &str, entry: &str) -> String {
        let directory = tempfile::tempdir().unwrap();
        for (name, text) in [("follow", rule), ("catalogue", entry)] {
            fs::create_dir(directory.path().join(name)).unwrap();
            fs::write(directory.path().join(name).join("rules.rs"), text).unwrap();
        }
        super::fingerprint_directory(directory.path())
    }

    #[test]
    fn layout_comments_and_prose_do_not_count() {
        let baseline = fingerprint(RULE, ENTRY);
        assert_eq!(
            baseline,
            fingerprint(&RULE.replace('\n', "\r\n"), &ENTRY.replace('\n', "\r\n"))
        );
        assert_eq!(
            baseline,
            fingerprint(&format!("\u{feff}{}", RULE.replace("    ", "\t\n")), ENTRY)
        );
        assert_eq!(
            baseline,
            fingerprint(&RULE.replace("A rule.", "A rule,\n//! in two lines."), ENTRY)
        );
        assert_eq!(
            baseline,
            fingerprint(&RULE.replace("/// Walks.", "").replace("pace", "speed"), ENTRY)
        );
        assert_eq!(baseline, fingerprint(RULE, &ENTRY.replace("walks.", "strolls.")));
    }

    #[test]
    fn any_other_change_alters_the_fingerprint() {
        let baseline = fingerprint(RULE, ENTRY);
        for [old, new] in
            [["1.25", "1.2500001"], ["==", "!="], ["Player", "Other"], ["{ 0.5 }", "(0.5)"]]
        {
            assert_ne!(baseline, fingerprint(&RULE.replace(old, new), ENTRY), "{new}");
        }
        assert_ne!(baseline, fingerprint(RULE, &ENTRY.replace("Stop;", "Stop; Jump;")));
    }
}
