//! The properties' section of a command's report: its text, its counterexample records, and its
//! part of the verdict.

use followspec_common::render::Palette;
use followspec_common::text::{excerpt, format_table, group_digits, pluralize, string_row};
use followspec_common::verdict::Check;

use super::{CallLocation, Counterexample, PropertyTallies, PropertyTally};
use crate::tally::count_row;

impl PropertyTallies {
    /// A table of the counts, and then each counterexample. Empty if there are no properties.
    /// `followers` has the names of a simulation's followers.
    pub fn to_text(&self, followers: &[String], palette: Palette) -> String {
        if self.is_empty() {
            return String::new();
        }
        let mut rows = vec![string_row(["property", "applied", "broken"])];
        let mut details = String::new();
        for tally in &self.tallies {
            let name = excerpt(&tally.property.name);
            rows.push(count_row(&name, &[tally.calls.applied, tally.calls.broken]));
            if let Some(failure) = &tally.calls.counterexample {
                details += &palette
                    .heading(format!("Broken{}: {name}", location_suffix(failure, followers)));
                details += &format!("\n{}\n", failure.explanation());
            } else if let Some(reason) = tally.unjudged_reason() {
                let title = if tally.is_undecided() { "Not judged" } else { "Never applied" };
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

    /// A check of the verdict for each property, but for one that is left to other calls to judge.
    pub fn checks(&self, followers: &[String]) -> impl Iterator<Item = Check> {
        self.tallies.iter().filter(|tally| !tally.is_deferred()).map(|tally| tally.check(followers))
    }

    /// The counterexamples as JSON Lines, which `check` and `explain` can read.
    pub fn counterexample_records(&self) -> String {
        let calls = self.tallies.iter().filter_map(|tally| tally.calls.counterexample.as_ref());
        calls.zip(1..).map(|(call, number)| call.records(number)).collect()
    }
}

impl PropertyTally {
    pub fn check(&self, followers: &[String]) -> Check {
        let subject = format!("the property `{}`", excerpt(&self.property.name));
        let Some(first) = &self.calls.counterexample else {
            return Check::from_reasons(subject, None, self.unjudged_reason());
        };
        let calls = pluralize(self.calls.broken, "call");
        let prefix = if first.location.is_some() { ", first" } else { "" };
        let reason =
            format!("it is broken in {calls}{prefix}{}", location_suffix(first, followers));
        let check = Check::failed(subject, reason);
        match first.location {
            Some(CallLocation::Follower { who, frame }) => check.at(frame, Some(who)),
            _ => check,
        }
    }
}

/// " at line 12", or nothing for a generated call.
fn location_suffix(counterexample: &Counterexample, followers: &[String]) -> String {
    match counterexample.location {
        None => String::new(),
        Some(CallLocation::Line(line)) => format!(" at line {line}"),
        Some(CallLocation::Follower { who, frame }) => {
            format!(" at frame {frame}, by {}", excerpt(&followers[who]))
        }
    }
}
