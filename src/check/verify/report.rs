//! The report of `verify`.

use std::time::Duration;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::differential::VerifyStats;
use super::failure::Canary;
use super::paths::PathCoverage;
use crate::laws::unexercised;
use crate::search::PropertyRun;
use crate::tally::count_row;
use followspec_calls::ReadingOverride;
use followspec_common::document::Document;
use followspec_common::json::OrderedMap;
use followspec_common::render::{Palette, Report};
use followspec_common::saved_failure::SavedFailure;
use followspec_common::shell::shell_quote_path;
use followspec_common::text::{
    group_digits, join_with_and, pluralize, reading_name, string_row, wrap_text,
};
use followspec_common::verdict::{Check, Policy, Verdict};
use followspec_common::workers::Shard;
use followspec_spec::{Reading, Rule};

#[derive(Default)]
pub struct VerifyReport {
    /// Its failure, if any, has been shrunk.
    pub stats: VerifyStats,
    pub seed: u64,
    /// What an exhaustive run covered.
    pub coverage: Option<PathCoverage>,
    /// The ids of the rules that never fired, and of the laws that never applied.
    pub unexercised: Vec<&'static str>,
    /// The file that holds the failure, and the properties' counterexamples.
    pub saved: Option<SavedFailure>,
    /// The user's properties, if there are any.
    pub properties: Option<PropertyRun>,
    pub choice: ReadingOverride,
    /// The run was large enough that every rule and law must have been exercised.
    pub must_exercise_all: bool,
    pub shard: Option<Shard>,
    /// The injected bug. A run with one always fails.
    pub canary: Option<Canary>,
    pub elapsed: Duration,
    pub threads: usize,
    /// The text has a count for each rule and law.
    pub is_verbose: bool,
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
        let unexercised = &self.unexercised;
        if cases > 0 && !unexercised.is_empty() {
            let note = format!("{} of the rules and laws never exercised", unexercised.len());
            verdict.notes.push(note);
            if self.must_exercise_all {
                let check = Check::unjudged(join_with_and(unexercised), "no case reached that far");
                verdict.checks.push(check);
            }
        }
        if self.canary.is_some() {
            let result = if self.stats.failure.is_some() { "caught" } else { "MISSED" };
            let note = format!("the planted bug was {result}");
            verdict.checks.push(Check::failed("the canary", &note));
            verdict.notes.push(note);
        }
        if let Some(run) = &self.properties {
            verdict.counts.extend(run.tally.summary_counts());
            verdict.checks.extend(run.tally.checks(&[]));
        }
        verdict
    }

    /// The properties' reading, if there are any. The other cases vary theirs, unless one is named.
    fn reading(&self) -> Option<Reading> {
        let of_properties = self.properties.as_ref().map(|run| run.search.reading);
        of_properties.or(self.choice.base.map(|reading| self.choice.apply(reading)))
    }

    fn details(&self, palette: Palette) -> String {
        let mut document = Document::default();
        let settings = format!("seed {}; reading: {}", self.seed, self.describe_readings());
        document.heading(format!("The three invariants ({settings})"));
        document.append(self.stats.laws.invariants_in_full("case")).blank();
        document.heading("The model against the engine").append(self.agreement()).blank();
        if self.is_verbose {
            document.table(count_rows(["rule", "fired"], self.fired_by_id())).blank();
            document.table(count_rows(["law", "applied"], self.stats.laws.applied_by_id())).blank();
        }
        let mut text = document.to_text(palette);
        text += &self.failure_section(palette);
        if self.stats.cases > 0 && !self.unexercised.is_empty() {
            text += &wrap_text(
                &format!("Never exercised: {}.", join_with_and(&self.unexercised)),
                "",
                "  ",
            );
        }
        if let Some(run) = &self.properties {
            text += &run.to_text(palette);
            if let Some(file) = self.saved_file().filter(|_| run.tally.broken_count() > 0) {
                text += &format!("Each counterexample is saved in {file}.\n");
            }
        }
        text + &self.saved.as_ref().map(SavedFailure::unsaved_text).unwrap_or_default()
    }

    fn json_data(&self, _: Policy) -> impl Serialize {
        self
    }
}

impl Serialize for VerifyReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("cases", &self.stats.cases)?;
        map.serialize_entry("histories", &self.stats.histories)?;
        map.serialize_entry("disagreements", &self.stats.disagreements)?;
        map.serialize_entry("violations", &self.stats.violations)?;
        map.serialize_entry("rules", &self.fired_by_id())?;
        map.serialize_entry("laws", &self.stats.laws.applied_by_id())?;
        map.serialize_entry("seed", &self.seed)?;
        if let Some(coverage) = &self.coverage {
            map.serialize_entry("paths", &coverage.paths)?;
            map.serialize_entry("thresholds", &coverage.thresholds)?;
            map.serialize_entry("thresholds_from_all_sides", &coverage.thresholds_from_all_sides)?;
        }
        map.serialize_entry("unexercised", &self.unexercised)?;
        map.serialize_entry("failure", &self.saved)?;
        let properties = self.properties.as_ref().map_or(&[][..], |run| &run.tally.tallies);
        map.serialize_entry("properties", properties)?;
        map.end()
    }
}

impl VerifyReport {
    /// A report of these results, with every setting at its default.
    pub fn new(stats: VerifyStats) -> VerifyReport {
        let unexercised = unexercised(&stats.rules, &stats.laws);
        VerifyReport { unexercised, stats, ..VerifyReport::default() }
    }

    fn fired_by_id(&self) -> OrderedMap<&'static str, u64> {
        Rule::ALL.iter().map(|&rule| (rule.id(), self.stats.rules.get(rule))).collect()
    }

    fn describe_readings(&self) -> String {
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

    /// The name of the saved file, quoted for a shell.
    fn saved_file(&self) -> Option<String> {
        self.saved.as_ref()?.file().map(shell_quote_path)
    }

    fn agreement(&self) -> Document {
        let VerifyStats { cases, disagreements, histories, ref rules, .. } = self.stats;
        let mut document = Document::default();
        document.line(match disagreements {
            _ if cases == 0 => "No case was checked.".to_owned(),
            0 => format!("They agree, bit for bit, in {}.", pluralize(cases, "case")),
            _ => format!(
                "They DISAGREE in {} of {}.",
                group_digits(disagreements),
                pluralize(cases, "case")
            ),
        });
        let hint = if self.is_verbose { "" } else { " --verbose counts each rule and law." };
        document.line(format!(
            "The cases fired {} of the {} rules.{hint}",
            rules.fired().count(),
            Rule::ALL.len()
        ));
        if let Some(coverage) = self.coverage {
            document.line(format!(
                "{}, with {} on them; {} of those were met from below, exactly, and from above.",
                pluralize(coverage.paths, "path"),
                pluralize(coverage.thresholds, "threshold"),
                group_digits(coverage.thresholds_from_all_sides),
            ));
        }
        if histories > 0 {
            document.line(format!(
                "Some of the cases were the calls of {}.",
                pluralize(histories, "history")
            ));
        }
        let seconds = self.elapsed.as_secs_f64();
        let rate = pluralize((cases as f64 / seconds) as u64, "case");
        let threads = pluralize(self.threads as u64, "thread");
        document.line(format!("{seconds:.1} s on {threads}: {rate} a second."));
        document
    }

    fn failure_section(&self, palette: Palette) -> String {
        let Some(failure) = &self.stats.failure else { return String::new() };
        let heading = palette.heading("The first failure, shrunk");
        let mut text = format!("{heading}\n{}\n", failure.explanation());
        if let Some(file) = self.saved_file().filter(|_| self.canary.is_none()) {
            text += "It is saved with the model's answer. To replay it on the engine:\n";
            text += &format!("  followspec check {file} --tolerance 0 --engine fast\n\n");
        }
        text
    }
}

fn count_rows(header: [&str; 2], counts: OrderedMap<&str, u64>) -> Vec<Vec<String>> {
    let mut rows = vec![string_row(header)];
    rows.extend(counts.0.into_iter().map(|(id, count)| count_row(id, &[count])));
    rows
}
