//! The page of `run --html` and `compare --html`, which replays one run or several overlaid.
//! `web/replay/types.js` has the same types for the scripts.

use std::{iter, mem};

use serde::Serialize;
use serde_json::value::RawValue;

use super::play::PlayData;
use super::recording::Recording;
use super::{PageTooLargeError, SizeBudget, render};
use crate::compare::CompareReport;
use crate::run::{RemarkReport, RunReport, laws};
use followspec_common::document::Document;
use followspec_common::text::{ShortFloat, reading_name, stage_name};
use followspec_common::verdict::{Verdict, VerdictJson};
use followspec_sim::{Run, RunDiff, is_notable};
use followspec_spec::Rule;

/// Collects the frames of some runs while they are simulated, and then renders the page.
pub struct ReplayPage {
    /// One for each run.
    recordings: Vec<Recording>,
    /// A [`DriftData`] for each follower in each run after the first.
    drift: Vec<Box<RawValue>>,
    budget: SizeBudget,
}

#[derive(Serialize)]
pub struct ReplayData<'a> {
    title: &'a str,
    /// A game that is still being played has none.
    verdict: Option<VerdictJson>,
    rules: Vec<RuleData>,
    divergences: Vec<DivergenceData<'a>>,
    /// A caller that has just found the play knows more of it, and replaces this.
    pub play: Option<PlayData>,
    runs: Vec<RunData<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    drift: &'a [Box<RawValue>],
}

#[derive(Serialize)]
struct DivergenceData<'a> {
    seconds: f64,
    document: &'a Document,
}

#[derive(Serialize)]
struct RuleData {
    id: &'static str,
    summary: &'static str,
    stage: &'static str,
    /// It is a jump, a teleport or the failsafe.
    notable: bool,
    /// It halves `followdistance`.
    close: bool,
}

#[derive(Serialize)]
struct RunData<'a> {
    label: &'a str,
    fps: f64,
    reading: String,
    floor: bool,
    followers: Vec<FollowerData<'a>>,
    boxes: &'a [Option<String>],
    violations: Vec<ViolationData>,
    remarks: Vec<RemarkReport<'a>>,
    frames: &'a [Box<RawValue>],
}

#[derive(Serialize)]
struct FollowerData<'a> {
    name: &'a str,
    kind: &'static str,
}

#[derive(Serialize)]
struct ViolationData {
    frame: i32,
    follower: usize,
    text: String,
    answer: Document,
}

/// The drift of one follower in one run.
#[derive(Serialize)]
struct DriftData {
    run: usize,
    follower: usize,
    /// The greatest drift at each frame of the first run, or null where nothing was compared.
    distances: Vec<Option<ShortFloat>>,
    peak: Option<PeakData>,
}

#[derive(Serialize)]
struct PeakData {
    distance: ShortFloat,
    /// The time in the first run.
    seconds: f64,
}

impl ReplayPage {
    /// An empty replay. Fails if the runs are estimated to be too long for a page.
    pub fn new(runs: &[Run]) -> Result<ReplayPage, PageTooLargeError> {
        let bytes = runs.iter().map(Recording::estimate_size).sum();
        let budget = SizeBudget::for_estimate(bytes, "shorten the scenario, or use `run --csv`")?;
        Ok(ReplayPage { budget, ..ReplayPage::streaming(runs.len()) })
    }

    /// An empty replay of runs whose length is not known yet, as in a live game.
    pub fn streaming(run_count: usize) -> ReplayPage {
        ReplayPage {
            recordings: iter::repeat_with(Recording::default).take(run_count).collect(),
            drift: Vec::new(),
            budget: SizeBudget::new("the play ends here"),
        }
    }

    /// Appends the current frame of the run at `index`. The initial state counts as frame 0.
    pub fn add_frame(&mut self, index: usize, run: &Run) -> Result<(), PageTooLargeError> {
        self.recordings[index].add(run, &mut self.budget)
    }

    /// Adds the drift of each run after the first, once the runs have ended.
    pub(crate) fn add_drift(&mut self, diffs: &[RunDiff]) -> Result<(), PageTooLargeError> {
        for (run, RunDiff { drift, .. }) in (1..).zip(diffs) {
            for (follower, (series, peak)) in drift.series.iter().zip(&drift.peaks).enumerate() {
                let distances = series.iter().map(|distance| distance.map(ShortFloat)).collect();
                let peak = peak.map(|peak| PeakData {
                    distance: ShortFloat(peak.distance),
                    seconds: peak.seconds,
                });
                let data = DriftData { run, follower, distances, peak };
                self.drift.push(self.budget.serialize(&data)?);
            }
        }
        Ok(())
    }

    /// Removes and returns each run's frames so far, to stream them to a live game's page.
    pub fn take_frames(&mut self) -> Vec<Vec<Box<RawValue>>> {
        self.recordings.iter_mut().map(|recording| mem::take(&mut recording.frames)).collect()
    }

    /// The data that the scripts draw. The playground takes it without the HTML.
    pub fn data<'a>(
        &'a self,
        report: &'a CompareReport,
        verdict: Option<&Verdict>,
    ) -> ReplayData<'a> {
        let mut rules = Vec::new();
        for rule in Rule::ALL {
            rules.push(RuleData {
                id: rule.id(),
                summary: rule.entry().summary.trim(),
                stage: stage_name(rule.entry().stage),
                notable: is_notable(*rule),
                close: matches!(rule, Rule::CloseForced | Rule::CloseStealth | Rule::CloseParented),
            });
        }
        let runs = report.runs.iter().zip(&self.recordings);
        ReplayData {
            title: &report.runs[0].title,
            verdict: verdict.map(Verdict::to_json),
            rules,
            divergences: report
                .divergences()
                .map(|one| DivergenceData { seconds: one.seconds, document: &one.document })
                .collect(),
            play: if let [only] = &report.runs[..] { PlayData::saved(only) } else { None },
            runs: runs.map(|(run, recording)| run_data(run, recording)).collect(),
            drift: &self.drift,
        }
    }
}

impl ReplayData<'_> {
    pub fn to_html(&self) -> String {
        render("web/replay", self)
    }
}

fn run_data<'a>(run: &'a RunReport, recording: &'a Recording) -> RunData<'a> {
    let scenario = run.scenario;
    let mut followers = Vec::new();
    for (follower, name) in scenario.setup.followers.iter().zip(&scenario.names.followers) {
        followers.push(FollowerData { name, kind: follower.kind.name() });
    }
    let mut violations = Vec::new();
    for violation in &run.result.laws.first_violations {
        violations.push(ViolationData {
            frame: violation.call.case.world.frame,
            follower: violation.call.who,
            text: laws::violation_summary(violation, scenario),
            answer: laws::diff_from_model(&violation.call),
        });
    }
    RunData {
        label: &run.label,
        fps: scenario.fps.per_second(),
        reading: reading_name(scenario.reading),
        floor: scenario.floor,
        followers,
        boxes: &scenario.names.boxes,
        violations,
        remarks: run.remarks(),
        frames: &recording.frames,
    }
}
