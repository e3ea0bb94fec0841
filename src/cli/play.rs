//! Plays a scenario in one way or several: what `run` and `compare` have in common.

use std::path::Path;

use anyhow::Result;
use followspec::property::PropertyLedger;
use followspec::report::{CompareReport, Lookup, Replay, RunReport};
use followspec::scenario::Scenario;
use followspec::sim::{Caller, Run, SideBySide, side_by_side};
use followspec::spec::Law;

use super::files::{OutputFile, quoted};
use super::flags::{PortCommand, Shared};
use super::ids::LAWS;
use super::scenario::ScenarioFile;
use super::terminal;

#[derive(clap::Args, Default)]
pub struct AllowedLaws {
    /// Do not fail when a port breaks this law (repeatable)
    #[arg(long, value_name = "LAW", value_parser = LAWS, value_delimiter = ',', hide_possible_values = true)]
    allow: Vec<Law>,
}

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
    /// What its calls are held to, besides the laws.
    pub properties: PropertyLedger,
}

/// Runs the ways side by side, and writes their replay. `after_frame` sees each frame of each.
pub fn play<'a>(
    file: &ScenarioFile,
    ways: &'a [Way],
    allowed: &AllowedLaws,
    html: Option<OutputFile>,
    shared: &Shared,
    mut after_frame: impl FnMut(&Run) -> Result<()>,
) -> Result<CompareReport<'a>> {
    let scenarios: Vec<&Scenario> = ways.iter().map(|way| &way.scenario).collect();
    file.warn(scenarios.iter().flat_map(|scenario| scenario.too_late_for_a_run()).collect());
    let mut replay = if html.is_some() { Some(Replay::new(&scenarios)?) } else { None };
    let mut runs = Vec::new();
    for (index, way) in ways.iter().enumerate() {
        let mut run =
            Run::new(&way.scenario, way.caller(shared)?, allowed.allow.iter().copied().collect());
        run.properties = way.properties.clone();
        if let Some(replay) = &mut replay {
            replay.add(index, &run)?;
        }
        runs.push(run);
    }

    let frames = scenarios.iter().map(|scenario| u64::from(scenario.frames())).sum();
    let bar = terminal::progress(Some(frames), "frames");
    let SideBySide { divergences, double_jumps } = side_by_side(&mut runs, |index, run| {
        if let Some(replay) = &mut replay {
            replay.add(index, run)?;
        }
        bar.inc(1);
        after_frame(run)
    })?;
    drop(bar);

    let mut report = CompareReport { runs: Vec::new(), divergences, double_jumps, within: None };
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
    file.warn(report.runs.iter().flat_map(RunReport::complaints).collect());
    if let Some(mut html) = html
        && let Some(replay) = replay
    {
        html.write(replay.html(&report))?;
        html.finish()?;
    }
    Ok(report)
}

impl Way<'_> {
    /// The way that `run` takes without any flags.
    pub fn plain(label: String, scenario: Scenario) -> Self {
        let properties = PropertyLedger::default();
        Way { label, scenario, port: None, flags: Vec::new(), trace: None, properties }
    }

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
        let mut words = vec![format!("followspec run {}", file.arguments())];
        words.extend(self.flags.iter().cloned());
        words.push(format!("--trace {trace}"));
        if let Some(port) = self.port {
            words.push(format!("-- {}", port.shown()));
        }
        Lookup { tracing: Some(words.join(" ")), trace }
    }
}
