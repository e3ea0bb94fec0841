//! What went wrong in a run, and how to look into it.

use crate::explain::explain_call;
use crate::render::shell_word;
use crate::scenario::Scenario;
use crate::sim::{FailedExpectation, Findings, Violation};
use crate::text::{excerpt, listed, printable};

/// How a reader can look up the calls of a run. Whoever knows the command line supplies it.
pub struct Lookup {
    /// The command that writes the trace, unless that is done.
    pub tracing: Option<String>,
    /// The trace's path, as a word of a command.
    pub trace: String,
}

impl Lookup {
    /// The commands that explain a follower's call in a frame.
    fn advice(&self, name: &str, frame: u32) -> String {
        let Lookup { tracing, trace } = self;
        let name = shell_word(name);
        let explaining = format!("followspec explain {trace} --name {name} --frame {frame}");
        match tracing {
            Some(tracing) => format!("  why       {tracing}\n            {explaining}\n"),
            None => format!("  why       {explaining}\n"),
        }
    }
}

/// The failed expectations, and the first broken law.
pub fn troubles(scenario: &Scenario, findings: &Findings, lookup: &Lookup) -> String {
    let mut text = String::new();
    for failure in &findings.failures {
        text += &failure_text(scenario, failure, lookup);
    }
    if let Some(violation) = &findings.first_violation {
        text += &violation_text(scenario, violation);
    }
    text
}

fn failure_text(scenario: &Scenario, failure: &FailedExpectation, lookup: &Lookup) -> String {
    let FailedExpectation { line, that, frame, found, who } = failure;
    let seconds = scenario.fps.seconds_at(*frame);
    let mut text = format!("Line {line} fails at frame {frame} ({seconds:.3} s)\n");
    text += &format!("  expected  {}\n", printable(that));
    text += &format!("  found     {}\n", printable(&listed(found)));
    if let Some(name) = scenario.names.followers.get(who.unwrap_or(0)) {
        text += &lookup.advice(name, *frame);
    }
    text + "\n"
}

fn violation_text(scenario: &Scenario, violation: &Violation) -> String {
    let name = excerpt(&scenario.names.followers[violation.call.who]);
    let case = &violation.call.case;
    let law = violation.law;
    let frame = case.world.frame;
    format!("{name}'s {} breaks {law} at frame {frame}.\n{}\n", case.call, explain_call(case))
}
