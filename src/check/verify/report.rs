//! What `verify` says.

use std::time::Duration;

use serde::Serialize;

use super::agreement::VerifyStats;
use super::canary::Canary;
use super::neighbours::PathCoverage;
use crate::property::PropertyJson;
use crate::search::PropertyRun;
use followspec_calls::ReadingOverride;
use followspec_common::json::OrderedMap;
use followspec_common::parallel::Shard;
use followspec_common::render::{Palette, Report, shell_quote_path, string_row};
use followspec_common::saved::SavedFailure;
use followspec_common::text::{format_table, group_digits, join_with_and, pluralize, reading_name};
use followspec_common::verdict::{Check, Policy, Verdict};
use followspec_spec::Reading;

#[derive(Default)]
pub struct VerifyReport {
    pub seed: u64,
    pub choice: ReadingOverride,
    /// Its finding is shrunk.
    pub stats: VerifyStats,
    /// What an exhaustive run covered.
    pub coverage: Option<PathCoverage>,
    /// The run was large enough that every rule and law must have been exercised.
    pub must_exercise_all: bool,
    pub shard: Option<Shard>,
    /// The bug that was planted. A run with one never holds.
    pub canary: Option<Canary>,
    /// The user's properties, if there are any.
    pub properties: Option<PropertyRun>,
    /// The file that holds the finding, and the properties' counterexamples.
    pub saved: Option<SavedFailure>,
    pub elapsed: Duration,
    pub threads: usize,
}

#[derive(Serialize)]
struct VerifyJson<'a> {
    cases: u64,
    disagreements: u64,
    violations: u64,
    rules: OrderedMap<&'static str, u64>,
    laws: OrderedMap<&'static str, u64>,
    seed: u64,
    #[serde(flatten)]
    coverage: Option<PathCoverage>,
    unexercised: Vec<&'static str>,
    failure: Option<&'a SavedFailure>,
    properties: Vec<PropertyJson>,
}

impl Report for VerifyReport {
    fn verdict(&self) -> Verdict {
        let VerifyStats { cases, disagreements, violations, .. } = self.stats;
        let counts = vec![
            pluralize(cases, "case"),
            pluralize(disagreements, "disagreement"),
            pluralize(violations, "violation"),
        ];
        let failure = self.stats.failure.as_ref().map(|_| counts[1..].join(" and "));
        let unjudged = (cases == 0).then(|| "nothing was checked".to_owned());
        let checks = vec![Check::from_reasons("the engine and the laws", failure, unjudged)];
        let mut verdict = Verdict::new(counts, checks);

        verdict.notes.extend(self.shard.map(|shard| format!("shard {shard} only")));
        let unexercised = self.stats.unexercised();
        if cases > 0 && !unexercised.is_empty() {
            verdict
                .notes
                .push(format!("{} of the rules and laws never exercised", unexercised.len()));
            if self.must_exercise_all {
                verdict
                    .checks
                    .push(Check::unjudged(join_with_and(unexercised), "no case reached that far"));
            }
        }
        if self.canary.is_some() {
            let result = if self.stats.failure.is_some() { "caught" } else { "MISSED" };
            let note = format!("the planted bug was {result}");
            verdict.checks.push(Check::failed("the canary", &note));
            verdict.notes.push(note);
        }
        if let Some(sample) = &self.properties {
            verdict.counts.extend(sample.tally.summary_counts());
            verdict.checks.extend(sample.tally.checks());
        }
        verdict
    }

    /// That of the properties, if there are any, since the rest ranges over readings unless told.
    fn reading(&self) -> Option<Reading> {
        let of_properties = self.properties.as_ref().map(|sample| sample.search.reading);
        of_properties.or(self.choice.base.map(|reading| self.choice.apply(reading)))
    }

    fn details(&self, palette: Palette) -> String {
        let mut text = palette.heading(format!(
            "The model against the engine (seed {}; reading: {})",
            self.seed,
            self.readings()
        ));
        text += "\n\n";
        text += &hits(["rule", "fired"], self.stats.by_rule());
        text += &hits(["law", "applied"], self.stats.by_law());
        text += &self.effort();
        text += &self.failure(palette);
        let unexercised = self.stats.unexercised();
        if self.stats.cases > 0 && !unexercised.is_empty() {
            text += &format!("Never exercised: {}.\n", join_with_and(unexercised));
        }
        if let Some(sample) = &self.properties {
            text += &sample.text(palette);
            if let Some(file) = self.saved_file().filter(|_| sample.tally.broken_count() > 0) {
                text += &format!("Each counterexample is saved as a line of {file}.\n");
            }
        }
        text + &self.saved.as_ref().map(SavedFailure::unsaved_text).unwrap_or_default()
    }

    fn json_data(&self, _: Policy) -> impl Serialize {
        VerifyJson {
            cases: self.stats.cases,
            disagreements: self.stats.disagreements,
            violations: self.stats.violations,
            rules: self.stats.by_rule().collect(),
            laws: self.stats.by_law().collect(),
            seed: self.seed,
            coverage: self.coverage,
            unexercised: self.stats.unexercised(),
            failure: self.saved.as_ref(),
            properties: self.properties.iter().flat_map(|sample| sample.tally.to_json()).collect(),
        }
    }
}

impl VerifyReport {
    /// A report of these results, with every setting at its default.
    pub fn new(stats: VerifyStats) -> VerifyReport {
        VerifyReport { stats, ..VerifyReport::default() }
    }

    fn readings(&self) -> String {
        if let Some(reading) = self.choice.base {
            return reading_name(self.choice.apply(reading));
        }
        let mut text = "all kinds".to_owned();
        for erratum in self.choice.with.errata() {
            text += &format!(", with {erratum}");
        }
        for erratum in self.choice.without.errata() {
            text += &format!(", without {erratum}");
        }
        text
    }

    /// As a word of a command.
    fn saved_file(&self) -> Option<String> {
        self.saved.as_ref()?.file().map(shell_quote_path)
    }

    fn effort(&self) -> String {
        let mut text = String::new();
        if let Some(coverage) = self.coverage {
            text += &format!(
                "{}, with {} on them; {} of those were met from below, exactly, and from above.\n",
                pluralize(coverage.paths, "path"),
                pluralize(coverage.thresholds, "threshold"),
                group_digits(coverage.thresholds_from_all_sides),
            );
        }
        let seconds = self.elapsed.as_secs_f64();
        let rate = pluralize((self.stats.cases as f64 / seconds) as u64, "case");
        let threads = pluralize(self.threads as u64, "thread");
        text + &format!("{seconds:.1} s on {threads}: {rate} a second.\n")
    }

    fn failure(&self, palette: Palette) -> String {
        let Some(finding) = &self.stats.failure else { return String::new() };
        let heading = palette.heading("The first failure, shrunk");
        let mut text = format!("{heading}\n{}\n", finding.explanation());
        if let Some(file) = self.saved_file().filter(|_| self.canary.is_none()) {
            text += "It is saved with the model's answer. To replay it on the engine:\n";
            text += &format!("  followspec check {} --tolerance 0 --engine fast\n\n", file);
        }
        text
    }
}

fn hits(header: [&str; 2], counts: impl Iterator<Item = (&'static str, u64)>) -> String {
    let mut rows = vec![string_row(header)];
    for (id, hits) in counts {
        rows.push(string_row([id, &group_digits(hits)]));
    }
    format_table(&rows) + "\n"
}
