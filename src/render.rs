//! What every command's result is: data, with one rendering for people and one for programs.

use std::fmt::Display;

use crate::text::printable;

pub trait Report {
    /// Whether everything that was judged held.
    fn held(&self) -> bool;

    /// Reasons to doubt the verdict, which are shown apart from the report.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// For people.
    fn text(&self, palette: Palette) -> String;

    /// For programs: one line of JSON.
    fn json(&self) -> String;
}

/// How text is emphasised. Whoever shows the text supplies it.
#[derive(Clone, Copy)]
pub struct Palette {
    pub heading: fn(&str) -> String,
    pub good: fn(&str) -> String,
    pub bad: fn(&str) -> String,
}

impl Palette {
    pub const PLAIN: Palette =
        Palette { heading: str::to_owned, good: str::to_owned, bad: str::to_owned };

    pub fn heading(self, text: impl Display) -> String {
        (self.heading)(&text.to_string())
    }

    /// The last line of a report.
    pub fn verdict(self, held: bool, message: impl Display) -> String {
        let word = if held { (self.good)("ok:") } else { (self.bad)("FAILED:") };
        format!("{word} {message}\n")
    }
}

/// A row for [`crate::text::table`].
pub fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).to_vec()
}

/// Text as one word of a suggested command, quoted so that sh and PowerShell read it alike. Where no
/// quotes serve both, it is for sh.
pub fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_./:\\".contains(c));
    if is_plain {
        return text.to_owned();
    }
    let text = printable(text);
    // PowerShell takes curly quotes for straight ones.
    let has_single_quote = text.contains(['\'', '‘', '’']);
    let changes_in_double_quotes = text.contains(['"', '“', '”', '„', '$', '`', '!'])
        || text.contains(r"\\")
        || text.ends_with('\\');
    if has_single_quote && !changes_in_double_quotes {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
