//! The result of `run`.

use serde::Serialize;

use super::laws;
use super::note::paragraph_on;
use super::remark::{self, ToldRemark};
use super::score::{self, ScoreJson};
use super::trouble::{Lookup, troubles};
use crate::json::{self, Object};
use crate::judge::Laws;
use crate::property::PropertyJson;
use crate::render::{Palette, Report};
use crate::scenario::{Complaint, Scenario};
use crate::sim::{Findings, UnjudgedExpectation};
use crate::text::{Number, count, excerpt, listed, printable, reading_name, table};

pub struct RunReport<'a> {
    pub title: String,
    /// What tells this run from others of the same scenario.
    pub label: String,
    pub scenario: &'a Scenario,
    /// The command of the port that made the calls, if one did.
    pub port: Option<String>,
    pub findings: Findings,
    pub(super) lookup: Lookup,
}

#[derive(Serialize)]
pub(super) struct RunJson<'a> {
    frames: u32,
    fps: Number,
    reading: Vec<&'static str>,
    judged: usize,
    unjudged: usize,
    failed: usize,
    failures: Vec<FailureJson<'a>>,
    violations: u64,
    allowed: u64,
    /// How often each law applied, and how often those that broke did.
    laws: Object<&'static str, u64>,
    by_law: Object<&'static str, u64>,
    uncompared: &'static [&'static str],
    remarks: Vec<ToldRemark<'a>>,
    properties: Vec<PropertyJson>,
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
        let accounts = || findings.ledger.accounts.iter();
        let broken = accounts().filter(|account| account.broken > 0);
        RunJson {
            frames: findings.frames,
            fps: Number(scenario.fps.per_second() as f32),
            reading: scenario.reading.errata().map(|erratum| erratum.id()).collect(),
            judged: scenario.expectations.len() - findings.unjudged.len(),
            unjudged: findings.unjudged.len(),
            failed: failures.len(),
            failures,
            violations: findings.ledger.violations,
            allowed: findings.ledger.excused,
            laws: accounts().map(|account| (account.law.id(), account.applied)).collect(),
            by_law: broken.map(|account| (account.law.id(), account.broken)).collect(),
            uncompared: if findings.without_effects > 0 { &["effects"] } else { &[] },
            remarks: findings.remarks.iter().map(|remark| remark::tell(remark, scenario)).collect(),
            properties: findings.properties.json(),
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

    /// What a player would notice, what failed, and how the properties fared.
    pub fn troubles(&self, palette: Palette) -> String {
        troubles(self.scenario, &self.findings, &self.lookup)
            + &self.findings.properties.text(palette)
    }

    fn verdict(&self) -> String {
        let expectations = count(self.scenario.expectations.len() as u64, "expectation");
        let failed = self.findings.failures.len();
        let violations = count(self.findings.ledger.violations, "violation");
        let mut verdict = format!("{expectations}, {failed} failed, {violations} of a law");
        for count in self.findings.properties.counts() {
            verdict += &format!(", {count}");
        }
        let ledger = &self.findings.ledger;
        verdict += &allowance(ledger.allowed_laws, ledger.excused);
        for reservation in self.reservations() {
            verdict += &format!("; {reservation}");
        }
        verdict
    }

    /// What else keeps the verdict from being the whole story.
    pub(super) fn reservations(&self) -> Vec<String> {
        let Findings { unjudged, without_effects, has_judged, remarks, .. } = &self.findings;
        let mut reservations = Vec::new();
        if !unjudged.is_empty() {
            reservations.push(count(unjudged.len() as u64, "expectation") + " not fully judged");
        }
        if *without_effects > 0 {
            let answers = count(*without_effects, "answer");
            reservations.push(format!("not compared: effects (left out of {answers})"));
        }
        if !has_judged && !self.findings.has_failed() {
            let what =
                if unjudged.is_empty() { "nothing was" } else { "nothing expected could be" };
            reservations.push(format!("{what} judged"));
        }
        if !remarks.is_empty() {
            reservations.push(count(remarks.len() as u64, "remark"));
        }
        reservations
    }

    /// What the file asks for that the run could not do.
    pub fn complaints(&self) -> Vec<Complaint> {
        let mut warnings: Vec<Complaint> =
            self.findings.ignored.iter().map(|act| act.warning("")).collect();
        for UnjudgedExpectation { line, quantities } in &self.findings.unjudged {
            let quantities = listed(quantities.iter().map(|name| excerpt(name)));
            warnings.push(Complaint::new(
                *line,
                format!(
                    "{quantities} cannot be judged: where a port answers otherwise than the model, \
                 it is not known which rules fired"
                ),
            ));
        }
        warnings
    }
}

/// The part of a verdict on the laws that were allowed to break, if any were.
pub(super) fn allowance(laws: Laws, excused: u64) -> String {
    if laws.is_empty() {
        return String::new();
    }
    format!("; not held to {}, which excused {}", listed(laws.iter()), count(excused, "call"))
}

impl Report for RunReport<'_> {
    fn held(&self) -> bool {
        self.findings.has_judged && !self.findings.has_failed()
    }

    fn text(&self, palette: Palette) -> String {
        let mut text = self.heading(palette);
        text += &self.scores();
        text += &laws::applications(&self.findings.ledger);
        text += &paragraph_on(self.scenario.reading);
        text += &self.troubles(palette);
        text + &palette.verdict(self.held(), self.verdict())
    }

    fn warnings(&self) -> Vec<String> {
        self.findings.properties.warnings()
    }

    fn json(&self) -> String {
        json::to_line(&self.to_json())
    }
}
