//! `followspec run`: simulates one scenario.

use anyhow::Result;
use followspec_common::render::Report;
use followspec_common::verdict::Status;
use followspec_report::{RunConfig, frame_csv_header, frame_csv_rows, frame_trace_records};
use followspec_scenario::{Fps, Scenario};

use crate::args::{GlobalArgs, PropertyArgs, ScenarioFile};
use crate::files::{OutputFile, OutputPath, quote_path};
use crate::simulate::{ExecutorArgs, simulate};

/// Simulate a scenario, and check its expectations
///
/// The laws are held on every call. With a command after --, that port makes the calls.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec run ledge.toml --html ledge.html
  followspec run flight.toml --fps 144 --trace flight.jsonl
  followspec run ledge.toml --set leader.speed=13
  followspec run flight.toml -- mono Port.exe")]
pub struct RunCommand {
    #[command(flatten)]
    file: ScenarioFile,
    /// Frames a second, instead of the scenario's own
    #[arg(long, value_name = "N")]
    fps: Option<Fps>,
    /// Write every call as a record, for `explain` and `check`
    #[arg(long, value_name = "FILE")]
    trace: Option<OutputPath>,
    /// Write a row for each follower and frame
    #[arg(long, value_name = "FILE")]
    csv: Option<OutputPath>,
    /// Write a replay: one page that works offline
    #[arg(long, value_name = "FILE")]
    html: Option<OutputPath>,
    #[command(flatten)]
    properties: PropertyArgs,
    #[command(flatten)]
    executor: ExecutorArgs,
}

impl RunCommand {
    pub fn run(mut self, global: &GlobalArgs) -> Result<Status> {
        let scenario = self.file.load(global)?;
        let configs = [self.run_config(scenario, global)];
        let properties = self.properties.tallies()?;
        let mut trace = OutputFile::create(&self.trace)?;
        let mut csv = OutputFile::create(&self.csv)?;
        let html = OutputFile::create(&self.html)?;
        if let Some(csv) = &mut csv {
            csv.write(frame_csv_header())?;
        }
        let start_run = |config| self.executor.start_run(config, properties.clone(), global);
        let mut finished = simulate(&self.file, &configs, start_run, html, |run| {
            if let Some(trace) = &mut trace {
                trace.write(frame_trace_records(run))?;
            }
            if let Some(csv) = &mut csv {
                csv.write(frame_csv_rows(run))?;
            }
            Ok(())
        })?;
        for output in [trace, csv].into_iter().flatten() {
            output.finish()?;
        }
        let policy = global.policy(&self.executor.allow);
        finished.write_page(&finished.report.runs[0].verdict_with_policy(policy))?;
        global.print_report(&finished.report.runs[0], &self.executor.allow)
    }

    fn run_config(&self, scenario: Scenario, global: &GlobalArgs) -> RunConfig {
        let reading = global.reading_from_flags(&scenario);
        let mut config = RunConfig::new(scenario, self.fps, reading);
        config.trace = self.trace.as_deref().map(quote_path);
        config.port = self.executor.port.command_line();
        if let Some(port) = &config.port {
            config.label = port.clone();
        }
        config
    }
}
