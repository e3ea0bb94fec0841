//! A sweep's variants, a line for each: in a table, as JSON and as CSV.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::csv;
use super::score::{self, ScoreJson};
use followspec_calls::DisplayValue;
use followspec_common::json::{self, FieldValue, OrderedMap};
use followspec_common::render::errata_ids;
use followspec_common::text::excerpt;
use followspec_sim::{Sweep, VariantResult};

pub struct VariantFormatter<'a> {
    sweep: Sweep<'a>,
    /// Rows are printed as they come, so the titles alone set the table's widths.
    titles: Vec<String>,
    /// It is the same in every line of JSON, and so is written once.
    reading: Box<RawValue>,
}

#[derive(Serialize)]
struct VariantJson<'a> {
    values: OrderedMap<&'a String, FieldValue>,
    failed: usize,
    followers: OrderedMap<&'a String, ScoreJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<u32>,
    reading: &'a RawValue,
}

impl<'a> VariantFormatter<'a> {
    pub fn new(sweep: Sweep<'a>) -> Self {
        let mut titles = first_titles(sweep, |key| format!("{:>10}", excerpt(key)));
        for name in &sweep.scenario.names.followers {
            titles.push(format!("{}: jumps", excerpt(name)));
            titles.push("teleports".to_owned());
            titles.push("max distance".to_owned());
        }
        let reading = to_raw_value(&errata_ids(sweep.scenario.reading)).expect("a list is JSON");
        VariantFormatter { sweep, titles, reading }
    }

    pub fn table_header(&self) -> String {
        self.table_line(&self.titles)
    }

    pub fn table_row(&self, summary: &VariantResult) -> String {
        let mut cells = self.first_cells(summary);
        for score in &summary.stats {
            cells.push(score.jumps.to_string());
            cells.push(score::teleports(score));
            cells.push(format!("{:.2}", score.max_distance));
        }
        self.table_line(&cells)
    }

    fn table_line(&self, cells: &[String]) -> String {
        let mut line = String::new();
        for (title, cell) in self.titles.iter().zip(cells) {
            let width = title.chars().count();
            line += &format!("  {cell:>width$}");
        }
        line + "\n"
    }

    pub fn csv_header(&self) -> Vec<u8> {
        let mut titles = first_titles(self.sweep, csv::text);
        for name in &self.sweep.scenario.names.followers {
            titles.extend(score::CSV_COLUMNS.map(|column| csv::text(&format!("{name}.{column}"))));
        }
        csv::row(&titles)
    }

    pub fn csv_row(&self, summary: &VariantResult) -> Vec<u8> {
        let mut cells = self.first_cells(summary);
        for score in &summary.stats {
            cells.extend(score::csv_cells(score));
        }
        csv::row(&cells)
    }

    pub fn json_line(&self, summary: &VariantResult) -> String {
        let scenario = self.sweep.scenario;
        let steps = scenario.axis_steps(summary.variant);
        let variant = VariantJson {
            values: steps.map(|(vary, step)| (&vary.name, FieldValue(vary.value(step)))).collect(),
            failed: summary.failed.len(),
            followers: score::by_name(scenario, &summary.stats),
            frame: summary.first_held,
            reading: &self.reading,
        };
        json::to_json_line(&variant) + "\n"
    }

    /// The cells under [`first_titles`].
    fn first_cells(&self, summary: &VariantResult) -> Vec<String> {
        let mut cells = Vec::new();
        for (vary, step) in self.sweep.scenario.axis_steps(summary.variant) {
            cells.push(DisplayValue(vary.value(step)).to_string());
        }
        cells.push(summary.failed.len().to_string());
        if let Some(frame) = summary.first_held {
            cells.push(frame.to_string());
        }
        cells
    }
}

/// The titles of the columns that come before the followers'.
fn first_titles(sweep: Sweep, title_of_key: fn(&str) -> String) -> Vec<String> {
    let mut titles = Vec::new();
    for vary in &sweep.scenario.sweep_axes {
        titles.push(title_of_key(&vary.name));
    }
    titles.push("failed".to_owned());
    if sweep.watched.is_some() {
        titles.push("frame".to_owned());
    }
    titles
}
