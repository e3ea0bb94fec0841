//! What `check` says of a log.

use serde::Serialize;

use super::check::CheckedLog;
use super::sections;
use super::tally::Mismatch;
use super::tally_json::TallyJson;
use crate::call::{Output, Trace};
use crate::explain::explain_call;
use crate::json::to_line;
use crate::render::{Palette, Report};
use crate::text::{Number, count, excerpt, listed, reading_flags};

pub struct CheckReport {
    /// The log, as a message names it.
    pub title: String,
    /// The log as a word of a command, if it can be read again.
    pub argument: Option<String>,
    pub log: CheckedLog,
}

#[derive(Serialize)]
struct CheckJson {
    records: u64,
    skipped: u64,
    first: Option<MismatchJson>,
    followjump_values: Vec<Number>,
    #[serde(flatten)]
    tally: TallyJson,
}

#[derive(Serialize)]
struct MismatchJson {
    line: u64,
    fields: Vec<&'static str>,
}

impl Report for CheckReport {
    fn held(&self) -> bool {
        self.log.tally.mismatches == 0
    }

    fn text(&self, palette: Palette) -> String {
        let tally = &self.log.tally;
        let mut text = sections::heading(&self.title, tally, palette);
        text += &sections::breakdown(tally);
        text += &self.mismatches(palette);
        text += &sections::errata(tally);
        text += &self.followjumps();
        let mut counts = sections::counts(tally, "record");
        if self.log.skipped > 0 {
            counts.push(format!("{} skipped", count(self.log.skipped, "other line")));
        }
        text + &sections::advice(tally) + &palette.verdict(self.held(), counts.join(", "))
    }

    fn json(&self) -> String {
        let tally = &self.log.tally;
        to_line(&CheckJson {
            records: tally.records,
            skipped: self.log.skipped,
            first: tally.first.first().map(|mismatch| MismatchJson {
                line: mismatch.place,
                fields: mismatch.outputs.iter().map(Output::name).collect(),
            }),
            followjump_values: self.log.followjumps.iter().copied().map(Number).collect(),
            tally: TallyJson::of(tally),
        })
    }
}

impl CheckReport {
    /// The first mismatch is explained in full, and the next few in brief.
    fn mismatches(&self, palette: Palette) -> String {
        let Some((first, others)) = self.log.tally.first.split_first() else {
            return String::new();
        };
        let mut text = differences(first, palette);
        text += &format!("\n{}\n", explain_call(&first.record.case));
        for mismatch in others {
            let rules = listed(Trace::of(&mismatch.record.case).rules());
            let rules = if rules.is_empty() { "no rule" } else { &rules };
            text += &differences(mismatch, palette);
            text += &format!("  The model fired {rules}.\n\n");
        }
        if let Some(last) = others.last()
            && let Some(file) = &self.argument
        {
            let reading = reading_flags(last.record.case.reading);
            let command = format!("followspec explain {file} --line {} {reading}", last.place);
            text += &format!("For the reasons: {command}\n\n");
        }
        text
    }

    fn followjumps(&self) -> String {
        if self.log.followjumps.is_empty() {
            return String::new();
        }
        let mut values: Vec<String> =
            self.log.followjumps.iter().map(|&value| Number(value).to_string()).collect();
        if self.log.has_more_followjumps {
            values.push("others".to_owned());
        }
        let values = listed(values);
        format!("Records that give followjump say nothing of its default. They give {values}.\n")
    }
}

fn differences(mismatch: &Mismatch, palette: Palette) -> String {
    let mut heading = format!("Line {}: {}", mismatch.place, mismatch.record.case.call);
    if let Some(name) = &mismatch.record.name {
        heading += &format!(", {}", excerpt(name));
    }
    format!("{}\n{}", palette.heading(heading), sections::differences(mismatch))
}
