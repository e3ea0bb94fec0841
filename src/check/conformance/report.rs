//! The parts of a report that `check` and `conform` share: the verdict, the warnings, the JSON keys
//! and the sections of the text. Each command's own report chooses the sections and their order.

use std::cmp::Reverse;

use followspec_calls::DEFAULT_TOLERANCE;
use followspec_calls::explain::{Explanation, OutcomeDiff};
use followspec_common::document::{Document, Frontend};
use followspec_common::json::{OrderedMap, errata_ids};
use followspec_common::render::Palette;
use followspec_common::text::{
    excerpt, group_digits, join_with_and, pluralize, reading_flags, reading_name, string_row,
};
use followspec_common::verdict::{Check, Verdict};
use followspec_spec::{Erratum, Law, Reading, Rule};
use itertools::Itertools;
use serde::ser::SerializeMap;

use super::reading_fit::ErratumSide;
use super::tally::{ConformanceTally, WrongAnswer};
use crate::laws::{LawTally, unexercised};
use crate::tally::count_row;

const LOW_PRECISION_WARNING: &str = "the vectors have one decimal, as Unity prints them by default, \
    which is too coarse to check: write each component with ToString(\"R\")";

/// A larger tolerance gets a warning, since it accepts more than rounding could explain.
const LOOSE_TOLERANCE: f64 = 0.01;

/// How many rules, and how many fields, a terminal lists mismatches for. The JSON has them all.
const MAX_ROWS: usize = 6;

impl ConformanceTally {
    /// `noun` is what the command calls a record. `omissions` lists what the command left untested.
    pub fn verdict(&self, noun: &str, omissions: &[String]) -> Verdict {
        let violations = self.laws.violations;
        let mut counts =
            vec![pluralize(self.records, noun), pluralize(self.mismatches, "mismatch")];
        if violations > 0 {
            counts.push(format!("{} of a law", pluralize(violations, "violation")));
        }
        if self.borderline > 0 {
            counts.push(format!("{} borderline", group_digits(self.borderline)));
        }
        if self.allowed > 0 {
            let share = percentage(self.allowed, self.records);
            counts.push(format!("{} allowed ({share})", group_digits(self.allowed)));
        }
        counts.extend(self.properties.summary_counts());
        counts.extend_from_slice(omissions);

        let mut notes = Vec::new();
        let mut uncompared = join_with_and(self.uncompared());
        if (1..self.records).contains(&self.without_effects) {
            uncompared += &format!(" (left out of {})", pluralize(self.without_effects, noun));
        }
        if !uncompared.is_empty() {
            notes.push(format!("not compared: {uncompared}"));
        }
        if !self.options.allowed_laws.is_empty() {
            notes.push(format!("not held to {}", join_with_and(self.options.allowed_laws.iter())));
        }
        if self.options.tolerance > DEFAULT_TOLERANCE {
            notes.push(format!("tolerance {}", self.options.tolerance));
        }

        let mismatches = (self.mismatches > 0).then(|| pluralize(self.mismatches, "mismatch"));
        let unjudged = (self.judged == 0).then(|| "nothing was left to judge".to_owned());
        let violations = (violations > 0).then(|| pluralize(violations, "violation"));
        let mut checks = vec![
            Check::from_reasons(format!("the {noun}s"), mismatches, unjudged),
            Check::from_reasons("the laws", violations, None),
        ];
        checks.extend(self.properties.checks(&[]));
        Verdict { notes, ..Verdict::new(counts, checks) }
    }

    /// Likely mistakes in the input or the flags.
    pub(super) fn warnings(&self, frontend: Frontend) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.has_low_precision {
            warnings.push(LOW_PRECISION_WARNING.to_owned());
        }
        let tolerance = self.options.tolerance;
        if tolerance > LOOSE_TOLERANCE {
            warnings.push(format!(
                "{} is relative: at {tolerance}, a number near 100 may be wrong by {:.0} and still match",
                frontend.option("tolerance"),
                100.0 * tolerance
            ));
        }
        if 2 * self.exempt > self.records {
            warnings.push(format!(
                "{} leaves little to judge: an allowed rule fired in {} of the calls, and there only \
                 the laws were held",
                frontend.option("allow"),
                percentage(self.exempt, self.records)
            ));
        }
        warnings
    }

    /// Appends the shared keys to a command's JSON object.
    pub(super) fn serialize_entries<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let undecided: Vec<_> = self.fit.undecided().map(Erratum::id).collect();
        let rule_mismatches = |rule: Rule| (rule.id(), self.mismatching_rules.get(rule));
        let by_rule: OrderedMap<_, _> =
            self.mismatching_rules.fired().map(rule_mismatches).collect();
        let by_field: OrderedMap<_, _> =
            self.by_field.iter().map(|(field, count)| (field.name(), count)).collect();

        map.serialize_entry("mismatches", &self.mismatches)?;
        map.serialize_entry("borderline", &self.borderline)?;
        map.serialize_entry("allowed", &self.allowed)?;
        map.serialize_entry("fits", &self.fit.nearest_reading(self.reading).map(errata_ids))?;
        map.serialize_entry("undecided", &undecided)?;
        map.serialize_entry("by_rule", &by_rule)?;
        map.serialize_entry("by_field", &by_field)?;
        map.serialize_entry("violations", &self.laws.violations)?;
        map.serialize_entry("by_law", &self.laws.broken_by_id())?;
        map.serialize_entry("laws", &self.laws.applied_by_id())?;
        map.serialize_entry("judged", &self.judged)?;
        map.serialize_entry("exempt", &self.exempt)?;
        map.serialize_entry("uncompared", &self.uncompared())?;
        map.serialize_entry("without_effects", &self.without_effects)?;
        map.serialize_entry("unexercised", &unexercised(&self.rules, &self.laws))?;
        map.serialize_entry("properties", &self.properties)
    }

    /// The title, whether another reading fits, which laws broke, and the mismatches by rule and by
    /// field. `position_noun` is "line" or "case".
    pub(super) fn overview(
        &self,
        title: &str,
        position_noun: &str,
        frontend: Frontend,
    ) -> Document {
        let reading = if self.readings_vary {
            "each record's own".into()
        } else {
            reading_name(self.reading)
        };
        let mut document = Document::default();
        document.heading(format!("{title} (reading: {reading})")).blank();
        if self.mismatches > 0 {
            document.line(self.fit_advice(frontend).as_deref().unwrap_or("No reading fits."));
        }
        for LawTally { law, calls, .. } in self.laws.broken() {
            let first = self.laws.counterexample(*law).expect("the law is broken");
            let broken = pluralize(calls.broken, "call");
            document
                .line(format!("{law} is broken in {broken}, first at {position_noun} {first}."));
        }
        if self.mismatches > 0 || self.laws.violations > 0 {
            document.blank();
        }
        if self.mismatches > 0 {
            document.append(truncated_table(self.rule_rows(), frontend));
            document.append(truncated_table(self.field_rows(), frontend));
        }
        document
    }

    /// A reading that fits, if the one in use does not. It is the one that is shortest to ask for, so
    /// it has an undecided erratum as its named reading does.
    pub fn fitting_reading(&self) -> Option<Reading> {
        let named = [Reading::DOCUMENTED, Reading::OBSERVED];
        let fitting = named.into_iter().filter_map(|reading| self.fit.nearest_reading(reading));
        fitting.min_by_key(|&reading| reading_flags(reading).len()).filter(|_| self.mismatches > 0)
    }

    fn fit_advice(&self, frontend: Frontend) -> Option<String> {
        let reading = self.fitting_reading()?;
        Some(match frontend {
            Frontend::Terminal => format!("Nothing mismatches with {}", reading_flags(reading)),
            Frontend::Browser => {
                format!("Nothing mismatches under this reading: {}.", reading_name(reading))
            }
        })
    }

    /// Sorted by the fraction of a rule's calls that mismatch, highest first.
    fn rule_rows(&self) -> Vec<Vec<String>> {
        let (mismatches, calls) = (&self.mismatching_rules, &self.rules);
        let rate = |rule: Rule| mismatches.get(rule) as f64 / calls.get(rule) as f64;
        let rules = mismatches.fired().sorted_by(|&a, &b| rate(b).total_cmp(&rate(a)));
        let rows = rules.map(|rule| count_row(rule.id(), &[mismatches.get(rule), calls.get(rule)]));
        [string_row(["rule", "mismatches", "of calls"])].into_iter().chain(rows).collect()
    }

    fn field_rows(&self) -> Vec<Vec<String>> {
        let fields = self.by_field.iter().sorted_by_key(|&(_, mismatches)| Reverse(mismatches));
        let rows = fields.map(|(field, &mismatches)| count_row(field.name(), &[mismatches]));
        [string_row(["field", "mismatches"])].into_iter().chain(rows).collect()
    }

    /// How often each law applied, and how many rules and laws the calls exercised.
    pub(super) fn coverage(&self) -> Document {
        let (rules, laws) = (Rule::ALL.len(), Law::ALL.len());
        let mut document = Document::default();
        document.table(self.laws.rows()).blank().line(format!(
            "The calls reached {} of the {rules} rules, and {} of the {laws} laws.",
            self.rules.fired().count(),
            self.laws.applied().count(),
        ));
        document
    }

    /// Which side of each erratum the records take.
    pub(super) fn errata(&self, frontend: Frontend) -> Document {
        let (mut document, unexplained) = (Document::default(), self.fit.unexplained);
        if unexplained > 0 && self.readings_vary {
            return document;
        }
        let mut rows = vec![string_row(["erratum", "verdict"])];
        for &erratum in Erratum::ALL {
            let verdict = match self.fit.side(erratum) {
                ErratumSide::Observed => "observed",
                ErratumSide::Documented => "documented",
                ErratumSide::Both => "not decided: calls take both sides",
                ErratumSide::Either => "not decided",
            };
            rows.push(string_row([erratum.id(), verdict]));
        }
        document.table(rows).blank();
        if let Some(advice) = self.fit_advice(frontend) {
            document.line(advice);
        } else if unexplained > 0 {
            let calls = pluralize(unexplained, "call");
            document.line(format!("The verdicts leave out {calls} that contradict them."));
        }
        document
    }

    /// The user's properties, after a blank line.
    pub(super) fn properties_text(&self, palette: Palette) -> String {
        if self.properties.is_empty() {
            return String::new();
        }
        format!("\n{}", self.properties.to_text(&[], palette))
    }
}

impl WrongAnswer {
    /// Its line in the log, its call, and the follower's name if the record has one.
    pub fn heading(&self) -> String {
        let mut heading = format!("Line {}: {}", self.position, self.record.case.call);
        if let Some(name) = &self.record.name {
            heading += &format!(", {}", excerpt(name));
        }
        heading
    }

    /// A table of the outputs that differ, and the laws that the answer breaks.
    pub(super) fn diff(&self) -> Document {
        let found = self.record.answer();
        let table = OutcomeDiff::new(&self.expected, &found, self.outputs, ["expected", "found"]);
        let mut document = table.document();
        if !self.broken_laws.is_empty() {
            let since = self
                .law_applied_since
                .map(|line| format!(", whose premise has held since line {line}"));
            let laws = join_with_and(self.broken_laws.iter());
            document.line(format!("  The answer breaks {laws}{}.", since.unwrap_or_default()));
        }
        document
    }

    /// What is wrong with it, and why the model answers as it does.
    pub fn explanation(&self, frontend: Frontend) -> Document {
        let mut document = self.diff();
        document.blank().append(Explanation::new(&self.record.case).document(frontend));
        document
    }
}

/// The first row is the header.
fn truncated_table(mut rows: Vec<Vec<String>>, frontend: Frontend) -> Document {
    let hidden =
        if frontend == Frontend::Terminal { rows.len().saturating_sub(1 + MAX_ROWS) } else { 0 };
    rows.truncate(rows.len() - hidden);
    let mut document = Document::default();
    document.table(rows);
    if hidden > 0 {
        document.line(format!("  and {hidden} more, which --json lists"));
    }
    document.blank();
    document
}

fn percentage(part: u64, whole: u64) -> String {
    match 100 * part / whole {
        0 => "under 1%".to_owned(),
        percent => format!("{percent}%"),
    }
}
