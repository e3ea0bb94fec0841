use std::path::PathBuf;

use followspec::call::ReadingChoice;
use followspec::report::{frame_header, frame_records, frame_rows};
use followspec::scenario::{Fps, Scenario};
use followspec::text::{reading_flags, reading_name};

use super::flags::{PortCommand, Shared};
use super::play::{AllowedLaws, Way, play};
use super::properties::PropertyFlags;
use super::scenario::ScenarioFile;
use super::terminal::{self, Held};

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
    trace: Option<PathBuf>,
    /// Write a row for each follower and frame
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a replay: one page that works offline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    properties: PropertyFlags,
    #[command(flatten)]
    allowed: AllowedLaws,
    #[command(flatten)]
    port: PortCommand,
}

impl RunCommand {
    pub fn run(mut self, shared: &Shared) -> Held {
        let scenario = self.file.load(shared)?;
        let ways = [Way { properties: self.properties.ledger()?, ..self.way(scenario, shared) }];
        let [mut trace, mut csv, html] = self.file.outputs([&self.trace, &self.csv, &self.html])?;
        if let Some(csv) = &mut csv {
            csv.write(frame_header())?;
        }
        let report = play(&self.file, &ways, &self.allowed, html, shared, |run| {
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
        terminal::show(&report.runs[0], shared.json)
    }

    fn way(&self, mut scenario: Scenario, shared: &Shared) -> Way<'_> {
        let mut flags = Vec::new();
        if let Some(fps) = self.fps {
            scenario.fps = fps;
            flags.push(format!("--fps {fps}"));
        }
        if shared.choice() != ReadingChoice::default() {
            flags.push(reading_flags(scenario.reading));
        }
        let trace = self.trace.as_deref();
        if self.port.command.is_empty() {
            Way { flags, trace, ..Way::plain(reading_name(scenario.reading), scenario) }
        } else {
            Way { port: Some(&self.port), flags, trace, ..Way::plain(self.port.shown(), scenario) }
        }
    }
}
