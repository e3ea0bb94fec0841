//! The result of `run`.

use serde::Serialize;

use super::note::paragraph_on;
use super::score::{self, ScoreJson};
use super::trouble::{Lookup, troubles};
use crate::json::{self, Object};
use crate::render::{Palette, Report};
use crate::scenario::Scenario;
use crate::sim::Findings;
use crate::text::{Number, count, excerpt, printable, reading_name, table};

pub struct RunReport<'a> {
    pub title: String,
    /// What tells this run from others of the same scenario.
    pub label: String,
    pub scenario: &'a Scenario,
    /// The command of the port that made the calls, if one did.
    pub port: Option<String>,
    pub findings: Findings,
    pub lookup: Lookup,
}

#[derive(Serialize)]
pub(super) struct RunJson<'a> {
    frames: u32,
    fps: Number,
    reading: Vec<&'static str>,
    judged: usize,
    failed: usize,
    failures: Vec<FailureJson<'a>>,
    violations: u64,
    followers: Object<&'a String, ScoreJson>,
}

#[derive(Serialize)]
struct FailureJson<'a> {
    line: usize,
    that: &'a str,
    frame: u32,
    found: &'a [String],
}

impl RunReport<'_> {
    pub(super) fn to_json(&self) -> RunJson<'_> {
        let RunReport { scenario, findings, .. } = self;
        let mut failures = Vec::new();
        for failure in &findings.failures {
            failures.push(FailureJson {
                line: failure.line,
                that: &failure.that,
                frame: failure.frame,
                found: &failure.found,
            });
        }
        RunJson {
            frames: findings.frames,
            fps: Number(scenario.fps.per_second() as f32),
            reading: scenario.reading.errata().map(|erratum| erratum.id()).collect(),
            judged: scenario.expectations.len(),
            failed: failures.len(),
            failures,
            violations: findings.violations,
            followers: score::by_name(scenario, &findings.scores),
        }
    }

    fn heading(&self, palette: Palette) -> String {
        let title = palette.heading(printable(&self.title));
        let frames = count(self.findings.frames.into(), "frame");
        let mut circumstances = format!("reading: {}", reading_name(self.scenario.reading));
        if let Some(port) = &self.port {
            circumstances += &format!("; calls made by {port}");
        }
        format!("{title}\n{frames} at {} a second ({circumstances})\n\n", self.scenario.fps)
    }

    fn scores(&self) -> String {
        let mut header = vec!["follower".to_owned()];
        header.extend(score::TABLE_COLUMNS.map(String::from));
        let mut rows = vec![header];
        for (name, score) in self.scenario.names.followers.iter().zip(&self.findings.scores) {
            let mut row = vec![excerpt(name)];
            row.extend(score::table_cells(score));
            rows.push(row);
        }
        table(&rows) + "\n"
    }

    fn verdict(&self) -> String {
        let expectations = count(self.scenario.expectations.len() as u64, "expectation");
        let failed = self.findings.failures.len();
        let violations = count(self.findings.violations, "violation");
        format!("{expectations}, {failed} failed, {violations} of a law")
    }
}

impl Report for RunReport<'_> {
    fn held(&self) -> bool {
        self.findings.held()
    }

    fn text(&self, palette: Palette) -> String {
        let mut text = self.heading(palette);
        text += &self.scores();
        text += &paragraph_on(self.scenario.reading);
        text += &troubles(self.scenario, &self.findings, &self.lookup);
        text + &palette.verdict(self.held(), self.verdict())
    }

    fn json(&self) -> String {
        json::to_line(&self.to_json())
    }
}
