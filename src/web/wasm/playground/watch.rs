//! Runs the playground's scenario and records a replay. This is the counterpart of `run --html`, or
//! of `compare --readings --html` if both readings are selected.

use followspec_common::document::Frontend;
use followspec_common::json::to_json_line;
use followspec_common::render::Report;
use followspec_common::text::reading_name;
use followspec_common::toml::Diagnostic;
use followspec_common::verdict::Policy;
use followspec_report::{ReplayData, ReplayPage, run_and_compare};
use followspec_sim::Run;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::EditorState;
use crate::host::Host;
use crate::response::{JsonResult, RenderedReport};

const FRAMES_PER_PROGRESS_REPORT: u32 = 1024;

/// A scenario that cannot be parsed has an error, and nothing else.
#[derive(Default, Serialize)]
struct WatchResponse<'a> {
    error: Option<LineDiagnostic>,
    warnings: Vec<LineDiagnostic>,
    report: Option<RenderedReport>,
    replay: Option<ReplayData<'a>>,
    /// The scenario's own reading, which is the label of its run among both.
    reading: String,
}

#[derive(Serialize)]
struct LineDiagnostic {
    line: usize,
    text: String,
}

#[wasm_bindgen]
pub fn watch(request: &str, host: &Host) -> JsonResult {
    let state: EditorState = serde_json::from_str(request)?;
    let render = |diagnostic: &Diagnostic| LineDiagnostic {
        line: diagnostic.line,
        text: diagnostic.render(&state.text),
    };
    let (reading, configs) = match followspec_scenario::parse_with_fps(&state.text, state.fps()?) {
        Ok(scenario) => (reading_name(scenario.reading), state.run_configs(scenario)?),
        Err(error) => {
            let error = Some(render(&error));
            return Ok(to_json_line(&WatchResponse { error, ..WatchResponse::default() }));
        }
    };

    let runs: Vec<Run> = configs.iter().map(|config| Run::on_model(&config.scenario)).collect();
    let mut replay = ReplayPage::new(&runs)?;
    let report = run_and_compare(&state.origin(), &configs, runs, Some(&mut replay), |run| {
        if run.frame().is_multiple_of(FRAMES_PER_PROGRESS_REPORT) {
            let fraction = f64::from(run.frame()) / f64::from(run.scenario().frame_count());
            host.progress(fraction, &format!("{:.0} s of the scenario", run.seconds()));
        }
        Ok::<(), JsError>(())
    })?;

    let mut warnings = Vec::new();
    for run in &report.runs {
        warnings.extend(run.scenario.warnings.clone());
        warnings.extend(run.scenario.run_timing_warnings());
        warnings.extend(run.ignored_act_warnings());
    }
    warnings.sort();
    warnings.dedup();
    let (browser, policy) = (Frontend::Browser, Policy::default());
    let (rendered, verdict) = match &report.runs[..] {
        [only] => (RenderedReport::new(only, only.document(browser), policy), only.verdict()),
        _ => (RenderedReport::new(&report, report.document(browser), policy), report.verdict()),
    };
    Ok(to_json_line(&WatchResponse {
        error: None,
        warnings: warnings.iter().map(render).collect(),
        report: Some(rendered),
        replay: Some(replay.data(&report, Some(&verdict))),
        reading,
    }))
}
