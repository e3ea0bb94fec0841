//! The part of a command's report that tells of properties.

use serde::Serialize;

use super::aspect::Aspect;
use super::ledger::{CallLocation, Counterexample, PropertyLedger, PropertyTally};
use followspec_calls::Outputs;
use followspec_calls::explain::explain_call;
use followspec_calls::record::{RecordJson, Writer};
use followspec_common::render::{Palette, row};
use followspec_common::text::{count, excerpt, grouped, printable, table};
use followspec_common::verdict::Check;

#[derive(Serialize)]
pub struct PropertyJson {
    name: String,
    applied: u64,
    broken: u64,
    counterexample: Option<RecordJson<'static>>,
}

impl PropertyLedger {
    /// The value of the key `properties`.
    pub fn json(&self) -> Vec<PropertyJson> {
        let record = |call: &Counterexample| call.writer().json(&call.case, Some(&call.outcome));
        let entry = |tally: &PropertyTally| PropertyJson {
            name: tally.property.name.clone(),
            applied: tally.applied,
            broken: tally.broken,
            counterexample: tally.counterexample.as_ref().map(record),
        };
        self.tallies.iter().map(entry).collect()
    }

    /// The counts, and then each counterexample. It is empty if there are no properties.
    pub fn text(&self, palette: Palette) -> String {
        if self.is_empty() {
            return String::new();
        }
        let mut rows = vec![row(["property", "applied", "broken"])];
        for PropertyTally { property, applied, broken, .. } in &self.tallies {
            rows.push(row([&excerpt(&property.name), &grouped(*applied), &grouped(*broken)]));
        }
        let mut text = table(&rows) + "\n";
        for tally in &self.tallies {
            let name = excerpt(&tally.property.name);
            if let Some(counterexample) = &tally.counterexample {
                text += &palette.heading(format!("Broken{}: {name}", counterexample.at_place()));
                text += &format!("\n{}\n", explanation(tally, counterexample));
            } else if let Some(reason) = tally.unjudged() {
                let title = if tally.unknown > 0 { "Not judged" } else { "Never applied" };
                text += &palette.heading(format!("{title}: {name}"));
                text += &format!("\nIt is not known to hold, since {reason}.\n\n");
            }
        }
        text
    }

    /// What the last line of a report says of them: "2 properties", "1 broken".
    pub fn counts(&self) -> Vec<String> {
        let mut counts: Vec<String> = match self.tallies.len() as u64 {
            0 => return Vec::new(),
            1 => vec!["1 property".to_owned()],
            many => vec![format!("{} properties", grouped(many))],
        };
        counts.push(format!("{} broken", grouped(self.broken())));
        if self.unapplied() > 0 {
            counts.push(format!("{} never applied", grouped(self.unapplied())));
        }
        counts
    }

    /// Their part of a verdict.
    pub fn checks(&self) -> impl Iterator<Item = Check> {
        self.tallies.iter().map(check)
    }

    /// The counterexamples, as lines for `check` and `explain`.
    pub fn records(&self) -> String {
        let calls = self.tallies.iter().filter_map(|tally| tally.counterexample.as_ref());
        calls.map(|call| call.writer().record(&call.case, &call.outcome) + "\n").collect()
    }
}

impl Counterexample {
    /// Its record lists the rules where they are not the model's, so that `check` sees what was seen.
    fn writer(&self) -> Writer<'static> {
        Writer { rules: self.outcome.rules != self.case.model().rules, ..Writer::default() }
    }

    /// " at line 12", or nothing.
    fn at_place(&self) -> String {
        match &self.place {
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
        return Check::of(subject, None, tally.unjudged());
    };
    let calls = count(tally.broken, "call");
    let since = if first.place.is_some() { ", first" } else { "" };
    let check =
        Check::failed(subject, format!("it is broken in {calls}{since}{}", first.at_place()));
    match first.place {
        Some(CallLocation::Follower { who, .. }) => {
            check.at(first.case.world.frame as u32, Some(who))
        }
        _ => check,
    }
}

fn explanation(tally: &PropertyTally, counterexample: &Counterexample) -> String {
    let Counterexample { case, outcome, .. } = counterexample;
    let mut text = counterexample.writer().record(case, outcome) + "\n\n";
    for found in tally.property.that.found(&|aspect: Aspect| aspect.read(case, outcome)) {
        text += &format!("  {}\n", printable(&found));
    }
    if !Outputs::of_outcomes(&case.model(), outcome).is_empty() {
        text += "\nThat answer is not exactly the model's, which follows.\n";
    }
    text + "\n" + &explain_call(case)
}
