//! Runs a scenario under one or more configurations and builds the reports. The `run` and `compare`
//! commands and the playground all go through here.

use crate::compare::CompareReport;
use crate::html::{PageTooLargeError, ReplayPage};
use crate::run::{ExplainHint, RunReport};
use followspec_calls::port::PortError;
use followspec_common::text::{reading_flags, reading_name};
use followspec_scenario::{Fps, Scenario};
use followspec_sim::{Run, run_in_lockstep};
use followspec_spec::Reading;

/// Where a scenario came from, for a report's title and the commands that it suggests.
pub struct ScenarioOrigin {
    /// The file's name, as shown in messages.
    pub name: String,
    /// The file's path and any `--set` flags, quoted for a shell.
    pub arguments: String,
    /// The path that a suggested command writes its trace to.
    pub suggested_trace: String,
}

/// A scenario, with the frame rate, the reading and the port of one run.
pub struct RunConfig {
    pub label: String,
    pub scenario: Scenario,
    /// The command line of the port that makes the calls, if any.
    pub port: Option<String>,
    /// The `--trace` path, if any, quoted for a shell.
    pub trace: Option<String>,
    /// The flags that reproduce this configuration with `followspec run`.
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
    /// `fps` and `reading` override the scenario's own. One that counts frames must have been parsed at
    /// that rate. The label is the reading's name.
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

    /// The configuration of one run of a comparison.
    pub fn labelled(label: String, scenario: &Scenario, fps: Fps, reading: Reading) -> RunConfig {
        RunConfig { label, ..RunConfig::new(scenario.clone(), Some(fps), Some(reading)) }
    }

    /// The report of `run` up to its current frame.
    pub fn report(&self, run: &Run, origin: &ScenarioOrigin) -> RunReport<'_> {
        RunReport {
            title: origin.title(&self.scenario),
            label: self.label.clone(),
            scenario: &self.scenario,
            port: self.port.clone(),
            result: run.result(),
            is_verbose: false,
            explain_hint: self.explain_hint(origin),
        }
    }

    /// The command line that reproduces this run on the model.
    pub fn command(&self, origin: &ScenarioOrigin) -> String {
        let mut words = vec![format!("followspec run {}", origin.arguments)];
        words.extend(self.flags.iter().cloned());
        words.join(" ")
    }

    fn explain_hint(&self, origin: &ScenarioOrigin) -> ExplainHint {
        if let Some(path) = &self.trace {
            return ExplainHint { trace_command: None, trace_path: path.clone() };
        }
        let trace_path = origin.suggested_trace.clone();
        let mut command = format!("{} --trace {trace_path}", self.command(origin));
        if let Some(port) = &self.port {
            command += &format!(" -- {port}");
        }
        ExplainHint { trace_command: Some(command), trace_path }
    }
}

/// Runs `runs`, one for each of `configs`, to their ends in lockstep, and compares each with the
/// first. Every frame of every run is added to `replay` and passed to `after_frame`.
pub fn run_and_compare<'a, E: From<PortError> + From<PageTooLargeError>>(
    origin: &ScenarioOrigin,
    configs: &'a [RunConfig],
    mut runs: Vec<Run>,
    mut replay: Option<&mut ReplayPage>,
    mut after_frame: impl FnMut(&Run) -> Result<(), E>,
) -> Result<CompareReport<'a>, E> {
    if let Some(replay) = &mut replay {
        for (index, run) in runs.iter().enumerate() {
            replay.add_frame(index, run)?;
        }
    }
    let result = run_in_lockstep(&mut runs, replay.is_some(), |index, run| {
        if let Some(replay) = &mut replay {
            replay.add_frame(index, run)?;
        }
        after_frame(run)
    })?;
    if let Some(replay) = replay {
        replay.add_drift(&result.diffs)?;
    }
    let reports = configs.iter().zip(&runs).map(|(config, run)| config.report(run, origin));
    Ok(CompareReport::new(reports.collect(), result))
}
