//! What went wrong in a run, and how to look into it.

use super::{laws, remark};
use crate::render::shell_word;
use crate::scenario::Scenario;
use crate::sim::{FailedExpectation, Findings};
use crate::text::{listed, printable};

/// How a reader can look up the calls of a run.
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

/// What a player would notice, and what failed.
pub fn troubles(scenario: &Scenario, findings: &Findings, lookup: &Lookup) -> String {
    let mut text = remark::section(&findings.remarks, scenario);
    for failure in &findings.failures {
        text += &failure_text(scenario, failure, lookup);
    }
    text + &laws::violations(&findings.ledger, scenario)
}

fn failure_text(scenario: &Scenario, failure: &FailedExpectation, lookup: &Lookup) -> String {
    let FailedExpectation { line, that, frame, eventually, found, who } = failure;
    let seconds = scenario.fps.seconds_at(*frame);
    let fails = if *eventually { "never holds, and comes nearest" } else { "fails" };
    let mut text = format!("Line {line} {fails} at frame {frame} ({seconds:.3} s)\n");
    text += &format!("  expected  {}\n", printable(that));
    if !found.is_empty() {
        text += &format!("  found     {}\n", printable(&listed(found)));
    }
    if let Some(name) = scenario.names.followers.get(who.unwrap_or(0)) {
        text += &lookup.advice(name, *frame);
    }
    text + "\n"
}
