//! The result of `compare`.

use serde::Serialize;

use super::drift::{self, CauseJson, DoubleJumpJson};
use super::parting::{ToldParting, tell};
use super::run::{RunReport, allowance};
use super::score;
use super::trouble::troubles;
use followspec_common::json::OrderedMap;
use followspec_common::render::{Palette, Report};
use followspec_common::text::{
    ShortFloat, excerpt, format_table, join_with_and, pluralize, reading_name, sanitize, wrap_text,
};
use followspec_common::verdict::{Check, CheckResult, Policy, ReplayPosition, Verdict};
use followspec_scenario::FollowTarget;
use followspec_sim::{DoubleJump, Drift, RunDiff};
use followspec_spec::Reading;

#[derive(Default)]
pub struct CompareReport<'a> {
    /// The run that the others are held against comes first.
    pub runs: Vec<RunReport<'a>>,
    /// One for each run after the first.
    pub divergences: Vec<RunDiff>,
    /// One list for each run.
    pub double_jumps: Vec<Vec<DoubleJump>>,
    /// How far a follower may drift, if there is a limit.
    pub max_drift: Option<f32>,
}

#[derive(Serialize)]
struct CompareJson<'a, R> {
    runs: Vec<R>,
    labels: Vec<&'a str>,
    double_jumps: Vec<Vec<DoubleJumpJson<'a>>>,
    within: Option<ShortFloat>,
    partings: Vec<Option<ToldParting>>,
    drift: Vec<OrderedMap<&'a String, Option<ShortFloat>>>,
    causes: Vec<Vec<CauseJson<'a>>>,
    compared: Vec<u32>,
}

impl CompareReport<'_> {
    pub(super) fn told_partings(&self) -> Vec<Option<ToldParting>> {
        let mut told = Vec::new();
        for (RunDiff { divergence: parting, .. }, other) in
            self.divergences.iter().zip(&self.runs[1..])
        {
            told.push(parting.as_ref().map(|parting| tell(parting, &self.runs[0], other)));
        }
        told
    }

    fn drifts(&self) -> impl Iterator<Item = &Drift> {
        self.divergences.iter().map(|divergence| &divergence.drift)
    }

    fn conclusions(&self) -> String {
        let mut text = String::new();
        for (drift, other) in self.drifts().zip(&self.runs[1..]) {
            text += &wrap_text(&drift::conclusion(drift, &self.runs[0], other), "", "  ");
        }
        for (jumps, run) in self.double_jumps.iter().zip(&self.runs) {
            if let Some(sentence) = drift::double_jumps(jumps, run) {
                text += &wrap_text(&sentence, "", "  ");
            }
        }
        text + "\n"
    }

    fn scores(&self) -> String {
        let mut header = vec!["follower".to_owned(), "run".to_owned()];
        header.extend(score::TABLE_COLUMNS.map(String::from));
        header.push("drift".to_owned());
        let mut rows = vec![header];
        for (who, name) in self.runs[0].scenario.names.followers.iter().enumerate() {
            let mut drifts = vec!["-".to_owned()];
            for drift in self.drifts() {
                drifts.push(
                    drift.peaks[who].map_or("-".to_owned(), |peak| drift::length(peak.distance)),
                );
            }
            for (run, drift) in self.runs.iter().zip(drifts) {
                let mut row = vec![excerpt(name), run.label.clone()];
                row.extend(score::table_cells(&run.findings.stats[who]));
                row.push(drift);
                rows.push(row);
            }
        }
        format_table(&rows) + "\n"
    }

    /// For each run that differs from the first: where its drift comes from, and where it begins.
    fn differences(&self, palette: Palette) -> String {
        let first = &self.runs[0];
        let mut text = String::new();
        for ((drift, parting), other) in
            self.drifts().zip(self.told_partings()).zip(&self.runs[1..])
        {
            text += &palette.heading(format_args!("{} against {}", other.label, first.label));
            text += &format!("\n{}", drift::causes(drift, first, other));
            match parting {
                Some(parting) => text += &format!("{}\n", parting.text),
                None => text += &format!("{} and {} never part.\n\n", first.label, other.label),
            }
        }
        text
    }

    fn readings(&self) -> Vec<Reading> {
        let mut readings: Vec<Reading> = self.runs.iter().map(|run| run.scenario.reading).collect();
        readings.dedup();
        readings
    }

    /// Of the run at this place, which is not the first.
    fn drift_check(&self, run: usize, drift: &Drift) -> Check {
        let (first, other) = (&self.runs[0], &self.runs[run]);
        let subject = format!("the drift of {} from {}", other.label, first.label);
        let Some(peak) = drift.max_peak() else {
            return Check::unjudged(subject, "there is nothing to compare");
        };
        let Some(limit) = self.max_drift.filter(|&limit| peak.exceeds(limit)) else {
            return Check::held(subject);
        };
        let reason =
            format!("it is {}, beyond {}", drift::length(peak.distance), ShortFloat(limit));
        let follower =
            if let FollowTarget::Follower(who) = peak.subject { Some(who) } else { None };
        let position = ReplayPosition { run, frame: peak.frame, follower };
        Check { position: Some(position), ..Check::failed(subject, reason) }
    }
}

impl Report for CompareReport<'_> {
    fn verdict(&self) -> Verdict {
        let failing = self.runs.iter().filter(|run| run.findings.has_failed()).count();
        let counts = vec![
            pluralize(self.runs.len() as u64, "run"),
            format!("{failing} with a failed expectation or a broken law"),
        ];
        let drifts = (1..).zip(self.drifts()).map(|(run, drift)| self.drift_check(run, drift));
        let mut verdict = Verdict::new(counts, drifts.collect());
        if let Some(limit) = self.max_drift {
            let too_far = verdict.checks_with(CheckResult::Failed).count();
            verdict.counts.push(format!("{too_far} with a drift beyond {}", ShortFloat(limit)));
        }
        let excused = self.runs.iter().map(|run| run.findings.laws.excused).sum();
        verdict.notes.extend(allowance(self.runs[0].findings.laws.allowed_laws, excused));
        for (index, run) in self.runs.iter().enumerate() {
            for mut check in run.checks() {
                check.subject += &format!(" ({})", run.label);
                check.position =
                    check.position.map(|position| ReplayPosition { run: index, ..position });
                verdict.checks.push(check);
            }
            let notes = run.notes();
            if !notes.is_empty() {
                verdict.notes.push(format!("{}: {}", run.label, notes.join(", ")));
            }
        }
        verdict
    }

    fn reading(&self) -> Option<Reading> {
        if let [only] = self.readings()[..] { Some(only) } else { None }
    }

    fn details(&self, palette: Palette) -> String {
        let first = &self.runs[0];
        let title = palette.heading(sanitize(&first.title));
        let names = join_with_and(self.readings().into_iter().map(reading_name));
        let mut text = format!("{title}\n(reading: {names})\n\n");
        text += &self.conclusions();
        text += &self.scores();
        text += &self.differences(palette);
        for run in &self.runs {
            let troubles = troubles(run.scenario, &run.findings, &run.lookup);
            if !troubles.is_empty() {
                text += &format!("{}\n{troubles}", palette.heading(&run.label));
            }
        }
        text
    }

    fn json_data(&self, policy: Policy) -> impl Serialize {
        let scenario = self.runs[0].scenario;
        let mut double_jumps = Vec::new();
        for jumps in &self.double_jumps {
            double_jumps
                .push(jumps.iter().map(|jump| drift::double_jump_json(jump, scenario)).collect());
        }
        CompareJson {
            runs: self.runs.iter().map(|run| run.to_json(policy)).collect(),
            labels: self.runs.iter().map(|run| run.label.as_str()).collect(),
            double_jumps,
            within: self.max_drift.map(ShortFloat),
            partings: self.told_partings(),
            drift: self.drifts().map(|drift| drift::by_name(drift, scenario)).collect(),
            causes: self.drifts().map(|drift| drift::causes_json(drift, scenario)).collect(),
            compared: self.drifts().map(|drift| drift.frames).collect(),
        }
    }
}
