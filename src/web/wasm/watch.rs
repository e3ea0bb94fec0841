//! `run --html`, or `compare --readings --html` if both readings are asked for.

use followspec_common::json::to_json_line;
use followspec_common::render::Report;
use followspec_common::toml::Diagnostic;
use followspec_common::verdict::Policy;
use followspec_report::{ReplayData, ReplayPage, run_and_compare};
use followspec_scenario::{self as scenario};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::answer::{Answer, Printed};
use crate::host::Host;
use crate::scenario::{Edited, start};

const FRAMES_BETWEEN_NEWS: u32 = 1024;

/// A scenario that cannot be read has an error, and nothing else.
#[derive(Default, Serialize)]
struct Watched<'a> {
    error: Option<AtLine>,
    warnings: Vec<AtLine>,
    report: Option<Printed>,
    replay: Option<ReplayData<'a>>,
}

#[derive(Serialize)]
struct AtLine {
    line: usize,
    text: String,
}

#[wasm_bindgen]
pub fn watch(request: &str, host: &Host) -> Answer {
    let edited: Edited = serde_json::from_str(request)?;
    let at_line = |complaint: &Diagnostic| AtLine {
        line: complaint.line,
        text: complaint.render(&edited.text),
    };
    let ways = match scenario::parse(&edited.text) {
        Ok(scenario) => edited.ways(scenario)?,
        Err(error) => {
            return Ok(to_json_line(&Watched {
                error: Some(at_line(&error)),
                ..Watched::default()
            }));
        }
    };

    let runs = start(&ways);
    let mut replay = ReplayPage::new(&runs)?;
    let report = run_and_compare(&edited.origin(), &ways, runs, Some(&mut replay), |run| {
        if run.frame().is_multiple_of(FRAMES_BETWEEN_NEWS) {
            let share = f64::from(run.frame()) / f64::from(run.scenario().frame_count());
            host.progress(share, &format!("{:.0} s of the scenario", run.seconds()));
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
    let (printed, verdict) = match &report.runs[..] {
        [only] => (Printed::of(only, Policy::default()), only.verdict()),
        _ => (Printed::of(&report, Policy::default()), report.verdict()),
    };
    Ok(to_json_line(&Watched {
        error: None,
        warnings: warnings.iter().map(at_line).collect(),
        report: Some(printed),
        replay: Some(replay.data(&report, Some(&verdict))),
    }))
}
