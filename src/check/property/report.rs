//! The properties' section of a command's report: its text, its counterexample records, and its
//! part of the verdict.

use followspec_calls::OutputSet;
use followspec_calls::explain::explain_call;
use followspec_calls::record::Writer;
use followspec_common::render::Palette;
use followspec_common::text::{
    excerpt, format_table, group_digits, pluralize, sanitize, string_row,
};
use followspec_common::verdict::Check;
use serde::{Serialize, Serializer};

use super::{
    CallExpression, CallLocation, CallVariable, Counterexample, PropertyTallies, PropertyTally,
};
use crate::tally::count_row;

impl PropertyTallies {
    /// A table of the counts, and then each counterexample. Empty if there are no properties.
    pub fn to_text(&self, palette: Palette) -> String {
        if self.is_empty() {
            return String::new();
        }
        let mut rows = vec![string_row(["property", "applied", "broken"])];
        let mut details = String::new();
        for tally in &self.tallies {
            let name = excerpt(&tally.property.name);
            rows.push(count_row(&name, &[tally.calls.applied, tally.calls.broken]));
            if let Some(failure) = &tally.calls.counterexample {
                details += &palette.heading(format!("Broken{}: {name}", failure.location_suffix()));
                details += &format!("\n{}\n", failure.explanation(&tally.property.expression));
            } else if let Some(reason) = tally.unjudged_reason() {
                let title = if tally.unknown > 0 { "Not judged" } else { "Never applied" };
                details += &palette.heading(format!("{title}: {name}"));
                details += &format!("\nIt is not known to hold, since {reason}.\n\n");
            }
        }
        format_table(&rows) + "\n" + &details
    }

    /// The counts for a report's last line: "2 properties", "1 broken".
    pub fn summary_counts(&self) -> Vec<String> {
        let mut counts: Vec<String> = match self.tallies.len() as u64 {
            0 => return Vec::new(),
            1 => vec!["1 property".to_owned()],
            many => vec![format!("{} properties", group_digits(many))],
        };
        counts.push(format!("{} broken", group_digits(self.broken_count())));
        let vacuous = self.tallies.iter().filter(|tally| tally.is_vacuous()).count() as u64;
        if vacuous > 0 {
            counts.push(format!("{} never applied", group_digits(vacuous)));
        }
        counts
    }

    /// A check of the verdict for each property.
    pub fn checks(&self) -> impl Iterator<Item = Check> {
        self.tallies.iter().map(PropertyTally::check)
    }

    /// The counterexamples as JSON Lines, which `check` and `explain` can read.
    pub fn counterexample_records(&self) -> String {
        let calls = self.tallies.iter().filter_map(|tally| tally.calls.counterexample.as_ref());
        calls.map(|call| call.to_record() + "\n").collect()
    }
}

impl PropertyTally {
    fn check(&self) -> Check {
        let subject = format!("the property `{}`", excerpt(&self.property.name));
        let Some(first) = &self.calls.counterexample else {
            return Check::from_reasons(subject, None, self.unjudged_reason());
        };
        let calls = pluralize(self.calls.broken, "call");
        let prefix = if first.location.is_some() { ", first" } else { "" };
        let reason = format!("it is broken in {calls}{prefix}{}", first.location_suffix());
        let check = Check::failed(subject, reason);
        match first.location {
            Some(CallLocation::Follower { who, .. }) => {
                check.at(first.case.world.frame as u32, Some(who))
            }
            _ => check,
        }
    }
}

impl Counterexample {
    /// The record lists the rules if they differ from the model's, so that `check` reproduces the
    /// failure.
    fn writer(&self) -> Writer<'static> {
        Writer { include_rules: self.outcome.rules != self.case.model().rules, ..Writer::default() }
    }

    fn to_record(&self) -> String {
        self.writer().format_record(&self.case, &self.outcome)
    }

    /// " at line 12", or nothing for a generated call.
    fn location_suffix(&self) -> String {
        match &self.location {
            None => String::new(),
            Some(CallLocation::Line(line)) => format!(" at line {line}"),
            Some(CallLocation::Follower { name, .. }) => {
                format!(" at frame {}, by {}", self.case.world.frame, excerpt(name))
            }
        }
    }

    /// The record, the values of the expression's variables, and the model's reasoning.
    pub(crate) fn explanation(&self, expression: &CallExpression) -> String {
        let Counterexample { case, outcome, .. } = self;
        let read = |variable: CallVariable| variable.read(case, outcome);
        let mut text = self.to_record() + "\n\n";
        for value in expression.describe_values(&read) {
            text += &format!("  {}\n", sanitize(&value));
        }
        if !OutputSet::diff_outcomes(&case.model(), outcome).is_empty() {
            text += "\nThat answer is not exactly the model's, which follows.\n";
        }
        text + "\n" + &explain_call(case)
    }
}

/// A counterexample serializes as a record.
impl Serialize for Counterexample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.writer().to_json(&self.case, Some(&self.outcome)).serialize(serializer)
    }
}
