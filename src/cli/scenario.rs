//! The scenario file that a command takes, and the changes that `--set` makes to it.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use followspec::render::shell_word;
use followspec::report::ScenarioOrigin;
use followspec::scenario::{self, Complaint, Condition, Draft, KeyChange, Scenario};
use followspec::text::{count, excerpt, printable};

use super::files::{self, OutputFile, quoted, shown};
use super::flags::Shared;
use super::terminal;

const MOST_WARNINGS: usize = 20;

#[derive(clap::Args, Default)]
pub struct ScenarioFile {
    /// The scenario, a TOML file (- for standard input)
    #[arg(value_name = "SCENARIO")]
    pub path: PathBuf,
    /// Give a key another value, as in leader.speed=13 (repeatable)
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// What was read from it, for the warnings that quote a line.
    #[arg(skip)]
    text: String,
    #[arg(skip)]
    pub changes: Vec<KeyChange>,
}

impl ScenarioFile {
    pub fn new(path: &Path, set: &[String]) -> ScenarioFile {
        ScenarioFile { path: path.to_owned(), set: set.to_vec(), ..ScenarioFile::default() }
    }

    /// The scenario, with the reading and the values that the flags give it.
    pub fn load(&mut self, shared: &Shared) -> Result<Scenario> {
        let mut scenario = self.parse(files::read_toml(&self.path, "a scenario")?)?;
        self.warn(scenario.warnings.clone());
        scenario.reading = shared.choice().apply(scenario.reading);
        for text in &self.set {
            let about = |cause: &str| format!("--set {}: {}", excerpt(text), printable(cause));
            let change =
                scenario::change(&mut scenario, text).map_err(|cause| anyhow!(about(&cause)))?;
            for warning in &change.warnings {
                terminal::warn(about(warning));
            }
            self.changes.push(change);
        }
        // Only now, since a box's two ends are set one after the other.
        if let Some(flaw) = scenario.setup.boxes.iter().find_map(|solid| solid.flaw()) {
            bail!("--set: {flaw}");
        }
        Ok(scenario)
    }

    /// Takes this as the file's text.
    pub fn parse(&mut self, text: String) -> Result<Scenario> {
        self.text = text;
        scenario::parse(&self.text).map_err(|error| {
            let mut message = format!("{}: {}", shown(&self.path), error.show(&self.text));
            if scenario::looks_like_records(&self.text) {
                message += "\nThis looks like records, which `followspec check` takes.";
            }
            anyhow!(message)
        })
    }

    /// The text of a file that needs no flags to mean the scenario that was loaded.
    pub fn draft(&self, loaded: &Scenario, shared: &Shared) -> Draft {
        let mut draft = Draft::new(&self.text);
        if let Some(reading) = shared.chosen_reading(loaded) {
            draft.set_reading(reading);
        }
        for change in &self.changes {
            draft.change(change);
        }
        draft
    }

    pub fn origin(&self) -> ScenarioOrigin {
        let mut arguments = quoted(&self.path);
        for text in &self.set {
            arguments += &format!(" --set {}", shell_word(text));
        }
        ScenarioOrigin { name: shown(&self.path), arguments }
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

    /// Begins the outputs that were asked for. None may be the scenario, or another of them.
    pub fn outputs<const N: usize>(
        &self,
        paths: [&Option<PathBuf>; N],
    ) -> Result<[Option<OutputFile>; N]> {
        files::outputs(std::slice::from_ref(&self.path), paths)
    }
}

/// An expression about a run. `label` tells the user which argument has a mistake.
pub fn condition(label: &str, text: &str, scenario: &Scenario) -> Result<Condition> {
    Condition::parse(text, &scenario.names)
        .map_err(|mistake| anyhow!("{label}: {}", mistake.show(text)))
}
