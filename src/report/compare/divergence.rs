//! The part of a comparison's report about the divergence: the first point at which a run differs
//! from the first run, and why.

use serde::{Serialize, Serializer};

use crate::run::RunReport;
use followspec_calls::DisplayValue;
use followspec_calls::explain::OutcomeDiff;
use followspec_common::document::Document;
use followspec_common::text::{ShortFloat, excerpt, join_with_and, string_row};
use followspec_scenario::Character;
use followspec_sim::{Divergence, DivergenceCause, DivergencePoint, DivergenceSide};
use followspec_spec::Quirk;

#[derive(Serialize)]
pub struct DivergenceReport {
    pub seconds: f64,
    #[serde(rename = "text", serialize_with = "serialize_as_text")]
    pub document: Document,
}

fn serialize_as_text<S: Serializer>(document: &Document, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(document)
}

impl DivergenceReport {
    pub fn new(divergence: &Divergence, first: &RunReport, other: &RunReport) -> Self {
        let seconds = divergence.seconds;
        let labels = [first.label.as_str(), other.label.as_str()];
        let name = |who: usize| excerpt(&first.scenario.names.followers[who]);
        let part = format!("{} and {} part", first.label, other.label);
        let mut document = Document::default();
        match &divergence.point {
            DivergencePoint::InCall { frame, who, call, outcomes, outputs, cause } => {
                let [first_outcome, other_outcome] = &**outcomes;
                document.line(format!(
                    "{part} at {seconds:.3} s (frame {frame}), in {}'s {call}.",
                    name(*who)
                ));
                document.append(
                    OutcomeDiff::new(first_outcome, other_outcome, *outputs, labels).document(),
                );
                document.line(format!("Why: {}.", call_reason(cause)));
            }
            DivergencePoint::InPosition { step, subject, sides } => {
                let name = match *subject {
                    Character::Leader => "the leader".to_owned(),
                    Character::Follower(who) => name(who),
                };
                document.line(format!(
                    "{part} at {seconds:.2} s (physics step {step}), in {name}'s position."
                ));
                document.table(position_rows(labels, sides));
                document.line(format!("Why: {}.", position_reason(*subject, other)));
            }
            DivergencePoint::AtEnd { other_seconds } => {
                document.line(format!(
                    "{part} only in their last frames, at {seconds:.3} s and {other_seconds:.3} s."
                ));
            }
        }
        DivergenceReport { seconds, document }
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

fn position_rows(labels: [&str; 2], sides: &[DivergenceSide; 2]) -> Vec<Vec<String>> {
    let mut rows = vec![string_row(["run", "framestep", "position", "lately moved by"])];
    for (label, side) in labels.into_iter().zip(sides) {
        let causes =
            if side.causes.is_empty() { "nothing".to_owned() } else { join_with_and(&side.causes) };
        let position = DisplayValue(side.position.into()).to_string();
        rows.push(vec![label.to_owned(), ShortFloat(side.framestep).to_string(), position, causes]);
    }
    rows
}

/// Why two runs at different frame rates diverge.
fn position_reason(subject: Character, other: &RunReport) -> String {
    let quirk = Quirk::FrameRateMatters;
    match subject {
        Character::Leader => {
            "an act waits for a frame, and so comes before a different physics step".to_owned()
        }
        Character::Follower(_) if other.port.is_some() => {
            format!("the port answers otherwise, or the frame rate still matters to it ({quirk})")
        }
        Character::Follower(_) => {
            format!("rules are run, or scaled, by the rendered frame ({quirk})")
        }
    }
}
