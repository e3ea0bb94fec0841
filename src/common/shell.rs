//! Shell quoting for the commands that reports suggest, so that users can paste them as they are.

use crate::text::sanitize;

/// Quotes text as one argument that sh and PowerShell parse alike. If no quoting works in both, the
/// result is for sh.
pub fn shell_quote(text: &str) -> String {
    let is_plain = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c));
    // PowerShell splits a word such as `-x.y`, which it takes for a parameter and its value.
    let looks_like_parameter = text.starts_with('-') && text.contains(['.', ':']);
    if !text.is_empty() && is_plain(text) && !looks_like_parameter {
        return text.to_owned();
    }
    let text = sanitize(text);
    // PowerShell treats curly quotes as straight ones.
    let has_single_quote = text.contains(['\'', '‘', '’']);
    let changes_in_double_quotes = text.contains(['"', '“', '”', '„', '$', '`', '!'])
        || text.contains(r"\\")
        || text.ends_with('\\');
    // A backslash suggests Windows, whose cmd.exe knows only double quotes.
    if (has_single_quote || text.contains('\\')) && !changes_in_double_quotes {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// Quotes a path, adding `./` if it would be parsed as a flag.
pub fn shell_quote_path(path: &str) -> String {
    if path.starts_with('-') && path != "-" {
        shell_quote(&format!("./{path}"))
    } else {
        shell_quote(path)
    }
}

/// A flag and its quoted value, joined with `=` if the value would be parsed as another flag.
pub fn shell_quote_flag(flag: &str, value: &str) -> String {
    if value.starts_with('-') {
        shell_quote(&format!("{flag}={value}"))
    } else {
        format!("{flag} {}", shell_quote(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_special_text_is_quoted() {
        assert_eq!(shell_quote("logs/a.jsonl"), "logs/a.jsonl");
        assert_eq!(shell_quote("a b"), "'a b'");
        assert_eq!(shell_quote("it's"), "\"it's\"");
        assert_eq!(shell_quote("it's $5"), r"'it'\''s $5'");
    }

    #[test]
    fn a_leading_hyphen_is_not_left_to_parse_as_a_flag() {
        assert_eq!(shell_quote_path("-a"), "./-a");
        assert_eq!(shell_quote_flag("--where", "-x < 1"), "'--where=-x < 1'");
    }
}
