//! What went wrong in a run, and how to look into it.

use super::{laws, remark};
use followspec_common::render::shell_quote_flag;
use followspec_common::text::{join_with_and, sanitize, wrap_text};
use followspec_common::verdict::Check;
use followspec_scenario::Scenario;
use followspec_sim::{FailedExpectation, RunResult};
use followspec_spec::Call;

/// How a reader can look up the calls of a run.
pub struct Lookup {
    /// The command that writes the trace, unless that is done.
    pub tracing: Option<String>,
    /// The trace's path, as a word of a command.
    pub trace: String,
}

impl Lookup {
    /// The commands that explain a follower's call in a frame.
    fn advice(&self, name: &str, frame: u32, call: Option<Call>) -> String {
        let Lookup { tracing, trace } = self;
        let name = shell_quote_flag("--name", name);
        let mut explaining = format!("followspec explain {trace} {name} --frame {frame}");
        if call == Some(Call::FixedUpdate) {
            explaining += " --call fixed_update";
        }
        match tracing {
            Some(tracing) => format!("  why       {tracing}\n            {explaining}\n"),
            None => format!("  why       {explaining}\n"),
        }
    }
}

/// What a player would notice, what failed, and what was not judged.
pub fn troubles(scenario: &Scenario, findings: &RunResult, lookup: &Lookup) -> String {
    let mut text = remark::section(&findings.remarks, scenario);
    for failure in &findings.failures {
        text += &failure_text(scenario, failure, lookup);
    }
    for (expectation, reason) in scenario.expectations.iter().zip(&findings.unjudged) {
        let Some(reason) = reason else { continue };
        text += &format!("Line {} is not judged\n", expectation.line);
        text += &format!("  expected  {}\n", sanitize(&expectation.condition.text));
        text += &(wrap_text(reason, "  since     ", "            ") + "\n");
    }
    text + &laws::violations(&findings.laws, scenario)
}

/// The expectations' part of a verdict.
pub fn expectation_checks(scenario: &Scenario, findings: &RunResult) -> Vec<Check> {
    let mut checks = Vec::new();
    for (expectation, unjudged) in scenario.expectations.iter().zip(&findings.unjudged) {
        checks.push(Check::from_reasons(expectation.label(), None, unjudged.clone()));
    }
    for failure in &findings.failures {
        let mut reason = format!("it {} at frame {}", fails(failure), failure.frame);
        if !failure.values.is_empty() {
            reason += &format!(": {}", sanitize(&join_with_and(&failure.values)));
        }
        let (frame, who) = to_explain(failure);
        let subject = scenario.expectations[failure.index].label();
        checks[failure.index] = Check::failed(subject, reason).at(frame, who);
    }
    checks
}

fn fails(failure: &FailedExpectation) -> &'static str {
    if failure.eventually { "never holds, and comes nearest" } else { "fails" }
}

/// The frame and the follower whose call shows why.
fn to_explain(failure: &FailedExpectation) -> (u32, Option<usize>) {
    failure.onset.map_or((failure.frame, failure.who), |onset| (onset.frame, onset.who))
}

fn failure_text(scenario: &Scenario, failure: &FailedExpectation, lookup: &Lookup) -> String {
    let FailedExpectation { line, condition: that, frame, values: found, onset, .. } = failure;
    let seconds = scenario.fps.seconds_at(*frame);
    let fails = fails(failure);
    let mut text = format!("Line {line} {fails} at frame {frame} ({seconds:.3} s)\n");
    text += &format!("  expected  {}\n", sanitize(that));
    if !found.is_empty() {
        text += &format!("  found     {}\n", sanitize(&join_with_and(found)));
    }
    let (cause, who) = to_explain(failure);
    if cause != *frame {
        let seconds = scenario.fps.seconds_at(cause);
        text += &format!("  since     frame {cause} ({seconds:.3} s), where it first went wrong\n");
    }
    if let Some(name) = scenario.names.followers.get(who.unwrap_or(0)) {
        text += &lookup.advice(name, cause, onset.and_then(|onset| onset.call));
    }
    text + "\n"
}
