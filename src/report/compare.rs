//! The result of `compare`.

use serde::Serialize;

use super::drift::{self, CauseJson, DoubleJumpJson};
use super::note::{paragraph_on, wrapped};
use super::parting::{ToldParting, tell};
use super::run::{RunJson, RunReport, allowance};
use super::score;
use super::trouble::troubles;
use crate::json::{self, Object};
use crate::render::{Palette, Report};
use crate::sim::{Divergence, DoubleJump, Drift};
use crate::spec::Reading;
use crate::text::{Number, count, excerpt, listed, printable, reading_name, table};

#[derive(Default)]
pub struct CompareReport<'a> {
    /// The run that the others are held against comes first.
    pub runs: Vec<RunReport<'a>>,
    /// One for each run after the first.
    pub divergences: Vec<Divergence>,
    /// One list for each run.
    pub double_jumps: Vec<Vec<DoubleJump>>,
    /// How far a follower may drift, if there is a limit.
    pub within: Option<f32>,
}

#[derive(Serialize)]
struct CompareJson<'a> {
    runs: Vec<RunJson<'a>>,
    labels: Vec<&'a str>,
    double_jumps: Vec<Vec<DoubleJumpJson<'a>>>,
    within: Option<Number>,
    partings: Vec<Option<ToldParting>>,
    drift: Vec<Object<&'a String, Option<Number>>>,
    causes: Vec<Vec<CauseJson<'a>>>,
    compared: Vec<u32>,
}

impl CompareReport<'_> {
    pub(super) fn told_partings(&self) -> Vec<Option<ToldParting>> {
        let mut told = Vec::new();
        for (Divergence { parting, .. }, other) in self.divergences.iter().zip(&self.runs[1..]) {
            told.push(parting.as_ref().map(|parting| tell(parting, &self.runs[0], other)));
        }
        told
    }

    fn drifts(&self) -> impl Iterator<Item = &Drift> {
        self.divergences.iter().map(|divergence| &divergence.drift)
    }

    fn is_too_far(&self, drift: &Drift) -> bool {
        match (drift.greatest(), self.within) {
            (Some(peak), Some(limit)) => peak.exceeds(limit),
            _ => false,
        }
    }

    fn conclusions(&self) -> String {
        let mut text = String::new();
        for (drift, other) in self.drifts().zip(&self.runs[1..]) {
            text += &wrapped(&drift::conclusion(drift, &self.runs[0], other), "", "  ");
        }
        for (jumps, run) in self.double_jumps.iter().zip(&self.runs) {
            if let Some(sentence) = drift::double_jumps(jumps, run) {
                text += &wrapped(&sentence, "", "  ");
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
                row.extend(score::table_cells(&run.findings.scores[who]));
                row.push(drift);
                rows.push(row);
            }
        }
        table(&rows) + "\n"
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

    fn verdict(&self) -> String {
        let runs = count(self.runs.len() as u64, "run");
        let failing = self.runs.iter().filter(|run| run.findings.has_failed()).count();
        let mut verdict = format!("{runs}, {failing} with a failed expectation or a broken law");
        if let Some(limit) = self.within {
            let too_far = self.drifts().filter(|drift| self.is_too_far(drift)).count();
            verdict += &format!(", {too_far} with a drift beyond {}", Number(limit));
        }
        let uncompared = self.drifts().filter(|drift| drift.frames == 0).count();
        if uncompared > 0 {
            verdict += &format!(", {uncompared} with nothing to compare");
        }
        let excused = self.runs.iter().map(|run| run.findings.ledger.excused).sum();
        verdict += &allowance(self.runs[0].findings.ledger.allowed_laws, excused);
        for run in &self.runs {
            let reservations = run.reservations();
            if !reservations.is_empty() {
                verdict += &format!("; {}: {}", run.label, reservations.join(", "));
            }
        }
        verdict
    }
}

impl Report for CompareReport<'_> {
    fn held(&self) -> bool {
        // A limit on the drift is itself something to judge a run by.
        let has_held = |run: &RunReport| match self.within {
            Some(_) => !run.findings.has_failed(),
            None => run.held(),
        };
        self.runs.iter().all(has_held)
            && self.drifts().all(|drift| drift.frames > 0 && !self.is_too_far(drift))
    }

    fn text(&self, palette: Palette) -> String {
        let first = &self.runs[0];
        let mut readings: Vec<Reading> = self.runs.iter().map(|run| run.scenario.reading).collect();
        readings.dedup();
        let title = palette.heading(printable(&first.title));
        let names = listed(readings.iter().copied().map(reading_name));
        let mut text = format!("{title}\n(reading: {names})\n\n");
        text += &self.conclusions();
        text += &self.scores();
        text += &self.differences(palette);
        // Whoever compares readings knows that they differ.
        if let [reading] = readings[..] {
            text += &paragraph_on(reading);
        }
        for run in &self.runs {
            let troubles = troubles(run.scenario, &run.findings, &run.lookup);
            if !troubles.is_empty() {
                text += &format!("{}\n{troubles}", palette.heading(&run.label));
            }
        }
        text + &palette.verdict(self.held(), self.verdict())
    }

    fn json(&self) -> String {
        let scenario = self.runs[0].scenario;
        let mut double_jumps = Vec::new();
        for jumps in &self.double_jumps {
            double_jumps
                .push(jumps.iter().map(|jump| drift::double_jump_json(jump, scenario)).collect());
        }
        json::to_line(&CompareJson {
            runs: self.runs.iter().map(RunReport::to_json).collect(),
            labels: self.runs.iter().map(|run| run.label.as_str()).collect(),
            double_jumps,
            within: self.within.map(Number),
            partings: self.told_partings(),
            drift: self.drifts().map(|drift| drift::by_name(drift, scenario)).collect(),
            causes: self.drifts().map(|drift| drift::causes_json(drift, scenario)).collect(),
            compared: self.drifts().map(|drift| drift.frames).collect(),
        })
    }
}
