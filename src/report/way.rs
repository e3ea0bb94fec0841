//! Runs a scenario in one way or several: what `run`, `compare` and the playground have in common.

use super::compare::CompareReport;
use super::page::PageTooLargeError;
use super::replay::ReplayPage;
use super::run::RunReport;
use super::trouble::Lookup;
use followspec_calls::port::PortError;
use followspec_common::text::{reading_flags, reading_name};
use followspec_scenario::{Fps, Scenario};
use followspec_sim::{LockstepResult, Run, run_in_lockstep};
use followspec_spec::Reading;

/// Where a scenario came from.
pub struct ScenarioOrigin {
    /// The file, as a message names it.
    pub name: String,
    /// The file and its changes, as a suggested command has them.
    pub arguments: String,
    /// A file that a suggested command may write a trace to.
    pub suggested_trace: String,
}

/// One way to run a scenario.
pub struct RunConfig {
    pub label: String,
    pub scenario: Scenario,
    /// The command of the port that makes the calls, if one does.
    pub port: Option<String>,
    /// Where its calls are written, if anywhere, as a word of a command.
    pub trace: Option<String>,
    /// The flags that make `followspec run` take this way.
    flags: Vec<String>,
}

impl ScenarioOrigin {
    pub fn new(name: String, arguments: String) -> ScenarioOrigin {
        ScenarioOrigin { name, arguments, suggested_trace: "trace.jsonl".to_owned() }
    }

    pub fn title(&self, scenario: &Scenario) -> String {
        scenario.title.clone().unwrap_or_else(|| self.name.clone())
    }
}

impl RunConfig {
    /// The only way of a run, with a frame rate and a reading instead of the scenario's own.
    pub fn new(mut scenario: Scenario, fps: Option<Fps>, reading: Option<Reading>) -> RunConfig {
        let mut flags = Vec::new();
        if let Some(fps) = fps {
            scenario.fps = fps;
            flags.push(format!("--fps {fps}"));
        }
        if let Some(reading) = reading {
            scenario.reading = reading;
            flags.push(reading_flags(reading));
        }
        RunConfig {
            label: reading_name(scenario.reading),
            scenario,
            port: None,
            trace: None,
            flags,
        }
    }

    /// One of several that are compared.
    pub fn labelled(label: String, scenario: &Scenario, fps: Fps, reading: Reading) -> RunConfig {
        RunConfig { label, ..RunConfig::new(scenario.clone(), Some(fps), Some(reading)) }
    }

    /// What has come of its run so far.
    pub fn report(&self, run: &Run, origin: &ScenarioOrigin) -> RunReport<'_> {
        RunReport {
            title: origin.title(&self.scenario),
            label: self.label.clone(),
            scenario: &self.scenario,
            port: self.port.clone(),
            findings: run.result(),
            lookup: self.lookup(origin),
        }
    }

    /// The command that runs the scenario this way, on the model.
    pub fn command(&self, origin: &ScenarioOrigin) -> String {
        let mut words = vec![format!("followspec run {}", origin.arguments)];
        words.extend(self.flags.iter().cloned());
        words.join(" ")
    }

    fn lookup(&self, origin: &ScenarioOrigin) -> Lookup {
        if let Some(trace) = &self.trace {
            return Lookup { tracing: None, trace: trace.clone() };
        }
        let trace = origin.suggested_trace.clone();
        let mut tracing = format!("{} --trace {trace}", self.command(origin));
        if let Some(port) = &self.port {
            tracing += &format!(" -- {port}");
        }
        Lookup { tracing: Some(tracing), trace }
    }
}

/// Takes a run of each way to its end, side by side. `after_frame` sees each frame of each.
pub fn run_and_compare<'a, E: From<PortError> + From<PageTooLargeError>>(
    origin: &ScenarioOrigin,
    ways: &'a [RunConfig],
    mut runs: Vec<Run>,
    mut replay: Option<&mut ReplayPage>,
    mut after_frame: impl FnMut(&Run) -> Result<(), E>,
) -> Result<CompareReport<'a>, E> {
    if let Some(replay) = &mut replay {
        for (index, run) in runs.iter().enumerate() {
            replay.add_frame(index, run)?;
        }
    }
    let LockstepResult { diffs: divergences, double_jumps } =
        run_in_lockstep(&mut runs, replay.is_some(), |index, run| {
            if let Some(replay) = &mut replay {
                replay.add_frame(index, run)?;
            }
            after_frame(run)
        })?;
    let mut report = CompareReport { runs: Vec::new(), divergences, double_jumps, max_drift: None };
    for (way, run) in ways.iter().zip(&runs) {
        report.runs.push(way.report(run, origin));
    }
    Ok(report)
}
