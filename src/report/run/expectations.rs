//! The part of a run's report about the scenario's expectations: which failed or were not judged,
//! and the commands that explain a failure.

use super::RunReport;
use followspec_common::document::{Document, Frontend};
use followspec_common::shell::shell_quote_flag;
use followspec_common::text::{excerpt, join_with_and, sanitize, string_row};
use followspec_common::verdict::Check;
use followspec_sim::FailedExpectation;
use followspec_spec::Call;

/// What the report needs to suggest an `explain` command for one of the run's calls.
pub struct ExplainHint {
    /// The command that writes the trace, or `None` if this run wrote it.
    pub trace_command: Option<String>,
    /// Quoted for a shell.
    pub trace_path: String,
}

impl ExplainHint {
    fn commands(&self, follower: &str, frame: u32, call: Option<Call>) -> Vec<String> {
        let name = shell_quote_flag("--name", follower);
        let mut explain = format!("followspec explain {} {name} --frame {frame}", self.trace_path);
        if call == Some(Call::FixedUpdate) {
            explain += " --call fixed_update";
        }
        self.trace_command.iter().cloned().chain([explain]).collect()
    }
}

/// One check for each expectation.
pub fn checks(run: &RunReport) -> Vec<Check> {
    let expectations = &run.scenario.expectations;
    let mut checks = Vec::new();
    for (expectation, unjudged) in expectations.iter().zip(&run.result.unjudged) {
        checks.push(Check::from_reasons(expectation.label(), None, unjudged.clone()));
    }
    for failure in &run.result.failures {
        let mut reason = format!("it {} at frame {}", verb(failure), failure.frame);
        if !failure.values.is_empty() {
            reason += &format!(": {}", sanitize(&join_with_and(&failure.values)));
        }
        let (frame, follower) = cause_location(failure);
        let subject = expectations[failure.index].label();
        checks[failure.index] = Check::failed(subject, reason).at(frame, follower);
    }
    checks
}

/// A paragraph for each expectation that failed, then for each that was not judged.
pub fn document(run: &RunReport, frontend: Frontend) -> Document {
    let mut document = Document::default();
    for failure in &run.result.failures {
        let when = describe_frame(run, failure.frame);
        document.subheading(format!("Line {} {} at {when}", failure.line, verb(failure)));
        document.list(failure_rows(run, failure, frontend)).blank();
    }
    for (expectation, reason) in run.scenario.expectations.iter().zip(&run.result.unjudged) {
        let Some(reason) = reason else { continue };
        let expected = string_row(["expected", &sanitize(&expectation.condition.text)]);
        document.subheading(format!("Line {} is not judged", expectation.line));
        document.list(vec![expected, string_row(["since", reason])]).blank();
    }
    document
}

fn describe_frame(run: &RunReport, frame: u32) -> String {
    format!("frame {frame} ({:.3} s)", run.scenario.fps.seconds_at(frame))
}

fn failure_rows(
    run: &RunReport,
    failure: &FailedExpectation,
    frontend: Frontend,
) -> Vec<Vec<String>> {
    let FailedExpectation { condition, frame, values, onset, .. } = failure;
    let mut rows = Vec::new();
    let mut add = |mut label: &str, lines: Vec<String>| {
        rows.extend(lines.iter().map(|line| string_row([std::mem::take(&mut label), line])));
    };
    add("expected", vec![sanitize(condition)]);
    if !values.is_empty() {
        add("found", vec![sanitize(&join_with_and(values))]);
    }
    let (since, follower) = cause_location(failure);
    if since != *frame {
        add("since", vec![format!("{}, where it first went wrong", describe_frame(run, since))]);
    }
    if let Some(broken) = &failure.implication {
        let dates = broken.describe(|frame| describe_frame(run, frame as u32));
        add("premise", vec![sanitize(&broken.premise), dates]);
    }
    if let Some(name) = run.scenario.names.followers.get(follower.unwrap_or(0)) {
        let advice = match frontend {
            Frontend::Terminal => {
                run.explain_hint.commands(name, since, onset.and_then(|onset| onset.call))
            }
            Frontend::Browser => vec![format!(
                "set “Frame” to {since} and “Follower” to {}, to see the rules that fired",
                excerpt(name)
            )],
        };
        add("why", advice);
    }
    rows
}

fn verb(failure: &FailedExpectation) -> &'static str {
    if failure.eventually { "never holds, and comes nearest" } else { "fails" }
}

/// The frame and the follower of the call that caused the failure. For a count, such as `jumps`, that
/// can be long before the frame on which the expectation was checked.
pub fn cause_location(failure: &FailedExpectation) -> (u32, Option<usize>) {
    failure.onset.map_or((failure.frame, failure.who), |onset| (onset.frame, onset.who))
}
