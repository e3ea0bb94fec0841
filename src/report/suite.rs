//! The report of `run` on several scenarios: a line for each, the failures in full and a total, or JSON
//! Lines, or JUnit XML.

use followspec_check::property::PropertyTallies;
use followspec_common::json::to_json_line;
use followspec_common::render::{Palette, Report};
use followspec_common::text::{group_digits, pluralize};
use followspec_common::verdict::{Check, CheckResult, Policy, Status, Verdict};
use quick_xml::escape::escape;
use serde::Serialize;

use crate::run::RunReport;

/// The result of one scenario, already rendered, so that the scenario need not be kept.
pub struct SuiteEntry {
    /// As it is shown in messages.
    pub file: String,
    /// Why it could not be run, if it could not.
    pub error: Option<String>,
    pub seconds: f64,
    pub json_line: String,
    verdict: Verdict,
    /// Its whole report, unless it passed.
    text: String,
    warnings: String,
    properties: PropertyTallies,
}

#[derive(Serialize)]
struct WithFile<'a, T> {
    file: &'a str,
    #[serde(flatten)]
    rest: T,
}

impl SuiteEntry {
    pub fn from_run(file: String, report: &RunReport, policy: Policy) -> SuiteEntry {
        let verdict = report.verdict_with_policy(policy);
        SuiteEntry {
            json_line: to_json_line(&WithFile { file: &file, rest: report.to_json(policy) }),
            text: if verdict.is_ok() {
                String::new()
            } else {
                report.to_text(policy, Palette::PLAIN)
            },
            properties: report.result.properties.clone(),
            error: None,
            seconds: 0.0,
            warnings: String::new(),
            file,
            verdict,
        }
    }

    pub fn from_error(file: String, error: String) -> SuiteEntry {
        let cause = error.strip_prefix(&format!("{file}: ")).unwrap_or(&error);
        let summary = cause.lines().next().unwrap_or_default().to_owned();
        let verdict = Verdict::new(
            vec![summary],
            vec![Check::new("the file", CheckResult::Unreadable, cause)],
        );
        let rest = serde_json::json!({"error": cause, "verdict": verdict.to_json()});
        SuiteEntry {
            json_line: to_json_line(&WithFile { file: &file, rest }),
            text: format!("{cause}\n"),
            properties: PropertyTallies::default(),
            error: Some(format!("{file}: {cause}")),
            seconds: 0.0,
            warnings: String::new(),
            file,
            verdict,
        }
    }

    /// They are kept for JUnit's report of a failure, of which `--strict` can make them the cause.
    pub fn add_warnings(&mut self, warnings: &[String]) {
        if !self.verdict.is_ok() {
            self.warnings.extend(warnings.iter().map(|warning| format!("warning: {warning}\n")));
        }
    }

    pub fn line(&self, palette: Palette) -> String {
        let label = match self.verdict.status() {
            Status::Ok => (palette.good)("ok    "),
            Status::Error => (palette.bad)("ERROR "),
            Status::Failed | Status::Interrupted => (palette.bad)("FAILED"),
        };
        format!("{label}  {}: {}", self.file, self.verdict.message())
    }
}

pub struct SuiteReport {
    entries: Vec<SuiteEntry>,
    /// Of all the scenarios together.
    properties: PropertyTallies,
}

impl SuiteReport {
    /// Each scenario should be run with the `partial` tallies of these properties.
    pub fn new(properties: PropertyTallies) -> SuiteReport {
        SuiteReport { entries: Vec::new(), properties }
    }

    pub fn add(&mut self, mut entry: SuiteEntry) {
        self.properties.merge(std::mem::take(&mut entry.properties));
        entry.json_line = String::new();
        self.entries.push(entry);
    }

    fn count(&self, status: Status) -> u64 {
        self.entries.iter().filter(|entry| entry.verdict.status() == status).count() as u64
    }

    /// A check for each property that applied in no scenario.
    fn vacuous_properties(&self) -> Vec<Check> {
        let vacuous = self.properties.tallies.iter().filter(|tally| tally.is_vacuous());
        vacuous.map(|tally| tally.check(&[])).collect()
    }

    /// Its status is the worst of the scenarios'.
    pub fn verdict(&self, policy: Policy) -> Verdict {
        let mut counts = vec![
            pluralize(self.entries.len() as u64, "scenario"),
            format!("{} passed", group_digits(self.count(Status::Ok))),
            format!("{} failed", group_digits(self.count(Status::Failed))),
        ];
        if let errors @ 1.. = self.count(Status::Error) {
            counts.push(pluralize(errors, "error"));
        }
        let check = |SuiteEntry { file, verdict, .. }: &SuiteEntry| match verdict.status() {
            Status::Ok => Check::held(file),
            Status::Error => Check::new(file, CheckResult::Unreadable, verdict.message()),
            Status::Failed | Status::Interrupted => Check::failed(file, verdict.message()),
        };
        let checks = self.entries.iter().map(check).chain(self.vacuous_properties());
        Verdict { policy, ..Verdict::new(counts, checks.collect()) }
    }

    /// The whole report of each scenario that ran and did not pass.
    pub fn failures_text(&self, palette: Palette) -> String {
        let failures =
            self.entries.iter().filter(|entry| !entry.verdict.is_ok() && entry.error.is_none());
        failures
            .map(|entry| {
                format!("\n{}\n{}", palette.heading(format!("── {} ──", entry.file)), entry.text)
            })
            .collect()
    }

    /// A test case for each scenario, and a failed one for each property that fails the suite by applying
    /// in none.
    pub fn to_junit(&self, policy: Policy) -> String {
        let mut cases = Vec::new();
        for SuiteEntry { file, seconds, verdict, text, warnings, .. } in &self.entries {
            let text = &format!("{warnings}{text}");
            let problem = match verdict.status() {
                Status::Ok => String::new(),
                Status::Error => junit_problem("error", &verdict.message(), text),
                Status::Failed | Status::Interrupted => {
                    junit_problem("failure", &verdict.message(), text)
                }
            };
            let file = xml_text(file);
            cases.push(format!(r#"name="{file}" file="{file}" time="{seconds:.3}">{problem}"#));
        }
        let vacuous = if policy.allows_unjudged { Vec::new() } else { self.vacuous_properties() };
        for Check { subject, reason, .. } in &vacuous {
            let message =
                format!("it applies in no scenario: {}", reason.as_deref().unwrap_or_default());
            let problem = junit_problem("failure", &message, &message);
            cases.push(format!(r#"name="{}" time="0">{problem}"#, xml_text(subject)));
        }
        let totals = format!(
            r#"name="followspec" tests="{}" failures="{}" errors="{}" time="{:.3}""#,
            cases.len(),
            self.count(Status::Failed) + vacuous.len() as u64,
            self.count(Status::Error),
            self.entries.iter().map(|entry| entry.seconds).sum::<f64>(),
        );
        let cases = cases
            .iter()
            .map(|case| format!("    <testcase classname=\"followspec\" {case}</testcase>\n"));
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n  <testsuite {totals}>\n{}  </testsuite>\n</testsuites>\n",
            String::from_iter(cases)
        )
    }
}

fn junit_problem(element: &str, message: &str, text: &str) -> String {
    format!(r#"<{element} message="{}">{}</{element}>"#, xml_text(message), xml_text(text))
}

/// XML 1.0 cannot hold most control characters, nor two noncharacters, even if they are escaped.
fn xml_text(text: &str) -> String {
    let is_invalid = |c: char| {
        (c < ' ' && !matches!(c, '\t' | '\n' | '\r')) || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    escape(text.replace(is_invalid, "\u{fffd}")).into_owned()
}
