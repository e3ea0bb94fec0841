//! What every command's result is: data, with one rendering for people and one for programs.

use std::fmt::Display;

use serde::Serialize;

use crate::json::to_json_line;
use crate::text::sanitize;
use crate::verdict::{Policy, Verdict, VerdictJson};
use followspec_spec::{Erratum, Reading};

/// The result of a command that judges something.
pub trait Report {
    /// Under the default policy.
    fn verdict(&self) -> Verdict;

    /// The reading that it was judged under, unless there were several.
    fn reading(&self) -> Option<Reading>;

    /// What is probably not meant. Warnings are shown apart from the report.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Why the exit status is 2, if it is so for bad input or a solver's fault. Likewise shown apart.
    fn errors(&self) -> Vec<String> {
        Vec::new()
    }

    /// For people: all that comes before the last line.
    fn details(&self, palette: Palette) -> String;

    /// For programs: the keys that stand beside `reading` and `verdict`.
    fn json_data(&self, policy: Policy) -> impl Serialize;

    fn verdict_with_policy(&self, policy: Policy) -> Verdict {
        Verdict { policy, ..self.verdict() }
    }

    fn to_text(&self, policy: Policy, palette: Palette) -> String {
        self.details(palette) + &palette.verdict_line(&self.verdict_with_policy(policy))
    }

    fn to_json(&self, policy: Policy) -> impl Serialize {
        ReportJson {
            data: self.json_data(policy),
            reading: self.reading().map(errata_ids),
            verdict: self.verdict_with_policy(policy).to_json(),
        }
    }

    /// One line of JSON.
    fn to_json_line(&self, policy: Policy) -> String {
        to_json_line(&self.to_json(policy))
    }
}

#[derive(Serialize)]
struct ReportJson<T> {
    #[serde(flatten)]
    data: T,
    reading: Option<Vec<&'static str>>,
    verdict: VerdictJson,
}

/// A reading as JSON has it.
pub fn errata_ids(reading: Reading) -> Vec<&'static str> {
    reading.errata().map(Erratum::id).collect()
}

/// The result of a command that only informs, and so has no verdict.
pub trait Render {
    /// For people.
    fn to_text(&self, palette: Palette) -> String;

    /// For programs: one line of JSON.
    fn to_json_line(&self) -> String;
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

    pub fn verdict_line(self, verdict: &Verdict) -> String {
        let emphasis = if verdict.is_ok() { self.good } else { self.bad };
        format!("{} {}\n", emphasis(verdict.label()), verdict.message())
    }
}

/// A row for [`crate::text::table`].
pub fn string_row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).to_vec()
}

/// Text as one word of a suggested command, quoted so that sh and PowerShell read it alike. Where no
/// quotes serve both, it is for sh.
pub fn shell_quote(text: &str) -> String {
    let is_plain = |text: &str| text.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c));
    // PowerShell splits a word such as `-x.y`, which it takes for a parameter and its value.
    let is_a_flag = text.starts_with('-') && text.contains(['.', ':']);
    if !text.is_empty() && is_plain(text) && !is_a_flag {
        return text.to_owned();
    }
    let text = sanitize(text);
    // PowerShell takes curly quotes for straight ones.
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

/// A file's name as one word of a suggested command, which must not be taken for a flag.
pub fn shell_quote_path(path: &str) -> String {
    if path.starts_with('-') && path != "-" {
        shell_quote(&format!("./{path}"))
    } else {
        shell_quote(path)
    }
}

/// A flag with a user's text for its value, which must not be taken for another flag.
pub fn shell_quote_flag(flag: &str, value: &str) -> String {
    if value.starts_with('-') {
        shell_quote(&format!("{flag}={value}"))
    } else {
        format!("{flag} {}", shell_quote(value))
    }
}
