//! The page that plays one run, or several overlaid.

use std::{iter, mem};

use serde::Serialize;
use serde_json::value::RawValue;

use super::compare::CompareReport;
use super::front_end::REPLAY;
use super::laws;
use super::page::{PageTooLargeError, Room, page};
use super::parting::ToldParting;
use super::recording::Recording;
use super::remark::{self, ToldRemark};
use super::run::RunReport;
use followspec_common::text::{reading_name, stage_name};
use followspec_common::verdict::{Verdict, VerdictJson};
use followspec_sim::{Run, is_notable};
use followspec_spec::Rule;

pub struct ReplayPage {
    /// One for each run.
    recordings: Vec<Recording>,
    room: Room,
}

#[derive(Serialize)]
pub struct ReplayData<'a> {
    title: &'a str,
    /// A game that is still being played has none.
    verdict: Option<VerdictJson>,
    rules: Vec<RuleData>,
    parting: Option<ToldParting>,
    runs: Vec<RunData<'a>>,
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
    /// The frame on which each act is due, in ascending order.
    acts: Vec<u32>,
    followers: Vec<FollowerData<'a>>,
    boxes: &'a [Option<String>],
    violations: Vec<ViolationData>,
    remarks: Vec<ToldRemark<'a>>,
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
    answer: String,
}

impl ReplayPage {
    /// An empty replay, with room for each of the runs.
    pub fn new(runs: &[Run]) -> Result<ReplayPage, PageTooLargeError> {
        let mut bytes = 0;
        let mut recordings = Vec::new();
        for run in runs {
            bytes += Recording::estimate(run);
            recordings.push(Recording::default());
        }
        let room = Room::for_about(bytes, "shorten the scenario, or use `run --csv`")?;
        Ok(ReplayPage { recordings, room })
    }

    /// An empty replay of so many runs, of which nobody knows yet how long they are.
    pub fn streaming(runs: usize) -> ReplayPage {
        let recordings = iter::repeat_with(Recording::default).take(runs).collect();
        ReplayPage { recordings, room: Room::whole("the play ends here") }
    }

    /// Adds the frame that one of the runs is at. Its start counts as a frame.
    pub fn add_frame(&mut self, index: usize, run: &Run) -> Result<(), PageTooLargeError> {
        self.recordings[index].add(run, &mut self.room)
    }

    /// Hands over each run's frames since this was last asked, for a page that grows as it plays.
    pub fn take_frames(&mut self) -> Vec<Vec<Box<RawValue>>> {
        self.recordings.iter_mut().map(|recording| mem::take(&mut recording.frames)).collect()
    }

    pub fn to_html(&self, report: &CompareReport, verdict: &Verdict) -> String {
        page(&REPLAY, &self.data(report, Some(verdict)))
    }

    /// What the page's script is given.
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
        let mut runs = Vec::new();
        for (run, recording) in report.runs.iter().zip(&self.recordings) {
            runs.push(run_data(run, recording));
        }
        let title = &report.runs[0].title;
        ReplayData {
            title,
            verdict: verdict.map(Verdict::to_json),
            rules,
            parting: all_partings(report),
            runs,
        }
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
        followers.push(FollowerData { name, kind: follower.kind.name() });
    }
    let mut violations = Vec::new();
    for violation in &run.findings.laws.first_violations {
        violations.push(ViolationData {
            frame: violation.call.case.world.frame,
            follower: violation.call.who,
            text: laws::headline(violation, scenario),
            answer: laws::ports_answer(&violation.call),
        });
    }
    let mut acts = Vec::new();
    for act in &scenario.setup.acts {
        acts.push(scenario.fps.frame_at(act.at));
    }
    acts.sort_unstable();
    RunData {
        label: &run.label,
        fps: scenario.fps.per_second(),
        reading: reading_name(scenario.reading),
        floor: scenario.floor,
        acts,
        followers,
        boxes: &scenario.names.boxes,
        violations,
        remarks: run.findings.remarks.iter().map(|remark| remark::tell(remark, scenario)).collect(),
        frames: &recording.frames,
    }
}
