//! What `conform` says of a port.

use serde::Serialize;

use super::conform::CheckedPort;
use super::sections;
use super::tally::WrongAnswer;
use super::tally_json::TallyJson;
use super::verdict;
use followspec_calls::explain::explain_call;
use followspec_calls::record::{RecordJson, Writer};
use followspec_common::json::to_json_line;
use followspec_common::render::{Palette, Report};
use followspec_common::text::{excerpt, join_with_and, pluralize};
use followspec_common::verdict::{Check, Policy, Verdict};
use followspec_spec::{Call, Reading};

pub struct ConformReport {
    /// The port, as a message names it.
    pub title: String,
    pub seed: u64,
    /// How many calls were to be asked.
    pub cases: u64,
    /// The text of the condition that every call met.
    pub condition: Option<String>,
    pub port: CheckedPort,
}

#[derive(Serialize)]
struct ConformJson {
    cases: u64,
    smallest: Option<RecordJson<'static>>,
    seed: u64,
    #[serde(flatten)]
    tally: TallyJson,
}

impl Report for ConformReport {
    fn verdict(&self) -> Verdict {
        let tally = &self.port.tally;
        let unasked = join_with_and(Call::ALL.iter().filter(|&&call| tally.call_count(call) == 0));
        let mut omissions = Vec::new();
        if !unasked.is_empty() {
            omissions.push(format!("{unasked} not asked"));
        }
        if let Some(condition) = &self.condition {
            omissions.push(format!("only where {}", excerpt(condition)));
        }
        let mut verdict = tally.verdict("case", &omissions);
        if tally.records < self.cases {
            let missing = pluralize(self.cases - tally.records, "more case");
            verdict
                .checks
                .push(Check::unjudged(missing, "the search found no more that meet --where"));
        }
        verdict
    }

    fn reading(&self) -> Option<Reading> {
        Some(self.port.tally.reading)
    }

    fn warnings(&self) -> Vec<String> {
        verdict::warnings(&self.port.tally)
    }

    fn details(&self, palette: Palette) -> String {
        let tally = &self.port.tally;
        let mut text = sections::heading(&self.title, tally, palette);
        text += &sections::conclusion(tally, "case");
        text += &sections::breakdown(tally);
        if let Some(smallest) = &self.port.smallest {
            text += &palette.heading("The smallest failing call, with the right answer");
            text += &format!("\n{}\n\n", to_json_line(&with_the_right_answer(smallest)));
            text += &sections::faults(smallest);
            text += &format!("\n{}\n", explain_call(&smallest.record.case));
        }
        text += &sections::reach(tally);
        if tally.fit.unexplained == 0 {
            text += &sections::errata(tally);
        }
        text + &sections::properties(tally, palette)
    }

    fn json_data(&self, _: Policy) -> impl Serialize {
        ConformJson {
            cases: self.port.tally.records,
            smallest: self.port.smallest.as_ref().map(with_the_right_answer),
            seed: self.seed,
            tally: TallyJson::of(&self.port.tally),
        }
    }
}

fn with_the_right_answer(wrong: &WrongAnswer) -> RecordJson<'static> {
    Writer::default().to_json(&wrong.record.case, Some(&wrong.expected))
}
