//! `followspec compare`: simulates a scenario under several frame rates, readings or
//! implementations.

use anyhow::{Result, bail, ensure};
use followspec_check::property::PropertyTallies;
use followspec_common::render::Report;
use followspec_common::text::reading_name;
use followspec_common::verdict::Status;
use followspec_report::RunConfig;
use followspec_scenario::{Fps, Scenario};

use crate::args::{GlobalArgs, NamedReading, ScenarioFile, parsers};
use crate::files::{OutputFile, OutputPath, display_path};
use crate::simulate::{ExecutorArgs, simulate};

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
    #[arg(long, value_name = "D", value_parser = parsers::parse_distance, allow_negative_numbers = true)]
    within: Option<f32>,
    /// Write a replay with the runs overlaid
    #[arg(long, value_name = "FILE")]
    html: Option<OutputPath>,
    #[command(flatten)]
    executor: ExecutorArgs,
}

impl CompareCommand {
    pub fn run(mut self, global: &GlobalArgs) -> Result<Status> {
        self.validate(global)?;
        let scenario = self.file.load(self.fps.first().copied(), global)?;
        if let Some(line) = scenario.first_line_in_frames().filter(|_| self.fps.len() > 1) {
            bail!(
                "{}: line {line}: this has a `frame`, which is another time at each frame rate, so the runs \
                 would not be of the same play; give `at`, in seconds",
                display_path(&self.file.path)
            );
        }
        let configs = self.run_configs(&scenario, global);
        let html = OutputFile::create(&self.html)?;
        let start_run =
            |config| self.executor.start_run(config, PropertyTallies::default(), global);
        let mut finished = simulate(&self.file, &configs, start_run, html, |_| Ok(()))?;
        finished.report.max_drift = self.within;
        let policy = global.policy(&self.executor.allow);
        finished.write_page(&finished.report.verdict_with_policy(policy))?;
        global.print_report(&finished.report, &self.executor.allow)
    }

    /// Checks that the flags describe at least two runs, in a combination that is supported.
    fn validate(&self, global: &GlobalArgs) -> Result<()> {
        let varies_port_or_fps = !self.executor.port.command.is_empty() || self.fps.len() > 1;
        ensure!(
            !varies_port_or_fps || self.readings.is_empty(),
            "--readings goes with neither a port nor several frame rates; give --reading"
        );
        ensure!(
            varies_port_or_fps || self.readings.len() > 1,
            "compare needs two or more runs, from --fps A,B or --readings A,B or -- COMMAND"
        );
        ensure!(
            self.readings.is_empty() || global.reading_choice().base.is_none(),
            "give either --reading or --readings"
        );
        Ok(())
    }

    fn run_configs(&self, scenario: &Scenario, global: &GlobalArgs) -> Vec<RunConfig> {
        let first_fps = self.fps.first().copied().unwrap_or(scenario.fps);
        let port = self.executor.port.command_line();
        let on_model =
            |label: String, fps| RunConfig::labelled(label, scenario, fps, scenario.reading);
        let on_port = |label: String, fps| {
            let mut config = on_model(label, fps);
            config.port = port.clone();
            config
        };
        let mut configs = Vec::new();
        if !self.readings.is_empty() {
            for &name in &self.readings {
                let reading = global.reading_choice().apply(name.into());
                let label = reading_name(reading);
                configs.push(RunConfig::labelled(label, scenario, first_fps, reading));
            }
        } else if port.is_none() {
            configs.extend(self.fps.iter().map(|&fps| on_model(format!("{fps} fps"), fps)));
        } else if self.fps.len() > 1 {
            configs.push(on_model(format!("model at {first_fps} fps"), first_fps));
            configs.extend(self.fps.iter().map(|&fps| on_port(format!("port at {fps} fps"), fps)));
        } else {
            configs.push(on_model("model".to_owned(), first_fps));
            configs.push(on_port("port".to_owned(), first_fps));
        }
        configs
    }
}
