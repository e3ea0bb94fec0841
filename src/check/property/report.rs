//! The part of a command's report that tells of properties.

use serde::Serialize;

use super::aspect::CallVariable;
use super::ledger::{CallLocation, Counterexample, PropertyTallies, PropertyTally};
use followspec_calls::OutputSet;
use followspec_calls::explain::explain_call;
use followspec_calls::record::{RecordJson, Writer};
use followspec_common::render::{Palette, string_row};
use followspec_common::text::{excerpt, format_table, group_digits, pluralize, sanitize};
use followspec_common::verdict::Check;

#[derive(Serialize)]
pub struct PropertyJson {
    name: String,
    applied: u64,
    broken: u64,
    counterexample: Option<RecordJson<'static>>,
}

impl PropertyTallies {
    /// The value of the key `properties`.
    pub fn to_json(&self) -> Vec<PropertyJson> {
        let record = |call: &Counterexample| call.writer().to_json(&call.case, Some(&call.outcome));
        let entry = |tally: &PropertyTally| PropertyJson {
            name: tally.property.name.clone(),
            applied: tally.applied,
            broken: tally.broken,
            counterexample: tally.counterexample.as_ref().map(record),
        };
        self.tallies.iter().map(entry).collect()
    }

    /// The counts, and then each counterexample. It is empty if there are no properties.
    pub fn to_text(&self, palette: Palette) -> String {
        if self.is_empty() {
            return String::new();
        }
        let mut rows = vec![string_row(["property", "applied", "broken"])];
        for PropertyTally { property, applied, broken, .. } in &self.tallies {
            rows.push(string_row([
                &excerpt(&property.name),
                &group_digits(*applied),
                &group_digits(*broken),
            ]));
        }
        let mut text = format_table(&rows) + "\n";
        for tally in &self.tallies {
            let name = excerpt(&tally.property.name);
            if let Some(counterexample) = &tally.counterexample {
                text += &palette.heading(format!("Broken{}: {name}", counterexample.at_place()));
                text += &format!("\n{}\n", explanation(tally, counterexample));
            } else if let Some(reason) = tally.unjudged_reason() {
                let title = if tally.unknown > 0 { "Not judged" } else { "Never applied" };
                text += &palette.heading(format!("{title}: {name}"));
                text += &format!("\nIt is not known to hold, since {reason}.\n\n");
            }
        }
        text
    }

    /// What the last line of a report says of them: "2 properties", "1 broken".
    pub fn summary_counts(&self) -> Vec<String> {
        let mut counts: Vec<String> = match self.tallies.len() as u64 {
            0 => return Vec::new(),
            1 => vec!["1 property".to_owned()],
            many => vec![format!("{} properties", group_digits(many))],
        };
        counts.push(format!("{} broken", group_digits(self.broken_count())));
        if self.vacuous_count() > 0 {
            counts.push(format!("{} never applied", group_digits(self.vacuous_count())));
        }
        counts
    }

    /// Their part of a verdict.
    pub fn checks(&self) -> impl Iterator<Item = Check> {
        self.tallies.iter().map(check)
    }

    /// The counterexamples, as lines for `check` and `explain`.
    pub fn counterexample_records(&self) -> String {
        let calls = self.tallies.iter().filter_map(|tally| tally.counterexample.as_ref());
        calls.map(|call| call.writer().format_record(&call.case, &call.outcome) + "\n").collect()
    }
}

impl Counterexample {
    /// Its record lists the rules where they are not the model's, so that `check` sees what was seen.
    fn writer(&self) -> Writer<'static> {
        Writer { include_rules: self.outcome.rules != self.case.model().rules, ..Writer::default() }
    }

    /// " at line 12", or nothing.
    fn at_place(&self) -> String {
        match &self.location {
            None => String::new(),
            Some(CallLocation::Line(line)) => format!(" at line {line}"),
            Some(CallLocation::Follower { name, .. }) => {
                format!(" at frame {}, by {}", self.case.world.frame, excerpt(name))
            }
        }
    }
}

fn check(tally: &PropertyTally) -> Check {
    let subject = format!("the property `{}`", excerpt(&tally.property.name));
    let Some(first) = &tally.counterexample else {
        return Check::from_reasons(subject, None, tally.unjudged_reason());
    };
    let calls = pluralize(tally.broken, "call");
    let since = if first.location.is_some() { ", first" } else { "" };
    let check =
        Check::failed(subject, format!("it is broken in {calls}{since}{}", first.at_place()));
    match first.location {
        Some(CallLocation::Follower { who, .. }) => {
            check.at(first.case.world.frame as u32, Some(who))
        }
        _ => check,
    }
}

fn explanation(tally: &PropertyTally, counterexample: &Counterexample) -> String {
    let Counterexample { case, outcome, .. } = counterexample;
    let mut text = counterexample.writer().format_record(case, outcome) + "\n\n";
    for found in tally
        .property
        .expression
        .describe_values(&|aspect: CallVariable| aspect.read(case, outcome))
    {
        text += &format!("  {}\n", sanitize(&found));
    }
    if !OutputSet::diff_outcomes(&case.model(), outcome).is_empty() {
        text += "\nThat answer is not exactly the model's, which follows.\n";
    }
    text + "\n" + &explain_call(case)
}
