//! The part of a replay that is about a play: what was found, on which frame, and how to do it.

use followspec_common::document::{Document, Frontend};
use followspec_common::text::sanitize;
use followspec_scenario::{Act, Condition, Scenario, first_follower};
use followspec_sim::play::{FindPlayReport, acts_document, describe_act};
use serde::Serialize;

use crate::run::{RunReport, expectations};

#[derive(Serialize)]
pub struct PlayData {
    heading: String,
    /// The replay opens on this frame, and with this follower.
    frame: u32,
    follower: Option<usize>,
    /// A few words for that frame's mark on the timeline.
    mark: &'static str,
    document: Document,
    inputs: Vec<InputData>,
}

#[derive(Serialize)]
struct InputData {
    frame: u32,
    text: String,
}

impl PlayData {
    /// The result of `find --in`.
    pub fn found(report: &FindPlayReport, condition: &Condition) -> PlayData {
        let (is_met, frame) = (report.best.succeeded(), report.best.nearest.frame);
        let (heading, mark) = if is_met {
            ("Found a play in which this holds", "The condition holds")
        } else {
            ("Found no play in which this holds", "The condition comes nearest")
        };
        PlayData {
            heading: format!("{heading}: {}", sanitize(&condition.text)),
            frame,
            follower: first_follower(condition),
            mark,
            document: report.play_document(),
            inputs: inputs(report.search.scenario, &report.acts),
        }
    }

    /// A run of a play that a search has saved: it fails, or else expects one thing of one frame.
    pub fn saved(run: &RunReport) -> Option<PlayData> {
        let scenario = Some(run.scenario).filter(|scenario| scenario.is_saved_play)?;
        let mut acts = scenario.setup.acts.clone();
        acts.retain(|act| !describe_act(act).is_empty());
        let (mut document, inputs) = (acts_document(&acts, &[]), inputs(scenario, &acts));
        if let Some((frame, follower)) = first_failure(run) {
            document.blank().append(run.problems(Frontend::Browser));
            let heading = "A play that fails".to_owned();
            return Some(PlayData {
                heading,
                frame,
                follower,
                mark: "The play fails",
                document,
                inputs,
            });
        }
        let ([expectation], [None]) = (&scenario.expectations[..], &run.result.unjudged[..]) else {
            return None;
        };
        let (frame, last) = scenario.expectation_frames(expectation).into_inner();
        (frame == last).then(|| PlayData {
            heading: format!(
                "A play in which this holds: {}",
                sanitize(&expectation.condition.text)
            ),
            frame,
            follower: first_follower(&expectation.condition),
            mark: "The condition holds",
            document,
            inputs,
        })
    }
}

/// The frame and the follower of the first failed expectation, or else of the first broken law.
fn first_failure(run: &RunReport) -> Option<(u32, Option<usize>)> {
    let violation = run.result.laws.first_violations.first().map(|first| &first.call);
    let violation = violation.map(|call| (call.case.world.frame as u32, Some(call.who)));
    run.result.failures.first().map(expectations::cause_location).or(violation)
}

fn inputs(scenario: &Scenario, acts: &[Act]) -> Vec<InputData> {
    let input =
        |act: &Act| InputData { frame: scenario.fps.frame_at(act.at), text: describe_act(act) };
    acts.iter().map(input).collect()
}
