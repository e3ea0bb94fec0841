use anyhow::Result;
use followspec_common::render::Report;
use followspec_common::verdict::Status;
use followspec_report::{RunConfig, frame_csv_header, frame_csv_rows, frame_trace_records};
use followspec_scenario::{Fps, Scenario};

use super::files::{OutputFile, OutputPath, quote_path};
use super::flags::GlobalArgs;
use super::play::{ExecutorArgs, simulate};
use super::properties::PropertyArgs;
use super::scenario::ScenarioFile;
use super::terminal;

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
    pub fn run(mut self, shared: &GlobalArgs) -> Result<Status> {
        let scenario = self.file.load(shared)?;
        let ways = [self.run_config(scenario, shared)];
        let properties = self.properties.tallies()?;
        let mut trace = OutputFile::create(&self.trace)?;
        let mut csv = OutputFile::create(&self.csv)?;
        let html = OutputFile::create(&self.html)?;
        if let Some(csv) = &mut csv {
            csv.write(frame_csv_header())?;
        }
        let start = |way| self.executor.start_run(way, properties.clone(), shared);
        let mut played = simulate(&self.file, &ways, start, html, |run| {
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
        let policy = shared.policy(&self.executor.allow);
        played.write_page(&played.report.runs[0].verdict_with_policy(policy))?;
        terminal::print_report(&played.report.runs[0], policy, shared.json)
    }

    fn run_config(&self, scenario: Scenario, shared: &GlobalArgs) -> RunConfig {
        let reading = shared.reading_override(&scenario);
        let mut way = RunConfig::new(scenario, self.fps, reading);
        way.trace = self.trace.as_deref().map(quote_path);
        way.port = self.executor.port.command_line();
        if let Some(port) = &way.port {
            way.label = port.clone();
        }
        way
    }
}
