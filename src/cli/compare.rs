use anyhow::{Result, bail, ensure};
use followspec_check::property::PropertyTallies;
use followspec_common::render::Report;
use followspec_common::text::reading_name;
use followspec_common::verdict::Status;
use followspec_report::RunConfig;
use followspec_scenario::{Fps, Scenario};

use super::files::{OutputFile, OutputPath};
use super::flags::{GlobalArgs, NamedReading};
use super::play::{ExecutorArgs, simulate};
use super::scenario::ScenarioFile;
use super::terminal;

/// Run a scenario in several ways, side by side
///
/// Says how far the followers of each run drift from where the first run has them, and which rules
/// that comes from. With a command after --, the model runs at the first frame rate, and that port
/// at each of them.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec compare flight.toml --fps 30,60,144 --html flight.html
  followspec compare walk.toml --readings documented,observed
  followspec compare flight.toml --fps 60,144,240 --within 0.5 --allow law.frame-parity -- mono Mended.exe")]
pub struct CompareCommand {
    #[command(flatten)]
    file: ScenarioFile,
    /// The frame rates to compare, or the one to use for readings
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    fps: Vec<Fps>,
    /// The readings to compare
    #[arg(long, value_name = "A,B", value_delimiter = ',', ignore_case = true)]
    readings: Vec<NamedReading>,
    /// Fail if a follower drifts further than this, in units
    #[arg(long, value_name = "D", value_parser = parse_distance, allow_negative_numbers = true)]
    within: Option<f32>,
    /// Write a replay with the runs overlaid
    #[arg(long, value_name = "FILE")]
    html: Option<OutputPath>,
    #[command(flatten)]
    executor: ExecutorArgs,
}

/// What the runs differ in.
enum Dimension {
    FrameRates,
    Readings,
    Port,
}

impl CompareCommand {
    pub fn run(mut self, shared: &GlobalArgs) -> Result<Status> {
        let contrast = self.dimension(shared)?;
        let scenario = self.file.load(shared)?;
        let ways = self.run_configs(contrast, &scenario, shared);
        let html = OutputFile::create(&self.html)?;
        let start = |way| self.executor.start_run(way, PropertyTallies::default(), shared);
        let mut played = simulate(&self.file, &ways, start, html, |_| Ok(()))?;
        played.report.max_drift = self.within;
        let policy = shared.policy(&self.executor.allow);
        played.write_page(&played.report.verdict_with_policy(policy))?;
        terminal::print_report(&played.report, policy, shared.json)
    }

    fn dimension(&self, shared: &GlobalArgs) -> Result<Dimension> {
        let has_port = self.executor.port.command_line().is_some();
        match (self.fps.len(), self.readings.len(), has_port) {
            (2.., 0, false) => Ok(Dimension::FrameRates),
            (0..=1, 2.., false) => {
                ensure!(
                    shared.reading_choice().base.is_none(),
                    "give either --reading or --readings"
                );
                Ok(Dimension::Readings)
            }
            (_, 0, true) => Ok(Dimension::Port),
            (_, 1.., true) | (2.., 1.., _) => {
                bail!("--readings goes with neither a port nor several frame rates; give --reading")
            }
            _ => bail!(
                "compare needs two or more runs, from --fps A,B or --readings A,B or -- COMMAND"
            ),
        }
    }

    fn run_configs(
        &self,
        contrast: Dimension,
        scenario: &Scenario,
        shared: &GlobalArgs,
    ) -> Vec<RunConfig> {
        let first_fps = self.fps.first().copied().unwrap_or(scenario.fps);
        let on_model =
            |label: String, fps| RunConfig::labelled(label, scenario, fps, scenario.reading);
        let on_port = |label: String, fps| {
            let mut way = on_model(label, fps);
            way.port = self.executor.port.command_line();
            way
        };
        let mut ways = Vec::new();
        match contrast {
            Dimension::FrameRates => {
                for &fps in &self.fps {
                    ways.push(on_model(format!("{fps} fps"), fps));
                }
            }
            Dimension::Readings => {
                for &name in &self.readings {
                    let reading = shared.reading_choice().apply(name.into());
                    ways.push(RunConfig::labelled(
                        reading_name(reading),
                        scenario,
                        first_fps,
                        reading,
                    ));
                }
            }
            Dimension::Port if self.fps.len() > 1 => {
                ways.push(on_model(format!("model at {first_fps} fps"), first_fps));
                for &fps in &self.fps {
                    ways.push(on_port(format!("port at {fps} fps"), fps));
                }
            }
            Dimension::Port => {
                ways.push(on_model("model".to_owned(), first_fps));
                ways.push(on_port("port".to_owned(), first_fps));
            }
        }
        ways
    }
}

fn parse_distance(text: &str) -> Result<f32, &'static str> {
    match text.trim().parse::<f32>() {
        Ok(number) if number.is_finite() && number >= 0.0 => Ok(number),
        _ => Err("expected a distance that is 0 or more, such as 0.5"),
    }
}
