//! Simulates a scenario for `run`, `compare` and the replay of a play: spawns ports, shows
//! progress, prints warnings and writes the HTML replay.

use anyhow::Result;
use followspec_calls::LawSet;
use followspec_calls::port::PortError;
use followspec_check::conformance::Allowance;
use followspec_check::property::PropertyTallies;
use followspec_common::text::sanitize;
use followspec_common::verdict::Verdict;
use followspec_report::{
    CompareReport, PlayData, ReplayPage, RunConfig, RunReport, run_and_compare,
};
use followspec_sim::{Caller, PooledPort, Run};

use crate::args::{GlobalArgs, PortArgs, ScenarioFile, parsers};
use crate::files::OutputFile;
use crate::port_pool::ProcessPool;
use crate::progress;

/// Which port makes the calls of a run, if any, and which failures are tolerated.
#[derive(clap::Args)]
pub struct ExecutorArgs {
    /// Do not fail when a port breaks this law, or for what is left unjudged (repeatable)
    #[arg(long, value_name = "LAW|unjudged", value_parser = parsers::laws(), value_delimiter = ',', hide_possible_values = true)]
    pub allow: Vec<Allowance>,
    #[command(flatten)]
    pub port: PortArgs,
}

impl ExecutorArgs {
    pub fn start_run<'a>(
        &self,
        config: &'a RunConfig,
        properties: PropertyTallies,
        global: &GlobalArgs,
    ) -> Result<Run<'a>> {
        let caller = match config.port {
            Some(_) => Caller::Port(Box::new(self.port.spawn()?)),
            None => Caller::Builtin(global.implementation()),
        };
        Ok(Run::new(&config.scenario, caller, self.allowed_laws()).with_properties(properties))
    }

    pub fn pooled<'a>(&self, pool: &'a ProcessPool) -> PooledPort<'a> {
        PooledPort { pool, allowed_laws: self.allowed_laws() }
    }

    pub fn allowed_laws(&self) -> LawSet {
        self.allow.iter().filter_map(|allowance| allowance.as_law()).collect()
    }
}

/// Saves the scenario in which a port crashed or hung, and returns the error that ends the command.
/// `noun` says what it is.
pub fn port_failure(
    error: &PortError,
    noun: &str,
    scenario: String,
    save: Option<OutputFile>,
    global: &GlobalArgs,
) -> anyhow::Error {
    let saved = global.file_guard.save_failure(scenario, save, global.seed, "toml");
    let location =
        saved.file().map(|file| format!("The {noun} that did it is saved as {}.", sanitize(file)));
    anyhow::anyhow!("{error}\n{}{}", location.unwrap_or_default(), saved.unsaved_text())
}

/// The results of the runs, and their HTML replay, which is written once the verdict is known.
pub struct FinishedRuns<'a> {
    pub report: CompareReport<'a>,
    /// What a search has found, for the page.
    pub play: Option<PlayData>,
    page: Option<(OutputFile, ReplayPage)>,
}

impl FinishedRuns<'_> {
    pub fn write_page(&mut self, verdict: &Verdict) -> Result<()> {
        let Some((html, replay)) = self.page.take() else { return Ok(()) };
        let mut data = replay.data(&self.report, Some(verdict));
        data.play = self.play.take().or(data.play);
        html.write_and_finish(data.to_html())
    }
}

/// Runs the configurations in lockstep. `after_frame` is called on each frame of each run.
pub fn simulate<'a>(
    file: &ScenarioFile,
    configs: &'a [RunConfig],
    start_run: impl Fn(&'a RunConfig) -> Result<Run<'a>>,
    html: Option<OutputFile>,
    mut after_frame: impl FnMut(&Run) -> Result<()>,
) -> Result<FinishedRuns<'a>> {
    file.warn(configs.iter().flat_map(|config| config.scenario.run_timing_warnings()).collect());
    let runs: Vec<Run> = configs.iter().map(start_run).collect::<Result<_>>()?;
    let mut replay = if html.is_some() { Some(ReplayPage::new(&runs)?) } else { None };

    let frames = runs.iter().map(|run| u64::from(run.last_frame())).sum();
    let bar = progress::bar(Some(frames), "frames");
    let report = run_and_compare(&file.origin(), configs, runs, replay.as_mut(), |run| {
        bar.inc(1);
        after_frame(run)
    })?;
    drop(bar);

    file.warn(report.runs.iter().flat_map(RunReport::ignored_act_warnings).collect());
    Ok(FinishedRuns { report, play: None, page: html.zip(replay) })
}
