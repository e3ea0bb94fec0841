//! The page that plays one run, or several overlaid.

use serde::Serialize;
use serde_json::value::RawValue;

use super::compare::CompareReport;
use super::note::note_on;
use super::page::{TooLarge, page};
use super::parting::ToldParting;
use super::recording::Recording;
use super::run::RunReport;
use crate::scenario::{Followed, Scenario};
use crate::sim::Run;
use crate::spec::Rule;
use crate::text::{grouped, listed, reading_name};

const SCRIPTS: [&str; 4] = [
    include_str!("web/replay-data.js"),
    include_str!("web/replay-scene.js"),
    include_str!("web/replay-timeline.js"),
    include_str!("web/replay.js"),
];
const MOST_FRAMES_OF_FOLLOWERS: u64 = 1_000_000;

pub struct Replay {
    /// One for each run.
    recordings: Vec<Recording>,
}

#[derive(Serialize)]
struct ReplayData<'a> {
    title: &'a str,
    rules: Vec<RuleData>,
    parting: Option<ToldParting>,
    runs: Vec<RunData<'a>>,
}

#[derive(Serialize)]
struct RuleData {
    id: &'static str,
    summary: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RunData<'a> {
    label: &'a str,
    fps: f64,
    reading: String,
    note: Option<&'static str>,
    has_rules: bool,
    floor: bool,
    followers: Vec<FollowerData<'a>>,
    failures: Vec<FailureData<'a>>,
    frames: &'a [Box<RawValue>],
}

#[derive(Serialize)]
struct FollowerData<'a> {
    name: &'a str,
    kind: &'static str,
    /// Another follower, or else the leader.
    follows: Option<usize>,
}

#[derive(Serialize)]
struct FailureData<'a> {
    frame: u32,
    that: &'a str,
    found: String,
}

impl Replay {
    /// An empty replay, with room for a run of each scenario.
    pub fn new(scenarios: &[&Scenario]) -> Result<Replay, TooLarge> {
        let mut total = 0;
        let mut recordings = Vec::new();
        for scenario in scenarios {
            total += u64::from(scenario.frames()) * scenario.setup.followers.len().max(1) as u64;
            recordings.push(Recording::default());
        }
        if total > MOST_FRAMES_OF_FOLLOWERS {
            return Err(TooLarge(format!(
                "a replay holds at most {} frames of followers, and this has {}; shorten the \
                 scenario, or use --csv",
                grouped(MOST_FRAMES_OF_FOLLOWERS),
                grouped(total),
            )));
        }
        Ok(Replay { recordings })
    }

    /// Adds the frame that one of the runs is at. Its start counts as a frame.
    pub fn add(&mut self, index: usize, run: &Run) {
        self.recordings[index].add(run);
    }

    pub fn html(&self, report: &CompareReport) -> String {
        let mut rules = Vec::new();
        for rule in Rule::ALL {
            rules.push(RuleData { id: rule.id(), summary: rule.entry().summary.trim() });
        }
        let mut runs = Vec::new();
        for (run, recording) in report.runs.iter().zip(&self.recordings) {
            runs.push(run_data(run, recording));
        }
        let title = &report.runs[0].title;
        page(&SCRIPTS, &ReplayData { title, rules, parting: all_partings(report), runs })
    }
}

/// Every parting's text, at the time of the earliest.
fn all_partings(report: &CompareReport) -> Option<ToldParting> {
    let mut partings = report.told_partings().into_iter().flatten();
    let mut all = partings.next()?;
    for parting in partings {
        all.seconds = all.seconds.min(parting.seconds);
        all.text += &format!("\n{}", parting.text);
    }
    Some(all)
}

fn run_data<'a>(run: &'a RunReport, recording: &'a Recording) -> RunData<'a> {
    let scenario = run.scenario;
    let mut followers = Vec::new();
    for (follower, name) in scenario.setup.followers.iter().zip(&scenario.names.followers) {
        let follows = match follower.follows {
            Followed::Leader => None,
            Followed::Follower(ahead) => Some(ahead),
        };
        followers.push(FollowerData { name, kind: follower.kind.name(), follows });
    }
    let mut failures = Vec::new();
    for failure in &run.findings.failures {
        let found = listed(&failure.found);
        failures.push(FailureData { frame: failure.frame, that: &failure.that, found });
    }
    RunData {
        label: &run.label,
        fps: scenario.fps.per_second(),
        reading: reading_name(scenario.reading),
        note: note_on(scenario.reading),
        has_rules: run.port.is_none(),
        floor: scenario.floor,
        followers,
        failures,
        frames: &recording.frames,
    }
}
