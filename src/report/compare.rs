//! The result of `compare`.

use serde::Serialize;

use super::note::paragraph_on;
use super::parting::{ToldParting, tell};
use super::run::{RunJson, RunReport};
use super::score;
use super::trouble::troubles;
use crate::json;
use crate::render::{Palette, Report};
use crate::sim::Parting;
use crate::spec::Reading;
use crate::text::{count, excerpt, listed, printable, reading_name, table};

pub struct CompareReport<'a> {
    /// The run that the others are held against comes first.
    pub runs: Vec<RunReport<'a>>,
    /// For each run after the first, where it parts from the first.
    pub partings: Vec<Option<Parting>>,
}

#[derive(Serialize)]
struct CompareJson<'a> {
    runs: Vec<RunJson<'a>>,
    partings: Vec<Option<ToldParting>>,
}

impl CompareReport<'_> {
    pub(super) fn told_partings(&self) -> Vec<Option<ToldParting>> {
        let mut told = Vec::new();
        for (parting, other) in self.partings.iter().zip(&self.runs[1..]) {
            told.push(parting.as_ref().map(|parting| tell(parting, &self.runs[0], other)));
        }
        told
    }

    fn scores(&self) -> String {
        let mut header = vec!["follower".to_owned(), "run".to_owned()];
        header.extend(score::TABLE_COLUMNS.map(String::from));
        let mut rows = vec![header];
        for (who, name) in self.runs[0].scenario.names.followers.iter().enumerate() {
            for run in &self.runs {
                let mut row = vec![excerpt(name), run.label.clone()];
                row.extend(score::table_cells(&run.findings.scores[who]));
                rows.push(row);
            }
        }
        table(&rows) + "\n"
    }

    fn verdict(&self) -> String {
        let runs = count(self.runs.len() as u64, "run");
        let failing = self.runs.iter().filter(|run| run.findings.has_failed()).count();
        let mut verdict = format!("{runs}, {failing} with a failed expectation or a broken law");
        for run in &self.runs {
            let reservations = run.reservations();
            if !reservations.is_empty() {
                verdict += &format!("; {}: {}", run.label, reservations.join(", "));
            }
        }
        verdict
    }
}

impl Report for CompareReport<'_> {
    fn held(&self) -> bool {
        self.runs.iter().all(RunReport::held)
    }

    fn text(&self, palette: Palette) -> String {
        let first = &self.runs[0];
        let mut readings: Vec<Reading> = self.runs.iter().map(|run| run.scenario.reading).collect();
        readings.dedup();
        let title = palette.heading(printable(&first.title));
        let names = listed(readings.iter().copied().map(reading_name));
        let mut text = format!("{title}\n(reading: {names})\n\n");
        text += &self.scores();

        for (parting, other) in self.told_partings().iter().zip(&self.runs[1..]) {
            match parting {
                Some(parting) => text += &format!("{}\n", parting.text),
                None => text += &format!("{} and {} never part.\n\n", first.label, other.label),
            }
        }
        // Whoever compares readings knows that they differ.
        if let [reading] = readings[..] {
            text += &paragraph_on(reading);
        }
        for run in &self.runs {
            let troubles = troubles(run.scenario, &run.findings, &run.lookup);
            if !troubles.is_empty() {
                text += &format!("{}\n{troubles}", palette.heading(&run.label));
            }
        }
        text + &palette.verdict(self.held(), self.verdict())
    }

    fn json(&self) -> String {
        let runs = self.runs.iter().map(RunReport::to_json).collect();
        json::to_line(&CompareJson { runs, partings: self.told_partings() })
    }
}
