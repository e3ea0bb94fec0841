//! The scenario file that a command takes, and the changes that `--set` makes to it.

use anyhow::{Result, anyhow};
use followspec_common::render::shell_flag;
use followspec_common::text::count;
use followspec_common::toml::Complaint;
use followspec_report::ScenarioOrigin;
use followspec_scenario::{self as scenario, Condition, Draft, Key, Scenario};

use super::files::{self, InputPath, quoted, shown};
use super::flags::Shared;
use super::terminal;

const MOST_WARNINGS: usize = 20;

#[derive(clap::Args)]
pub struct ScenarioFile {
    /// The scenario, a TOML file (- for standard input)
    #[arg(value_name = "SCENARIO")]
    pub path: InputPath,
    /// Give a key another value, as in leader.speed=13 (repeatable)
    #[arg(long, value_name = "KEY=VALUE", allow_hyphen_values = true)]
    set: Vec<String>,
    /// What was read from it, for the warnings that quote a line.
    #[arg(skip)]
    text: String,
    /// That text after `--set`, and the keys that it gave values.
    #[arg(skip)]
    changed_text: String,
    #[arg(skip)]
    pub changed_keys: Vec<Key>,
    /// Where a suggested command may write a trace, without replacing a file.
    #[arg(skip)]
    spare_trace: String,
}

impl ScenarioFile {
    pub fn new(path: InputPath, set: &[String]) -> ScenarioFile {
        ScenarioFile {
            path,
            set: set.to_vec(),
            text: String::new(),
            changed_text: String::new(),
            changed_keys: Vec::new(),
            spare_trace: String::new(),
        }
    }

    /// The scenario, with the reading and the values that the flags give it.
    pub fn load(&mut self, shared: &Shared) -> Result<Scenario> {
        let original = self.parse(files::read_toml(&self.path, "a scenario")?, shared)?;
        let changed =
            scenario::change(original, &self.text, &self.set).map_err(anyhow::Error::msg)?;
        let mut scenario = changed.scenario;
        (self.changed_text, self.changed_keys) = (changed.text, changed.keys);
        self.warn(scenario.warnings.clone());
        changed.warnings.iter().for_each(terminal::warn);
        scenario.reading = scenario.reading_choice.of_scenario(shared.choice());
        Ok(scenario)
    }

    /// Takes this as the file's text.
    pub fn parse(&mut self, text: String, shared: &Shared) -> Result<Scenario> {
        self.text = text;
        self.spare_trace = shared.files.free_name("trace", "jsonl");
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
        let mut draft = Draft::new(&self.changed_text);
        if let Some(reading) = shared.chosen_reading(loaded) {
            draft.set_reading(reading);
        }
        draft
    }

    pub fn origin(&self) -> ScenarioOrigin {
        let mut arguments = quoted(&self.path);
        for text in &self.set {
            arguments += &format!(" {}", shell_flag("--set", text));
        }
        ScenarioOrigin { name: shown(&self.path), arguments, spare_trace: self.spare_trace.clone() }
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
}

/// An expression about a run. `label` tells the user which argument has a mistake.
pub fn condition(label: &str, text: &str, scenario: &Scenario) -> Result<Condition> {
    Condition::parse(text, &scenario.names)
        .map_err(|mistake| anyhow!("{label}: {}", mistake.show(text)))
}
