use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use followspec::scenario::{Fps, Scenario};
use followspec::text::{reading_flags, reading_name};

use super::flags::{NamedReading, PortCommand, Shared};
use super::play::{AllowedLaws, Way, play};
use super::scenario::ScenarioFile;
use super::terminal::{self, Held};

/// Run a scenario in several ways, side by side
///
/// Shows a table, and when and why each run first parts from the first. With a command after --,
/// that port runs beside the model.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec compare flight.toml --fps 30,60,144 --html flight.html
  followspec compare walk.toml --readings documented,observed
  followspec compare flight.toml --fps 144 -- mono Patched.exe")]
pub struct CompareCommand {
    #[command(flatten)]
    file: ScenarioFile,
    /// The frame rates to compare, or the one to use for readings or a port
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    fps: Vec<Fps>,
    /// The readings to compare
    #[arg(long, value_name = "A,B", value_delimiter = ',', ignore_case = true)]
    readings: Vec<NamedReading>,
    /// Write a replay with the runs overlaid
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    allowed: AllowedLaws,
    #[command(flatten)]
    port: PortCommand,
}

/// What the runs differ in.
enum Contrast {
    FrameRates,
    Readings,
    Port,
}

impl CompareCommand {
    pub fn run(mut self, shared: &Shared) -> Held {
        let contrast = self.contrast(shared)?;
        let scenario = self.file.load(shared)?;
        let ways = self.ways(contrast, scenario, shared);
        let [html] = self.file.outputs([&self.html])?;
        let report = play(&self.file, &ways, &self.allowed, html, shared, |_| Ok(()))?;
        terminal::show(&report, shared.json)
    }

    fn contrast(&self, shared: &Shared) -> Result<Contrast> {
        let has_port = !self.port.command.is_empty();
        match (self.fps.len(), self.readings.len(), has_port) {
            (2.., 0, false) => Ok(Contrast::FrameRates),
            (0..=1, 2.., false) => {
                ensure!(shared.choice().instead.is_none(), "give either --reading or --readings");
                Ok(Contrast::Readings)
            }
            (0..=1, 0, true) => Ok(Contrast::Port),
            _ => bail!(
                "compare needs two or more runs, from one of --fps A,B and --readings A,B and -- COMMAND"
            ),
        }
    }

    fn ways(&self, contrast: Contrast, mut scenario: Scenario, shared: &Shared) -> Vec<Way<'_>> {
        if let Some(&fps) = self.fps.first() {
            scenario.fps = fps;
        }
        let mut ways = Vec::new();
        match contrast {
            Contrast::FrameRates => {
                for &fps in &self.fps {
                    ways.push(way(
                        &format!("{fps} fps"),
                        Scenario { fps, ..scenario.clone() },
                        None,
                    ));
                }
            }
            Contrast::Readings => {
                for &name in &self.readings {
                    let reading = shared.choice().apply(name.into());
                    let scenario = Scenario { reading, ..scenario.clone() };
                    ways.push(way(&reading_name(reading), scenario, None));
                }
            }
            Contrast::Port => {
                ways.push(way("model", scenario.clone(), None));
                ways.push(way("port", scenario, Some(&self.port)));
            }
        }
        ways
    }
}

fn way<'a>(label: &str, scenario: Scenario, port: Option<&'a PortCommand>) -> Way<'a> {
    let flags = vec![format!("--fps {}", scenario.fps), reading_flags(scenario.reading)];
    Way { label: label.to_owned(), scenario, port, flags, trace: None }
}
