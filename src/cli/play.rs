//! Gives the ways of a scenario their ports, their progress bar and their replay's file.

use anyhow::Result;
use followspec_check::conformance::Allowance;
use followspec_check::property::PropertyTallies;
use followspec_common::verdict::Verdict;
use followspec_report::{CompareReport, ReplayPage, RunConfig, RunReport, run_and_compare};
use followspec_sim::{Caller, Run};

use super::files::OutputFile;
use super::flags::{GlobalArgs, PortArgs};
use super::ids::laws;
use super::scenario::ScenarioFile;
use super::terminal;

/// Who makes the calls of a run, and what is excused them.
#[derive(clap::Args, Default)]
pub struct ExecutorArgs {
    /// Do not fail when a port breaks this law, or for what is left unjudged (repeatable)
    #[arg(long, value_name = "LAW|unjudged", value_parser = laws(), value_delimiter = ',', hide_possible_values = true)]
    pub allow: Vec<Allowance>,
    #[command(flatten)]
    pub port: PortArgs,
}

impl ExecutorArgs {
    pub fn start_run<'a>(
        &self,
        way: &'a RunConfig,
        properties: PropertyTallies,
        shared: &GlobalArgs,
    ) -> Result<Run<'a>> {
        let caller = match way.port {
            Some(_) => Caller::Port(Box::new(self.port.spawn()?)),
            None => Caller::Builtin(shared.implementation()),
        };
        let mut run = Run::new(
            &way.scenario,
            caller,
            self.allow.iter().filter_map(|allowance| allowance.as_law()).collect(),
        );
        run.properties = properties;
        Ok(run)
    }
}

/// Runs that are over, and their replay, which is written once there is a verdict to show in it.
pub struct FinishedRuns<'a> {
    pub report: CompareReport<'a>,
    page: Option<(OutputFile, ReplayPage)>,
}

impl FinishedRuns<'_> {
    pub fn write_page(&mut self, verdict: &Verdict) -> Result<()> {
        let Some((html, replay)) = self.page.take() else { return Ok(()) };
        html.write_and_finish(replay.to_html(&self.report, verdict))
    }
}

/// Runs the ways side by side. `after_frame` sees each frame of each.
pub fn simulate<'a>(
    file: &ScenarioFile,
    ways: &'a [RunConfig],
    start: impl Fn(&'a RunConfig) -> Result<Run<'a>>,
    html: Option<OutputFile>,
    mut after_frame: impl FnMut(&Run) -> Result<()>,
) -> Result<FinishedRuns<'a>> {
    file.warn(ways.iter().flat_map(|way| way.scenario.run_timing_warnings()).collect());
    let mut runs = Vec::new();
    for way in ways {
        runs.push(start(way)?);
    }
    let mut replay = if html.is_some() { Some(ReplayPage::new(&runs)?) } else { None };

    let frames = runs.iter().map(|run| u64::from(run.last_frame())).sum();
    let bar = terminal::progress_bar(Some(frames), "frames");
    let report = run_and_compare(&file.origin(), ways, runs, replay.as_mut(), |run| {
        bar.inc(1);
        after_frame(run)
    })?;
    drop(bar);

    file.warn(report.runs.iter().flat_map(RunReport::ignored_act_warnings).collect());
    Ok(FinishedRuns { report, page: html.zip(replay) })
}
