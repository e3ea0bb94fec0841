//! The scenario argument of `run`, `compare`, `sweep` and `--in`: loads the file, applies `--set`,
//! and prints its diagnostics.

use anyhow::{Result, anyhow};
use followspec_common::shell::shell_quote_flag;
use followspec_common::text::pluralize;
use followspec_common::toml::Diagnostic;
use followspec_report::ScenarioOrigin;
use followspec_scenario::{self as scenario, Condition, Fps, Key, Scenario, ScenarioEditor};

use super::GlobalArgs;
use crate::files::{self, InputPath, display_path, quote_path};
use crate::terminal;

const MAX_WARNINGS: usize = 20;

#[derive(clap::Args, Default)]
pub struct ScenarioFile {
    /// The scenario, a TOML file (- for standard input)
    #[arg(value_name = "SCENARIO")]
    pub path: InputPath,
    /// Give a key another value, as in leader.speed=13 (repeatable)
    #[arg(long, value_name = "KEY=VALUE", allow_hyphen_values = true)]
    set: Vec<String>,
    /// The frame rate that replaces the file's.
    #[arg(skip)]
    frame_rate: Option<Fps>,
    /// The file's text, for diagnostics that quote a line.
    #[arg(skip)]
    text: String,
    /// The text after `--set`, and the keys that `--set` assigned.
    #[arg(skip)]
    changed_text: String,
    #[arg(skip)]
    pub changed_keys: Vec<Key>,
    /// A trace file name for suggested commands, which would overwrite nothing.
    #[arg(skip)]
    unused_trace_name: String,
}

impl ScenarioFile {
    pub fn new(path: InputPath, set: &[String]) -> ScenarioFile {
        ScenarioFile { path, set: set.to_vec(), ..ScenarioFile::default() }
    }

    /// Another file, with the same `--set`.
    pub fn with_path(&self, path: InputPath) -> ScenarioFile {
        ScenarioFile::new(path, &self.set)
    }

    /// Reads the scenario, and applies `--fps`, `--set` and the reading flags.
    pub fn load(&mut self, fps: Option<Fps>, global: &GlobalArgs) -> Result<Scenario> {
        self.frame_rate = fps;
        let original = self.parse(files::read_toml(&self.path, "a scenario")?, global)?;
        let changed = scenario::apply_overrides(original, &self.text, &self.set)
            .map_err(anyhow::Error::msg)?;
        let mut scenario = changed.scenario;
        (self.changed_text, self.changed_keys) = (changed.text, changed.keys);
        self.warn(scenario.warnings.clone());
        changed.warnings.iter().for_each(terminal::warn);
        scenario.reading = scenario.reading_choice.resolve_for_scenario(global.reading_choice());
        Ok(scenario)
    }

    /// Parses `text` as if it had been read from the file.
    pub fn parse(&mut self, text: String, global: &GlobalArgs) -> Result<Scenario> {
        self.text = text;
        self.unused_trace_name = global.file_guard.unused_name("trace", "jsonl");
        scenario::parse_with_fps(&self.text, self.frame_rate).map_err(|error| {
            let mut message = format!("{}: {}", display_path(&self.path), error.render(&self.text));
            if scenario::looks_like_records(&self.text) {
                message += "\nThis looks like records, which `followspec check` takes.";
            }
            anyhow!(message)
        })
    }

    /// An editor for a standalone copy of the loaded scenario, with the flags written into it.
    pub fn editor(&self, loaded: &Scenario, global: &GlobalArgs) -> ScenarioEditor {
        let mut editor = ScenarioEditor::without_variants(&self.changed_text);
        if let Some(reading) = global.reading_from_flags(loaded) {
            editor.set_reading(reading);
        }
        if let Some(fps) = self.frame_rate {
            editor.set_fps(fps);
        }
        editor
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

    /// Prints each distinct warning once, in file order.
    pub fn warn(&self, mut warnings: Vec<Diagnostic>) {
        let name = display_path(&self.path);
        warnings.sort();
        warnings.dedup();
        for warning in warnings.iter().take(MAX_WARNINGS) {
            terminal::warn(format_args!("{name}: {}", warning.render(&self.text)));
        }
        if warnings.len() > MAX_WARNINGS {
            let remaining = pluralize((warnings.len() - MAX_WARNINGS) as u64, "more warning");
            terminal::warn(format_args!("{name}: and {remaining}"));
        }
    }
}

/// Parses a condition to search for in a run. `label` names the argument in an error message.
pub fn parse_condition(label: &str, text: &str, scenario: &Scenario) -> Result<Condition> {
    let condition = Condition::parse(text, &scenario.names)
        .map_err(|error| anyhow!("{label}: {}", error.render(text)))?;
    Ok(scenario.require_guests_present(condition))
}
