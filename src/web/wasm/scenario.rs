//! The scenario in the playground's editor, and the choices beside it.

use followspec_calls::Implementation;
use followspec_calls::record::transcode_to_utf8;
use followspec_check::conformance::LawSet;
use followspec_common::json::to_json_line;
use followspec_common::render::shell_quote_path;
use followspec_common::text::{reading_name, sanitize};
use followspec_report::{RunConfig, ScenarioOrigin};
use followspec_scenario::{self as scenario, Fps, Scenario, ScenarioEditor};
use followspec_sim::{Caller, Run};
use followspec_spec::Reading;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::answer::{Answer, refusal};
use crate::host::Host;

#[derive(Deserialize)]
pub struct Edited {
    /// Of its file.
    name: String,
    pub text: String,
    reading: Readings,
    /// As it was typed. If it is empty, the scenario's own.
    fps: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Readings {
    Own,
    Documented,
    Observed,
    Both,
}

impl Readings {
    /// The one that takes the place of a file's own, if there is just one.
    pub fn instead(self) -> Option<Reading> {
        match self {
            Readings::Documented => Some(Reading::DOCUMENTED),
            Readings::Observed => Some(Reading::OBSERVED),
            Readings::Own | Readings::Both => None,
        }
    }
}

impl Edited {
    pub fn origin(&self) -> ScenarioOrigin {
        ScenarioOrigin::new(sanitize(&self.name), shell_quote_path(&self.name))
    }

    fn fps(&self) -> Result<Option<Fps>, JsError> {
        if self.fps.trim().is_empty() {
            return Ok(None);
        }
        Ok(Some(self.fps.parse().map_err(refusal)?))
    }

    /// One for each run that is asked for.
    pub fn ways(&self, scenario: Scenario) -> Result<Vec<RunConfig>, JsError> {
        let Readings::Both = self.reading else {
            return Ok(vec![RunConfig::new(scenario, self.fps()?, self.reading.instead())]);
        };
        let fps = self.fps()?.unwrap_or(scenario.fps);
        let mut ways = Vec::new();
        for reading in [Reading::DOCUMENTED, Reading::OBSERVED] {
            ways.push(RunConfig::labelled(reading_name(reading), &scenario, fps, reading));
        }
        Ok(ways)
    }

    /// The scenario with the choices in it, and a text for one run that needs no choices.
    pub fn settled(&self) -> Result<(Scenario, ScenarioEditor), JsError> {
        let way = RunConfig::new(parse(&self.text)?, self.fps()?, self.reading.instead());
        Ok((way.scenario, self.with_choices(ScenarioEditor::without_variants(&self.text))?))
    }

    fn with_choices(&self, mut draft: ScenarioEditor) -> Result<ScenarioEditor, JsError> {
        if let Some(reading) = self.reading.instead() {
            draft.set_reading(reading);
        }
        if let Some(fps) = self.fps()? {
            draft.set_fps(fps);
        }
        Ok(draft)
    }
}

pub fn parse(text: &str) -> Result<Scenario, JsError> {
    scenario::parse(text).map_err(|complaint| refusal(complaint.render(text)))
}

/// A run of each way, on the model.
pub fn start(ways: &[RunConfig]) -> Vec<Run<'_>> {
    let mut runs = Vec::new();
    for way in ways {
        runs.push(Run::new(
            &way.scenario,
            Caller::Builtin(Implementation::Model),
            LawSet::default(),
        ));
    }
    runs
}

#[derive(Deserialize)]
struct Opened {
    name: String,
}

/// The text of the request's file, in whichever encoding `followspec run` would take.
#[wasm_bindgen]
pub fn open(request: &str, host: &Host) -> Answer {
    let Opened { name } = serde_json::from_str(request)?;
    let text = scenario::read_toml_text(transcode_to_utf8(host), "a scenario")
        .map_err(|cause| refusal(format!("{}: {cause}", sanitize(&name))))?;
    if scenario::looks_like_records(&text) && scenario::parse(&text).is_err() {
        let name = sanitize(&name);
        return Err(refusal(format!("{name} looks like records, which “Check a log” takes.")));
    }
    Ok(to_json_line(&text))
}

/// The text of a file that `followspec run` runs as the playground does. A mistake is saved as it is.
#[wasm_bindgen]
pub fn saved(request: &str) -> Answer {
    let edited: Edited = serde_json::from_str(request)?;
    if scenario::parse(&edited.text).is_err() {
        return Ok(to_json_line(&edited.text));
    }
    Ok(to_json_line(&edited.with_choices(ScenarioEditor::with_variants(&edited.text))?.to_toml()))
}
