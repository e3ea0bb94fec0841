//! The scenario file that `run`, `compare` and `sweep` take.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use followspec::scenario::{self, Complaint, Scenario};
use followspec::text::count;

use super::files::{self, OutputFile, shown};
use super::flags::Shared;
use super::terminal;

const MOST_WARNINGS: usize = 20;

#[derive(clap::Args)]
pub struct ScenarioFile {
    /// The scenario, a TOML file (- for standard input)
    #[arg(value_name = "SCENARIO")]
    pub path: PathBuf,
    /// What was read from it, for the warnings that quote a line.
    #[arg(skip)]
    text: String,
}

impl ScenarioFile {
    /// The scenario, under the reading that the flags make of its own.
    pub fn load(&mut self, shared: &Shared) -> Result<Scenario> {
        let name = shown(&self.path);
        self.text = files::read_toml(&self.path, "a scenario")?;
        let text = &self.text;
        let mut scenario = scenario::parse(text).map_err(|error| {
            let mut message = format!("{name}: {}", error.show(text));
            if text.contains("\"call\"") {
                message += "\nThis looks like records, which `followspec check` takes.";
            }
            anyhow!(message)
        })?;
        self.warn(scenario.warnings.clone());
        scenario.reading = shared.choice().apply(scenario.reading);
        Ok(scenario)
    }

    /// Shows each of the warnings once, in the file's order.
    pub fn warn(&self, mut warnings: Vec<Complaint>) {
        let name = shown(&self.path);
        warnings.sort();
        warnings.dedup();
        for warning in warnings.iter().take(MOST_WARNINGS) {
            terminal::warn(format_args!("{name}: {}", warning.show(&self.text)));
        }
        if warnings.len() > MOST_WARNINGS {
            let unshown = count((warnings.len() - MOST_WARNINGS) as u64, "more warning");
            terminal::warn(format_args!("{name}: and {unshown}"));
        }
    }

    pub fn title(&self, scenario: &Scenario) -> String {
        scenario.title.clone().unwrap_or_else(|| shown(&self.path))
    }

    /// Begins the outputs that were asked for. None may be the scenario, or another of them.
    pub fn outputs<const N: usize>(
        &self,
        paths: [&Option<PathBuf>; N],
    ) -> Result<[Option<OutputFile>; N]> {
        files::outputs(&self.path, paths)
    }
}
