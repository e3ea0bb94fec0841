//! The scenario file that a command takes, and the changes that `--set` makes to it.

use anyhow::{Result, anyhow};
use followspec_common::render::shell_quote_flag;
use followspec_common::text::pluralize;
use followspec_common::toml::Diagnostic;
use followspec_report::ScenarioOrigin;
use followspec_scenario::{self as scenario, Condition, Key, Scenario, ScenarioEditor};

use super::files::{self, InputPath, display_path, quote_path};
use super::flags::GlobalArgs;
use super::terminal;

const MAX_WARNINGS: usize = 20;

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
    unused_trace_name: String,
}

impl ScenarioFile {
    pub fn new(path: InputPath, set: &[String]) -> ScenarioFile {
        ScenarioFile {
            path,
            set: set.to_vec(),
            text: String::new(),
            changed_text: String::new(),
            changed_keys: Vec::new(),
            unused_trace_name: String::new(),
        }
    }

    /// The scenario, with the reading and the values that the flags give it.
    pub fn load(&mut self, shared: &GlobalArgs) -> Result<Scenario> {
        let original = self.parse(files::read_toml(&self.path, "a scenario")?, shared)?;
        let changed = scenario::apply_overrides(original, &self.text, &self.set)
            .map_err(anyhow::Error::msg)?;
        let mut scenario = changed.scenario;
        (self.changed_text, self.changed_keys) = (changed.text, changed.keys);
        self.warn(scenario.warnings.clone());
        changed.warnings.iter().for_each(terminal::warn);
        scenario.reading = scenario.reading_choice.resolve_for_scenario(shared.reading_choice());
        Ok(scenario)
    }

    /// Takes this as the file's text.
    pub fn parse(&mut self, text: String, shared: &GlobalArgs) -> Result<Scenario> {
        self.text = text;
        self.unused_trace_name = shared.files.unused_name("trace", "jsonl");
        scenario::parse(&self.text).map_err(|error| {
            let mut message = format!("{}: {}", display_path(&self.path), error.render(&self.text));
            if scenario::looks_like_records(&self.text) {
                message += "\nThis looks like records, which `followspec check` takes.";
            }
            anyhow!(message)
        })
    }

    /// The text of a file that needs no flags to mean the scenario that was loaded.
    pub fn builder(&self, loaded: &Scenario, shared: &GlobalArgs) -> ScenarioEditor {
        let mut draft = ScenarioEditor::without_variants(&self.changed_text);
        if let Some(reading) = shared.reading_override(loaded) {
            draft.set_reading(reading);
        }
        draft
    }

    pub fn origin(&self) -> ScenarioOrigin {
        let mut arguments = quote_path(&self.path);
        for text in &self.set {
            arguments += &format!(" {}", shell_quote_flag("--set", text));
        }
        ScenarioOrigin {
            name: display_path(&self.path),
            arguments,
            suggested_trace: self.unused_trace_name.clone(),
        }
    }

    /// Shows each of the warnings once, in the file's order.
    pub fn warn(&self, mut warnings: Vec<Diagnostic>) {
        let name = display_path(&self.path);
        warnings.sort();
        warnings.dedup();
        for warning in warnings.iter().take(MAX_WARNINGS) {
            terminal::warn(format_args!("{name}: {}", warning.render(&self.text)));
        }
        if warnings.len() > MAX_WARNINGS {
            let unshown = pluralize((warnings.len() - MAX_WARNINGS) as u64, "more warning");
            terminal::warn(format_args!("{name}: and {unshown}"));
        }
    }
}

/// An expression about a run. `label` tells the user which argument has a mistake.
pub fn parse_condition(label: &str, text: &str, scenario: &Scenario) -> Result<Condition> {
    Condition::parse(text, &scenario.names)
        .map_err(|mistake| anyhow!("{label}: {}", mistake.render(text)))
}
