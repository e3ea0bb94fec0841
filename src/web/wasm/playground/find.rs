//! Searches for a play of the playground's scenario in which a condition holds. This is the
//! counterpart of `find --in`, on one thread and with a time limit.

use std::ops::ControlFlow;

use followspec_common::document::Frontend;
use followspec_common::json::to_json_line;
use followspec_common::text::{group_digits, parse_seconds};
use followspec_common::verdict::Policy;
use followspec_common::workers::Sequential;
use followspec_scenario::{Condition, first_follower};
use followspec_sim::play::{
    FindPlayReport, Progress, SearchGoal, SearchSummary, Windows, search_and_shrink,
};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::EditorState;
use crate::host::Host;
use crate::response::{JsonResult, RenderedReport, js_error};

/// A play is shown only once its windows are measured, so that gets no more than this.
const WINDOWS_SECONDS: f64 = 3.0;

#[derive(Deserialize)]
struct FindRequest {
    #[serde(flatten)]
    state: EditorState,
    condition: String,
    seed: String,
    /// The search ends after this long, and the shrinking after twice as long.
    seconds: String,
}

#[derive(Serialize)]
struct FindResponse<'a> {
    report: RenderedReport,
    /// The play that was found, or else the nearest.
    scenario: &'a str,
    /// The frame on which the condition holds, or comes nearest.
    frame: u32,
    /// The first follower that the condition mentions, or an empty string.
    follower: &'a str,
}

#[wasm_bindgen]
pub fn find(request: &str, host: &Host) -> JsonResult {
    let FindRequest { state, condition: text, seed, seconds } = serde_json::from_str(request)?;
    let Ok(seed) = seed.trim().parse() else {
        return Err(JsError::new("the seed: expected a whole number that is 0 or more"));
    };
    let seconds =
        parse_seconds(seconds.trim()).map_err(|cause| js_error(format!("the time: {cause}")))?;
    let seconds = seconds.as_secs_f64();
    let (scenario, editor) = state.resolve()?;
    let condition =
        Condition::parse(&text, &scenario.names).map_err(|error| js_error(error.render(&text)))?;
    let condition = scenario.require_guests_present(condition);

    let on_progress = |progress: &Progress| {
        let fraction = host.seconds() / seconds;
        let message = format!("{} {}", group_digits(progress.plays), progress.status_text());
        host.progress(fraction, &message);
        if fraction < 1.0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let may_keep_shrinking = || host.seconds() < 2.0 * seconds;
    let goal = SearchGoal::find(&scenario, &condition);
    let (progress, best) =
        search_and_shrink(&goal, seed, u64::MAX, &Sequential, on_progress, &may_keep_shrinking);

    let title = state.origin().title(&scenario);
    let summary = SearchSummary {
        title,
        scenario: &scenario,
        seed,
        port: None,
        progress,
        was_interrupted: false,
    };
    let mut report =
        FindPlayReport::confirm(summary, best, editor, &condition, None).map_err(js_error)?;
    if report.best.succeeded() {
        let deadline = host.seconds() + WINDOWS_SECONDS;
        report.windows =
            Windows::measure(&goal, &report.acts, &Sequential, &|| host.seconds() < deadline);
    }
    let follower = first_follower(&condition);
    Ok(to_json_line(&FindResponse {
        report: RenderedReport::new(&report, report.document(Frontend::Browser), Policy::default()),
        scenario: &report.scenario,
        frame: report.best.nearest.frame,
        follower: follower.map_or("", |follower| &scenario.names.followers[follower]),
    }))
}
