use anyhow::Result;
use followspec_common::render::Report;
use followspec_common::verdict::Status;
use followspec_report::{Way, frame_header, frame_records, frame_rows};
use followspec_scenario::{Fps, Scenario};

use super::files::{OutputFile, OutputPath, quoted};
use super::flags::Shared;
use super::play::{Callers, play};
use super::properties::PropertyFlags;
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
    properties: PropertyFlags,
    #[command(flatten)]
    callers: Callers,
}

impl RunCommand {
    pub fn run(mut self, shared: &Shared) -> Result<Status> {
        let scenario = self.file.load(shared)?;
        let ways = [self.way(scenario, shared)];
        let properties = self.properties.ledger()?;
        let mut trace = OutputFile::create(&self.trace)?;
        let mut csv = OutputFile::create(&self.csv)?;
        let html = OutputFile::create(&self.html)?;
        if let Some(csv) = &mut csv {
            csv.write(frame_header())?;
        }
        let start = |way| self.callers.start(way, properties.clone(), shared);
        let mut played = play(&self.file, &ways, start, html, |run| {
            if let Some(trace) = &mut trace {
                trace.write(frame_records(run))?;
            }
            if let Some(csv) = &mut csv {
                csv.write(frame_rows(run))?;
            }
            Ok(())
        })?;
        for output in [trace, csv].into_iter().flatten() {
            output.finish()?;
        }
        let policy = shared.policy(&self.callers.allow);
        played.write_page(&played.report.runs[0].verdict_under(policy))?;
        terminal::show(&played.report.runs[0], policy, shared.json)
    }

    fn way(&self, scenario: Scenario, shared: &Shared) -> Way {
        let reading = shared.chosen_reading(&scenario);
        let mut way = Way::alone(scenario, self.fps, reading);
        way.trace = self.trace.as_deref().map(quoted);
        way.port = self.callers.port.shown();
        if let Some(port) = &way.port {
            way.label = port.clone();
        }
        way
    }
}
