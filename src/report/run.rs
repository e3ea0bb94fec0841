//! The result of `run`.

use serde::Serialize;

use super::laws;
use super::remark::{self, ToldRemark};
use super::score::{self, ScoreJson};
use super::trouble::{Lookup, expectation_checks, troubles};
use followspec_check::conformance::Laws;
use followspec_check::property::PropertyJson;
use followspec_common::json::Object;
use followspec_common::render::{Palette, Report};
use followspec_common::text::{Number, count, excerpt, listed, printable, reading_name, table};
use followspec_common::toml::Complaint;
use followspec_common::verdict::{Check, Policy, Verdict};
use followspec_scenario::Scenario;
use followspec_sim::Findings;
use followspec_spec::Reading;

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
struct RunJson<'a> {
    frames: u32,
    fps: Number,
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
    /// The frame on which a count went wrong.
    since: Option<u32>,
    found: &'a [String],
}

impl RunReport<'_> {
    fn run_json(&self) -> RunJson<'_> {
        let RunReport { scenario, findings, .. } = self;
        let mut failures = Vec::new();
        for failure in &findings.failures {
            failures.push(FailureJson {
                line: failure.line,
                that: &failure.that,
                frame: failure.frame,
                since: failure.onset.map(|onset| onset.frame),
                found: &failure.found,
            });
        }
        let accounts = || findings.ledger.accounts.iter();
        let broken = accounts().filter(|account| account.broken > 0);
        let unjudged = findings.unjudged.iter().flatten().count();
        RunJson {
            frames: findings.frames,
            fps: Number(scenario.fps.per_second() as f32),
            judged: scenario.expectations.len() - unjudged,
            unjudged,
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

    /// One for each expectation, one for the laws, and one for each property.
    pub fn checks(&self) -> Vec<Check> {
        let mut checks = expectation_checks(self.scenario, &self.findings);
        checks.push(laws::check(&self.findings.ledger));
        checks.extend(self.findings.properties.checks());
        checks
    }

    /// What keeps the checks from being the whole story.
    pub(super) fn notes(&self) -> Vec<String> {
        let Findings { without_effects, remarks, .. } = &self.findings;
        let mut notes = Vec::new();
        if *without_effects > 0 {
            let answers = count(*without_effects, "answer");
            notes.push(format!("not compared: effects (left out of {answers})"));
        }
        if !remarks.is_empty() {
            notes.push(count(remarks.len() as u64, "remark"));
        }
        notes
    }

    /// What the file asks for that the run could not do.
    pub fn complaints(&self) -> Vec<Complaint> {
        self.findings.ignored.iter().map(|act| act.warning("")).collect()
    }
}

/// The part of a verdict on the laws that were allowed to break, if any were.
pub(super) fn allowance(laws: Laws, excused: u64) -> Option<String> {
    let note =
        format!("not held to {}, which excused {}", listed(laws.iter()), count(excused, "call"));
    (!laws.is_empty()).then_some(note)
}

impl Report for RunReport<'_> {
    fn verdict(&self) -> Verdict {
        let Findings { failures, ledger, properties, .. } = &self.findings;
        let mut counts = vec![
            count(self.scenario.expectations.len() as u64, "expectation"),
            format!("{} failed", failures.len()),
            count(ledger.violations, "violation") + " of a law",
        ];
        counts.extend(properties.counts());
        let mut verdict = Verdict::new(counts, self.checks());
        if self.scenario.expectations.is_empty() && !ledger.has_judged() {
            verdict
                .checks
                .push(Check::unjudged("the run", "it has no expectation, and no law applied"));
        }
        verdict.notes.extend(allowance(ledger.allowed_laws, ledger.excused));
        verdict.notes.extend(self.notes());
        verdict
    }

    fn reading(&self) -> Option<Reading> {
        Some(self.scenario.reading)
    }

    fn details(&self, palette: Palette) -> String {
        let mut text = self.heading(palette);
        text += &self.scores();
        text += &laws::applications(&self.findings.ledger);
        text + &self.troubles(palette)
    }

    fn data(&self, _: Policy) -> impl Serialize {
        self.run_json()
    }
}
