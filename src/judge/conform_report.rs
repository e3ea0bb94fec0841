//! What `conform` says of a port.

use serde::Serialize;

use super::conform::TestedPort;
use super::sections;
use super::tally::Mismatch;
use super::tally_json::TallyJson;
use crate::explain::explain_call;
use crate::json::to_line;
use crate::record::{RecordJson, Writer};
use crate::render::{Palette, Report};

pub struct ConformReport {
    /// The port, as a message names it.
    pub title: String,
    pub seed: u64,
    pub port: TestedPort,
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
    fn held(&self) -> bool {
        self.port.tally.mismatches == 0
    }

    fn text(&self, palette: Palette) -> String {
        let tally = &self.port.tally;
        let mut text = sections::heading(&self.title, tally, palette);
        text += &sections::breakdown(tally);
        if let Some(smallest) = &self.port.smallest {
            text += &palette.heading("The smallest failing call, with the right answer");
            text += &format!("\n{}\n\n", to_line(&with_the_right_answer(smallest)));
            text += &sections::differences(smallest);
            text += &format!("\n{}\n", explain_call(&smallest.record.case));
        }
        if tally.fit.unexplained == 0 {
            text += &sections::errata(tally);
        } else {
            text += "No reading fits the port.\n";
        }
        let counts = sections::counts(tally, "case");
        text + &sections::advice(tally) + &palette.verdict(self.held(), counts.join(", "))
    }

    fn json(&self) -> String {
        to_line(&ConformJson {
            cases: self.port.tally.records,
            smallest: self.port.smallest.as_ref().map(with_the_right_answer),
            seed: self.seed,
            tally: TallyJson::of(&self.port.tally),
        })
    }
}

fn with_the_right_answer(mismatch: &Mismatch) -> RecordJson<'static> {
    Writer::default().json(&mismatch.record.case, Some(&mismatch.expected))
}
