//! The part of a command's report that tells of properties.

use serde::Serialize;

use super::aspect::Aspect;
use super::ledger::{Counterexample, PropertyLedger, PropertyTally};
use crate::call::Outputs;
use crate::explain::explain_call;
use crate::record::{RecordJson, Writer};
use crate::render::{Palette, row};
use crate::text::{excerpt, grouped, printable, table};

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
        let record =
            |call: &Counterexample| Writer::default().json(&call.case, Some(&call.outcome));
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
                let place = counterexample.place.as_ref().map(|place| format!(" at {place}"));
                text += &palette.heading(format!("Broken{}: {name}", place.unwrap_or_default()));
                text += &format!("\n{}\n", explanation(tally, counterexample));
            } else if tally.applied == 0 {
                text += &palette.heading(format!("Never applied: {name}"));
                text += "\nNo call met what stands before `implies`, so it has shown nothing.\n\n";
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

    /// For a command in which a property that never applied is no failure.
    pub fn warnings(&self) -> Vec<String> {
        let unapplied = self.tallies.iter().filter(|tally| tally.applied == 0);
        let warning = |tally: &PropertyTally| {
            format!("the property `{}` applied to no call", excerpt(&tally.property.name))
        };
        unapplied.map(warning).collect()
    }

    /// The counterexamples, as lines for `check` and `explain`.
    pub fn records(&self) -> String {
        let calls = self.tallies.iter().filter_map(|tally| tally.counterexample.as_ref());
        calls.map(|call| Writer::default().record(&call.case, &call.outcome) + "\n").collect()
    }
}

fn explanation(tally: &PropertyTally, counterexample: &Counterexample) -> String {
    let Counterexample { case, outcome, .. } = counterexample;
    let mut text = Writer::default().record(case, outcome) + "\n\n";
    for found in tally.property.that.found(&|aspect: Aspect| aspect.read(case, outcome)) {
        text += &format!("  {}\n", printable(&found));
    }
    if !Outputs::of_outcomes(&case.model(), outcome).is_empty() {
        text += "\nThat answer is not exactly the model's, which follows.\n";
    }
    text + "\n" + &explain_call(case)
}
