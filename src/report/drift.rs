//! How far a run drifts from the first, and why: in words, and as JSON.

use serde::Serialize;

use super::run::RunReport;
use followspec_common::json::OrderedMap;
use followspec_common::render::string_row;
use followspec_common::text::{
    ShortFloat, excerpt, format_table, group_digits, join_with_and, pluralize,
};
use followspec_scenario::{FollowTarget, Scenario};
use followspec_sim::{DoubleJump, Drift, MoveCause, Peak};
use followspec_spec::Quirk;

#[derive(Serialize)]
pub struct CauseJson<'a> {
    cause: &'static str,
    drift: ShortFloat,
    follower: &'a str,
    seconds: f64,
}

#[derive(Serialize)]
pub struct DoubleJumpJson<'a> {
    follower: &'a str,
    cause: &'static str,
    frame: u32,
    times: u32,
}

pub fn by_name<'a>(
    drift: &Drift,
    scenario: &'a Scenario,
) -> OrderedMap<&'a String, Option<ShortFloat>> {
    let distances = drift.peaks.iter().map(|peak| peak.map(|peak| ShortFloat(peak.distance)));
    scenario.names.followers.iter().zip(distances).collect()
}

pub fn causes_json<'a>(drift: &Drift, scenario: &'a Scenario) -> Vec<CauseJson<'a>> {
    let mut causes = Vec::new();
    for (mover, peak) in drift.ranked_causes() {
        causes.push(CauseJson {
            cause: mover.id(),
            drift: ShortFloat(peak.distance),
            follower: name(peak.subject, scenario),
            seconds: peak.seconds,
        });
    }
    causes
}

pub fn double_jump_json<'a>(jump: &DoubleJump, scenario: &'a Scenario) -> DoubleJumpJson<'a> {
    DoubleJumpJson {
        follower: &scenario.names.followers[jump.who],
        cause: jump.cause.id(),
        frame: jump.frame,
        times: jump.times,
    }
}

/// One or two sentences on a run's drift.
pub fn conclusion(drift: &Drift, first: &RunReport, other: &RunReport) -> String {
    let (first_label, label) = (&first.label, &other.label);
    let Some(peak) = drift.max_peak() else {
        return format!("{label} has no frame with a follower to hold against {first_label}.");
    };
    if !peak.exceeds(0.0) {
        return format!("{label} does not drift from {first_label}.");
    }
    let mut text = format!(
        "{label} drifts {} from {first_label} ({}, at {:.2} s).",
        length(peak.distance),
        excerpt(name(peak.subject, first.scenario)),
        peak.seconds
    );
    if let Some((mover, _)) = drift.ranked_causes().first() {
        text += &format!(" The largest cause is {mover}.");
    }
    text
}

/// A sentence on a run's double jumps, if it has any.
pub fn double_jumps(jumps: &[DoubleJump], run: &RunReport) -> Option<String> {
    let earliest = jumps.first()?;
    let names =
        join_with_and(jumps.iter().map(|jump| excerpt(&run.scenario.names.followers[jump.who])));
    let times = jumps.iter().map(|jump| u64::from(jump.times)).sum();
    Some(format!(
        "{} has {}, by {names}. The first is at {:.2} s, where {} fires twice before physics has \
         run ({}).",
        run.label,
        pluralize(times, "double jump"),
        run.scenario.fps.seconds_at(earliest.frame),
        earliest.cause,
        Quirk::FrameRateMatters
    ))
}

/// The ranking as a table, after a line on how much was compared.
pub fn causes(drift: &Drift, first: &RunReport, other: &RunReport) -> String {
    let frames = pluralize(first.findings.frames.max(other.findings.frames).into(), "frame");
    let compared = format!("Compared on {} of {frames}.\n", group_digits(drift.frames.into()));
    let mut rows = vec![string_row(["cause", "drift", "of", "at", "what it does"])];
    for (mover, Peak { distance, subject: of, seconds, .. }) in drift.ranked_causes() {
        rows.push(vec![
            mover.to_string(),
            length(distance),
            excerpt(name(of, first.scenario)),
            format!("{seconds:.2} s"),
            summary(mover).to_owned(),
        ]);
    }
    if rows.len() == 1 { compared } else { compared + &format_table(&rows) }
}

/// To three decimals, unless that would pass a drift off as none.
pub fn length(distance: f32) -> String {
    if distance == 0.0 || (0.001..1e6).contains(&distance) {
        format!("{distance:.3}")
    } else {
        ShortFloat(distance).to_string()
    }
}

fn summary(mover: MoveCause) -> &'static str {
    match mover {
        MoveCause::Rule(rule) => rule.entry().summary.trim(),
        MoveCause::Acts => "Comes on the first frame at or after its time.",
        MoveCause::Physics => "Makes a body fall, or pushes it out of a box.",
        MoveCause::Port => "Moves a follower where no rule of the model would.",
    }
}

fn name(of: FollowTarget, scenario: &Scenario) -> &str {
    match of {
        FollowTarget::Leader => "leader",
        FollowTarget::Follower(who) => &scenario.names.followers[who],
    }
}
