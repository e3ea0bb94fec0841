//! The traits that render a command's result as text or as JSON.
//!
//! A command returns plain data that implements [`Report`] if it passes or fails, and [`Render`]
//! if it only informs. The command line and the browser both print results through these.

use std::fmt::Display;

use serde::Serialize;

use crate::json::{errata_ids, to_json_line};
use crate::verdict::{Policy, Verdict, VerdictJson};
use followspec_spec::Reading;

/// The result of a command that passes or fails.
pub trait Report {
    /// The verdict under the default policy.
    fn verdict(&self) -> Verdict;

    /// The reading that was used, or `None` if there were several.
    fn reading(&self) -> Option<Reading>;

    /// Likely mistakes in the input. They are printed separately from the report.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The bad input or solver failures behind an exit status of 2. Also printed separately.
    fn errors(&self) -> Vec<String> {
        Vec::new()
    }

    /// The text of the report, without the final verdict line.
    fn details(&self, palette: Palette) -> String;

    /// The report's own JSON keys, to which `reading` and `verdict` are added.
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

/// The result of a command that only informs, and so has no verdict.
pub trait Render {
    fn to_text(&self, palette: Palette) -> String;

    /// One line of JSON.
    fn to_json_line(&self) -> String;
}

/// Functions that style text, for example with a terminal's colours. The front end supplies them.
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
    pub fn verdict_line(self, verdict: &Verdict) -> String {
        let style = if verdict.is_ok() { self.good } else { self.bad };
        format!("{} {}\n", style(verdict.label()), verdict.message())
    }
}
