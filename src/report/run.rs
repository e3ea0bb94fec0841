//! The result of `run`.

use serde::Serialize;

use super::laws;
use super::remark::{self, ToldRemark};
use super::score::{self, ScoreJson};
use super::trouble::{Lookup, expectation_checks, troubles};
use followspec_check::conformance::LawSet;
use followspec_check::property::PropertyJson;
use followspec_common::json::OrderedMap;
use followspec_common::render::{Palette, Report};
use followspec_common::text::{
    ShortFloat, excerpt, format_table, join_with_and, pluralize, reading_name, sanitize,
};
use followspec_common::toml::Diagnostic;
use followspec_common::verdict::{Check, Policy, Verdict};
use followspec_scenario::Scenario;
use followspec_sim::RunResult;
use followspec_spec::Reading;

pub struct RunReport<'a> {
    pub title: String,
    /// What tells this run from others of the same scenario.
    pub label: String,
    pub scenario: &'a Scenario,
    /// The command of the port that made the calls, if one did.
    pub port: Option<String>,
    pub findings: RunResult,
    pub(super) lookup: Lookup,
}

#[derive(Serialize)]
struct RunJson<'a> {
    frames: u32,
    fps: ShortFloat,
    judged: usize,
    unjudged: usize,
    failed: usize,
    failures: Vec<FailureJson<'a>>,
    violations: u64,
    allowed: u64,
    /// How often each law applied, and how often those that broke did.
    laws: OrderedMap<&'static str, u64>,
    by_law: OrderedMap<&'static str, u64>,
    uncompared: &'static [&'static str],
    remarks: Vec<ToldRemark<'a>>,
    properties: Vec<PropertyJson>,
    followers: OrderedMap<&'a String, ScoreJson>,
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
                that: &failure.condition,
                frame: failure.frame,
                since: failure.onset.map(|onset| onset.frame),
                found: &failure.values,
            });
        }
        let accounts = || findings.laws.counts.iter();
        let broken = accounts().filter(|account| account.broken > 0);
        let unjudged = findings.unjudged.iter().flatten().count();
        RunJson {
            frames: findings.frames,
            fps: ShortFloat(scenario.fps.per_second() as f32),
            judged: scenario.expectations.len() - unjudged,
            unjudged,
            failed: failures.len(),
            failures,
            violations: findings.laws.violations,
            allowed: findings.laws.excused,
            laws: accounts().map(|account| (account.law.id(), account.applied)).collect(),
            by_law: broken.map(|account| (account.law.id(), account.broken)).collect(),
            uncompared: if findings.without_effects > 0 { &["effects"] } else { &[] },
            remarks: findings.remarks.iter().map(|remark| remark::tell(remark, scenario)).collect(),
            properties: findings.properties.to_json(),
            followers: score::by_name(scenario, &findings.stats),
        }
    }

    fn heading(&self, palette: Palette) -> String {
        let title = palette.heading(sanitize(&self.title));
        let frames = pluralize(self.findings.frames.into(), "frame");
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
        for (name, score) in self.scenario.names.followers.iter().zip(&self.findings.stats) {
            let mut row = vec![excerpt(name)];
            row.extend(score::table_cells(score));
            rows.push(row);
        }
        format_table(&rows) + "\n"
    }

    /// What a player would notice, what failed, and how the properties fared.
    pub fn problems_text(&self, palette: Palette) -> String {
        troubles(self.scenario, &self.findings, &self.lookup)
            + &self.findings.properties.to_text(palette)
    }

    /// One for each expectation, one for the laws, and one for each property.
    pub fn checks(&self) -> Vec<Check> {
        let mut checks = expectation_checks(self.scenario, &self.findings);
        checks.push(laws::check(&self.findings.laws));
        checks.extend(self.findings.properties.checks());
        checks
    }

    /// What keeps the checks from being the whole story.
    pub(super) fn notes(&self) -> Vec<String> {
        let RunResult { without_effects, remarks, .. } = &self.findings;
        let mut notes = Vec::new();
        if *without_effects > 0 {
            let answers = pluralize(*without_effects, "answer");
            notes.push(format!("not compared: effects (left out of {answers})"));
        }
        if !remarks.is_empty() {
            notes.push(pluralize(remarks.len() as u64, "remark"));
        }
        notes
    }

    /// What the file asks for that the run could not do.
    pub fn ignored_act_warnings(&self) -> Vec<Diagnostic> {
        self.findings.ignored_acts.iter().map(|act| act.warning("")).collect()
    }
}

/// The part of a verdict on the laws that were allowed to break, if any were.
pub(super) fn allowance(laws: LawSet, excused: u64) -> Option<String> {
    let note = format!(
        "not held to {}, which excused {}",
        join_with_and(laws.iter()),
        pluralize(excused, "call")
    );
    (!laws.is_empty()).then_some(note)
}

impl Report for RunReport<'_> {
    fn verdict(&self) -> Verdict {
        let RunResult { failures, laws: ledger, properties, .. } = &self.findings;
        let mut counts = vec![
            pluralize(self.scenario.expectations.len() as u64, "expectation"),
            format!("{} failed", failures.len()),
            pluralize(ledger.violations, "violation") + " of a law",
        ];
        counts.extend(properties.summary_counts());
        let mut verdict = Verdict::new(counts, self.checks());
        if self.scenario.expectations.is_empty() && !ledger.any_applied() {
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
        text += &laws::applications(&self.findings.laws);
        text + &self.problems_text(palette)
    }

    fn json_data(&self, _: Policy) -> impl Serialize {
        self.run_json()
    }
}
