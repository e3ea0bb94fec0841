//! What went wrong in a run, and how to look into it.

use super::{laws, remark};
use followspec_common::render::shell_flag;
use followspec_common::text::{listed, printable, wrapped};
use followspec_common::verdict::Check;
use followspec_scenario::Scenario;
use followspec_sim::{FailedExpectation, Findings};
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
        let name = shell_flag("--name", name);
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
pub fn troubles(scenario: &Scenario, findings: &Findings, lookup: &Lookup) -> String {
    let mut text = remark::section(&findings.remarks, scenario);
    for failure in &findings.failures {
        text += &failure_text(scenario, failure, lookup);
    }
    for (expectation, reason) in scenario.expectations.iter().zip(&findings.unjudged) {
        let Some(reason) = reason else { continue };
        text += &format!("Line {} is not judged\n", expectation.line);
        text += &format!("  expected  {}\n", printable(&expectation.condition.text));
        text += &(wrapped(reason, "  since     ", "            ") + "\n");
    }
    text + &laws::violations(&findings.ledger, scenario)
}

/// The expectations' part of a verdict.
pub fn expectation_checks(scenario: &Scenario, findings: &Findings) -> Vec<Check> {
    let mut checks = Vec::new();
    for (expectation, unjudged) in scenario.expectations.iter().zip(&findings.unjudged) {
        checks.push(Check::of(expectation.subject(), None, unjudged.clone()));
    }
    for failure in &findings.failures {
        let mut reason = format!("it {} at frame {}", fails(failure), failure.frame);
        if !failure.found.is_empty() {
            reason += &format!(": {}", printable(&listed(&failure.found)));
        }
        let (frame, who) = to_explain(failure);
        let subject = scenario.expectations[failure.index].subject();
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
    let FailedExpectation { line, that, frame, found, onset, .. } = failure;
    let seconds = scenario.fps.seconds_at(*frame);
    let fails = fails(failure);
    let mut text = format!("Line {line} {fails} at frame {frame} ({seconds:.3} s)\n");
    text += &format!("  expected  {}\n", printable(that));
    if !found.is_empty() {
        text += &format!("  found     {}\n", printable(&listed(found)));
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
