//! `run --html`, or `compare --readings --html` if both readings are asked for.

use followspec_common::json::to_line;
use followspec_common::render::Report;
use followspec_common::toml::Complaint;
use followspec_common::verdict::Policy;
use followspec_report::{Replay, ReplayData, run_ways};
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
    let at_line =
        |complaint: &Complaint| AtLine { line: complaint.line, text: complaint.show(&edited.text) };
    let ways = match scenario::parse(&edited.text) {
        Ok(scenario) => edited.ways(scenario)?,
        Err(error) => {
            return Ok(to_line(&Watched { error: Some(at_line(&error)), ..Watched::default() }));
        }
    };

    let runs = start(&ways);
    let mut replay = Replay::new(&runs)?;
    let report = run_ways(&edited.origin(), &ways, runs, Some(&mut replay), |run| {
        if run.frame().is_multiple_of(FRAMES_BETWEEN_NEWS) {
            let share = f64::from(run.frame()) / f64::from(run.scenario().frames());
            host.progress(share, &format!("{:.0} s of the scenario", run.seconds()));
        }
        Ok::<(), JsError>(())
    })?;

    let mut warnings = Vec::new();
    for run in &report.runs {
        warnings.extend(run.scenario.warnings.clone());
        warnings.extend(run.scenario.too_late_for_a_run());
        warnings.extend(run.complaints());
    }
    warnings.sort();
    warnings.dedup();
    let (printed, verdict) = match &report.runs[..] {
        [only] => (Printed::of(only, Policy::default()), only.verdict()),
        _ => (Printed::of(&report, Policy::default()), report.verdict()),
    };
    Ok(to_line(&Watched {
        error: None,
        warnings: warnings.iter().map(at_line).collect(),
        report: Some(printed),
        replay: Some(replay.data(&report, Some(&verdict))),
    }))
}
