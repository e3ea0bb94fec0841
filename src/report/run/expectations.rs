//! The part of a run's report about the scenario's expectations: which failed or were not judged,
//! and the commands that explain a failure.

use super::RunReport;
use followspec_common::shell::shell_quote_flag;
use followspec_common::text::{join_with_and, sanitize, wrap_text};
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
    fn to_text(&self, follower: &str, frame: u32, call: Option<Call>) -> String {
        let name = shell_quote_flag("--name", follower);
        let mut explain = format!("followspec explain {} {name} --frame {frame}", self.trace_path);
        if call == Some(Call::FixedUpdate) {
            explain += " --call fixed_update";
        }
        match &self.trace_command {
            Some(trace) => format!("  why       {trace}\n            {explain}\n"),
            None => format!("  why       {explain}\n"),
        }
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
pub fn to_text(run: &RunReport) -> String {
    let mut text = String::new();
    for failure in &run.result.failures {
        text += &failure_text(run, failure);
    }
    for (expectation, reason) in run.scenario.expectations.iter().zip(&run.result.unjudged) {
        let Some(reason) = reason else { continue };
        text += &format!("Line {} is not judged\n", expectation.line);
        text += &format!("  expected  {}\n", sanitize(&expectation.condition.text));
        text += &(wrap_text(reason, "  since     ", "            ") + "\n");
    }
    text
}

fn failure_text(run: &RunReport, failure: &FailedExpectation) -> String {
    let FailedExpectation { line, condition, frame, values, onset, .. } = failure;
    let seconds = run.scenario.fps.seconds_at(*frame);
    let mut text = format!("Line {line} {} at frame {frame} ({seconds:.3} s)\n", verb(failure));
    text += &format!("  expected  {}\n", sanitize(condition));
    if !values.is_empty() {
        text += &format!("  found     {}\n", sanitize(&join_with_and(values)));
    }
    let (since, follower) = cause_location(failure);
    if since != *frame {
        let seconds = run.scenario.fps.seconds_at(since);
        text += &format!("  since     frame {since} ({seconds:.3} s), where it first went wrong\n");
    }
    if let Some(broken) = &failure.implication {
        let fps = run.scenario.fps;
        let dates = broken
            .describe(|frame| format!("frame {frame} ({:.3} s)", fps.seconds_at(frame as u32)));
        text += &format!("  premise   {}\n            {dates}\n", sanitize(&broken.premise));
    }
    if let Some(name) = run.scenario.names.followers.get(follower.unwrap_or(0)) {
        text += &run.explain_hint.to_text(name, since, onset.and_then(|onset| onset.call));
    }
    text + "\n"
}

fn verb(failure: &FailedExpectation) -> &'static str {
    if failure.eventually { "never holds, and comes nearest" } else { "fails" }
}

/// The frame and the follower of the call that caused the failure. For a count, such as `jumps`, that
/// can be long before the frame on which the expectation was checked.
fn cause_location(failure: &FailedExpectation) -> (u32, Option<usize>) {
    failure.onset.map_or((failure.frame, failure.who), |onset| (onset.frame, onset.who))
}
