//! `find --in`.

use std::ops::ControlFlow;

use followspec_common::json::to_json_line;
use followspec_common::parallel::Sequential;
use followspec_common::text::{group_digits, parse_seconds};
use followspec_common::verdict::Policy;
use followspec_scenario::Condition;
use followspec_sim::play::{
    FindPlayReport, Progress, SearchGoal, SearchSummary, search_and_shrink,
};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::answer::{Answer, Printed, refusal};
use crate::host::Host;
use crate::scenario::Edited;

#[derive(Deserialize)]
struct Wanted {
    #[serde(flatten)]
    edited: Edited,
    condition: String,
    seed: String,
    /// The search ends after this long, and the shrinking after twice as long.
    seconds: String,
}

#[derive(Serialize)]
struct FoundPlay<'a> {
    report: Printed,
    /// The play that was found, or else the nearest.
    scenario: &'a str,
    /// On which the condition holds, or comes nearest.
    frame: u32,
    /// The first that the condition is about, or else nothing.
    follower: &'a str,
}

#[wasm_bindgen]
pub fn find(request: &str, host: &Host) -> Answer {
    let Wanted { edited, condition: text, seed, seconds } = serde_json::from_str(request)?;
    let Ok(seed) = seed.trim().parse() else {
        return Err(JsError::new("the seed: expected a whole number that is 0 or more"));
    };
    let seconds =
        parse_seconds(seconds.trim()).map_err(|cause| refusal(format!("the time: {cause}")))?;
    let seconds = seconds.as_secs_f64();
    let (scenario, draft) = edited.settled()?;
    let condition = Condition::parse(&text, &scenario.names)
        .map_err(|mistake| refusal(mistake.render(&text)))?;
    let condition = scenario.require_guests_present(condition);

    let watch = |progress: &Progress| {
        let share = host.seconds() / seconds;
        host.progress(
            share,
            &format!("{} {}", group_digits(progress.plays), progress.status_text()),
        );
        if share < 1.0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let may_go_on = || host.seconds() < 2.0 * seconds;
    let quest = SearchGoal::find(&scenario, &condition);
    let (progress, best) =
        search_and_shrink(&quest, seed, u64::MAX, &Sequential, watch, &may_go_on);

    let title = edited.origin().title(&scenario);
    let search =
        SearchSummary { title, scenario: &scenario, seed, progress, was_interrupted: false };
    let report = FindPlayReport::confirm(search, best, draft, &condition).map_err(refusal)?;
    let who = condition.variables().iter().find_map(|variable| variable.quantity.follower());
    Ok(to_json_line(&FoundPlay {
        report: Printed::of(&report, Policy::default()),
        scenario: &report.scenario,
        frame: report.best.nearest.frame,
        follower: who.map_or("", |who| &scenario.names.followers[who]),
    }))
}
