//! Plays a scenario in one way or several: what `run` and `compare` have in common.

use std::path::Path;

use anyhow::Result;
use followspec::report::{CompareReport, Lookup, Replay, RunReport};
use followspec::scenario::Scenario;
use followspec::sim::{Caller, Run, side_by_side};
use followspec::text::{excerpt, listed};

use super::files::{OutputFile, quoted};
use super::flags::{PortCommand, Shared};
use super::scenario::ScenarioFile;
use super::terminal;

/// One way to run a scenario.
pub struct Way<'a> {
    pub label: String,
    pub scenario: Scenario,
    /// Without one, the model or the engine makes the calls.
    pub port: Option<&'a PortCommand>,
    /// The flags that make `followspec run` take this way.
    pub flags: Vec<String>,
    /// Where its calls are written, if anywhere.
    pub trace: Option<&'a Path>,
}

/// Runs the ways side by side, and writes their replay. `after_frame` sees each frame of each.
pub fn play<'a>(
    file: &ScenarioFile,
    ways: &'a [Way],
    html: Option<OutputFile>,
    shared: &Shared,
    mut after_frame: impl FnMut(&Run) -> Result<()>,
) -> Result<CompareReport<'a>> {
    let scenarios: Vec<&Scenario> = ways.iter().map(|way| &way.scenario).collect();
    let mut replay = if html.is_some() { Some(Replay::new(&scenarios)?) } else { None };
    let mut runs = Vec::new();
    for (index, way) in ways.iter().enumerate() {
        let run = Run::new(&way.scenario, way.caller(shared)?);
        if let Some(replay) = &mut replay {
            replay.add(index, &run);
        }
        runs.push(run);
    }

    let frames = scenarios.iter().map(|scenario| u64::from(scenario.frames())).sum();
    let bar = terminal::progress(Some(frames), "frames");
    let partings = side_by_side(&mut runs, |index, run| {
        if let Some(replay) = &mut replay {
            replay.add(index, run);
        }
        bar.inc(1);
        after_frame(run)
    })?;
    drop(bar);

    let mut report = CompareReport { runs: Vec::new(), partings };
    for (way, run) in ways.iter().zip(&runs) {
        report.runs.push(RunReport {
            title: file.title(&way.scenario),
            label: way.label.clone(),
            scenario: &way.scenario,
            port: way.port.map(PortCommand::shown),
            findings: run.findings(),
            lookup: way.lookup(file),
        });
    }
    if let Some(mut html) = html
        && let Some(replay) = replay
    {
        html.write(replay.html(&report))?;
        html.finish()?;
    }
    Ok(report)
}

impl Way<'_> {
    fn caller(&self, shared: &Shared) -> Result<Caller> {
        Ok(match self.port {
            Some(port) => Caller::Port(Box::new(port.start()?)),
            None => Caller::Own(shared.implementation()),
        })
    }

    fn lookup(&self, file: &ScenarioFile) -> Lookup {
        if let Some(trace) = self.trace {
            return Lookup { tracing: None, trace: quoted(trace) };
        }
        let trace = "trace.jsonl".to_owned();
        let mut words = vec![format!("followspec run {}", quoted(&file.path))];
        words.extend(self.flags.iter().cloned());
        words.push(format!("--trace {trace}"));
        if let Some(port) = self.port {
            words.push(format!("-- {}", port.shown()));
        }
        Lookup { tracing: Some(words.join(" ")), trace }
    }
}

/// Takes out the comparisons that need rule ids, which a port does not give, and says so.
pub fn for_a_port(mut scenario: Scenario) -> Scenario {
    for expectation in &mut scenario.expectations {
        let clauses = &mut expectation.condition.clauses;
        let left_out = clauses.extract_if(.., |clause| !clause.quantity.rules().is_empty());
        let names = listed(left_out.map(|clause| excerpt(&clause.name)));
        if !names.is_empty() {
            let line = expectation.line;
            terminal::warn(format!("line {line}: left out, as a port gives no rule ids: {names}"));
        }
    }
    scenario.expectations.retain(|expectation| !expectation.condition.clauses.is_empty());
    scenario
}
