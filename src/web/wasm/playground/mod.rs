//! The exports for the playground page. This module has the state of its editor, which most
//! requests carry, and opens and saves scenario files. The submodules run, search and play the
//! scenario.

mod find;
mod game;
mod watch;

use followspec_calls::record::transcode_to_utf8;
use followspec_common::json::to_json_line;
use followspec_common::shell::shell_quote_path;
use followspec_common::text::sanitize;
use followspec_report::{RunConfig, ScenarioOrigin};
use followspec_scenario::{self as scenario, Fps, Scenario, ScenarioEditor};
use followspec_spec::Reading;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::host::Host;
use crate::response::{JsonResult, js_error};

/// The scenario in the editor, and the options beside it.
#[derive(Deserialize)]
struct EditorState {
    /// The file name.
    name: String,
    text: String,
    reading: ReadingChoice,
    /// As the user typed it. An empty string keeps the scenario's frame rate.
    fps: String,
}

/// The reading that the user has selected. `Own` keeps that of the file.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ReadingChoice {
    Own,
    Documented,
    Observed,
    Both,
}

impl ReadingChoice {
    /// The reading that overrides the file's, if exactly one does.
    pub fn single(self) -> Option<Reading> {
        match self {
            ReadingChoice::Documented => Some(Reading::DOCUMENTED),
            ReadingChoice::Observed => Some(Reading::OBSERVED),
            ReadingChoice::Own | ReadingChoice::Both => None,
        }
    }
}

impl EditorState {
    fn origin(&self) -> ScenarioOrigin {
        ScenarioOrigin::new(sanitize(&self.name), shell_quote_path(&self.name))
    }

    fn fps(&self) -> Result<Option<Fps>, JsError> {
        if self.fps.trim().is_empty() {
            return Ok(None);
        }
        Ok(Some(self.fps.parse().map_err(js_error)?))
    }

    /// One configuration, or two if both readings are selected.
    fn run_configs(&self, scenario: Scenario) -> Result<Vec<RunConfig>, JsError> {
        let ReadingChoice::Both = self.reading else {
            return Ok(vec![RunConfig::new(scenario, self.fps()?, self.reading.single())]);
        };
        let fps = self.fps()?.unwrap_or(scenario.fps);
        let config = |reading| RunConfig::new(scenario.clone(), Some(fps), Some(reading));
        Ok(vec![config(Reading::DOCUMENTED), config(Reading::OBSERVED)])
    }

    /// The scenario with the options applied, and an editor whose text describes that single run.
    fn resolve(&self) -> Result<(Scenario, ScenarioEditor), JsError> {
        let config =
            RunConfig::new(parse(&self.text, self.fps()?)?, self.fps()?, self.reading.single());
        Ok((config.scenario, self.apply_options(ScenarioEditor::without_variants(&self.text))?))
    }

    fn apply_options(&self, mut editor: ScenarioEditor) -> Result<ScenarioEditor, JsError> {
        if let Some(reading) = self.reading.single() {
            editor.set_reading(reading);
        }
        if let Some(fps) = self.fps()? {
            editor.set_fps(fps);
        }
        Ok(editor)
    }
}

fn parse(text: &str, fps: Option<Fps>) -> Result<Scenario, JsError> {
    scenario::parse_with_fps(text, fps).map_err(|diagnostic| js_error(diagnostic.render(text)))
}

#[derive(Deserialize)]
struct OpenRequest {
    name: String,
}

/// Returns the text of the request's file. It accepts the same encodings as `followspec run`.
#[wasm_bindgen]
pub fn open(request: &str, host: &Host) -> JsonResult {
    let OpenRequest { name } = serde_json::from_str(request)?;
    let name = sanitize(&name);
    let text = scenario::read_toml_text(transcode_to_utf8(host), "a scenario")
        .map_err(|cause| js_error(format!("{name}: {cause}")))?;
    if scenario::looks_like_records(&text) && scenario::parse(&text).is_err() {
        return Err(js_error(format!("{name} looks like records, which “Check a log” takes.")));
    }
    Ok(to_json_line(&text))
}

/// Returns the text to save, with the options written into it, so that `followspec run` gives the
/// same run. A scenario with an error is returned unchanged.
#[wasm_bindgen]
pub fn saved(request: &str) -> JsonResult {
    let state: EditorState = serde_json::from_str(request)?;
    if scenario::parse(&state.text).is_err() {
        return Ok(to_json_line(&state.text));
    }
    Ok(to_json_line(&state.apply_options(ScenarioEditor::with_variants(&state.text))?.to_toml()))
}
