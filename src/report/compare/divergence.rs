//! The part of a comparison's report about the divergence: the first point at which a run differs
//! from the first run, and why.

use serde::Serialize;

use crate::run::RunReport;
use followspec_calls::DisplayValue;
use followspec_calls::explain::OutcomeDiff;
use followspec_common::text::{ShortFloat, excerpt, format_table, join_with_and, string_row};
use followspec_scenario::FollowTarget;
use followspec_sim::{Divergence, DivergenceCause, DivergencePoint, DivergenceSide};
use followspec_spec::Quirk;

#[derive(Serialize)]
pub struct DivergenceReport {
    pub seconds: f64,
    pub text: String,
}

impl DivergenceReport {
    pub fn new(divergence: &Divergence, first: &RunReport, other: &RunReport) -> Self {
        let seconds = divergence.seconds;
        let labels = [first.label.as_str(), other.label.as_str()];
        let name = |who: usize| excerpt(&first.scenario.names.followers[who]);
        let mut text = format!("{} and {} part ", first.label, other.label);
        match &divergence.point {
            DivergencePoint::InCall { frame, who, call, outcomes, outputs, cause } => {
                let [first_outcome, other_outcome] = &**outcomes;
                text +=
                    &format!("at {seconds:.3} s (frame {frame}), in {}'s {call}.\n", name(*who));
                text +=
                    &OutcomeDiff::new(first_outcome, other_outcome, *outputs, labels).to_string();
                text += &format!("Why: {}.\n", call_reason(cause));
            }
            DivergencePoint::InPosition { step, subject, sides } => {
                let name = match *subject {
                    FollowTarget::Leader => "the leader".to_owned(),
                    FollowTarget::Follower(who) => name(who),
                };
                text +=
                    &format!("at {seconds:.2} s (physics step {step}), in {name}'s position.\n");
                text += &positions_table(labels, sides);
                text += &format!("Why: {}.\n", position_reason(*subject, other));
            }
            DivergencePoint::AtEnd { other_seconds } => {
                text += &format!(
                    "only in their last frames, at {seconds:.3} s and {other_seconds:.3} s.\n"
                );
            }
        }
        DivergenceReport { seconds, text }
    }
}

/// Why two runs at the same frame rate diverge.
fn call_reason(cause: &DivergenceCause) -> String {
    match cause {
        DivergenceCause::Port(rules) => {
            format!(
                "the port answers otherwise in a call where the model fired {}",
                join_with_and(rules)
            )
        }
        DivergenceCause::Errata(errata) => {
            format!("the readings differ in {}", join_with_and(errata))
        }
        DivergenceCause::Accumulation => {
            "small differences in earlier calls have added up".to_owned()
        }
    }
}

fn positions_table(labels: [&str; 2], sides: &[DivergenceSide; 2]) -> String {
    let mut rows = vec![string_row(["run", "framestep", "position", "lately moved by"])];
    for (label, side) in labels.into_iter().zip(sides) {
        let causes =
            if side.causes.is_empty() { "nothing".to_owned() } else { join_with_and(&side.causes) };
        let position = DisplayValue(side.position.into()).to_string();
        rows.push(vec![label.to_owned(), ShortFloat(side.framestep).to_string(), position, causes]);
    }
    format_table(&rows)
}

/// Why two runs at different frame rates diverge.
fn position_reason(subject: FollowTarget, other: &RunReport) -> String {
    let quirk = Quirk::FrameRateMatters;
    match subject {
        FollowTarget::Leader => {
            "an act waits for a frame, and so comes before a different physics step".to_owned()
        }
        FollowTarget::Follower(_) if other.port.is_some() => {
            format!("the port answers otherwise, or the frame rate still matters to it ({quirk})")
        }
        FollowTarget::Follower(_) => {
            format!("rules are run, or scaled, by the rendered frame ({quirk})")
        }
    }
}
