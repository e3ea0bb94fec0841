//! What `explain` says of one record of a file.

use serde::Serialize;

use super::difference::OutcomeDiff;
use super::explanation::Explanation;
use followspec_common::json::to_json_line;
use followspec_common::render::{Palette, Render, errata_ids};
use followspec_common::text::excerpt;
use followspec_spec::Rule;

pub struct ExplainReport {
    pub line: u64,
    pub name: Option<String>,
    pub explanation: Explanation,
    /// Where the record's own answer is not the model's.
    pub mismatch: Option<OutcomeDiff>,
}

#[derive(Serialize)]
struct ExplainJson {
    line: u64,
    call: &'static str,
    reading: Vec<&'static str>,
    rules: Vec<&'static str>,
    text: String,
}

impl ExplainReport {
    fn body(&self) -> String {
        match &self.mismatch {
            Some(mismatch) => {
                format!("{}\nThe record's own answer differs\n{mismatch}", self.explanation)
            }
            None => self.explanation.to_string(),
        }
    }
}

impl Render for ExplainReport {
    fn to_text(&self, palette: Palette) -> String {
        let mut heading = format!("Line {}", self.line);
        if let Some(name) = &self.name {
            heading += &format!(", {}", excerpt(name));
        }
        heading += &format!(", frame {}", self.explanation.case.world.frame);
        format!("{}\n\n{}", palette.heading(heading), self.body())
    }

    fn to_json_line(&self) -> String {
        to_json_line(&ExplainJson {
            line: self.line,
            call: self.explanation.case.call.id(),
            reading: errata_ids(self.explanation.case.reading),
            rules: self.explanation.rules().map(Rule::id).collect(),
            text: self.body(),
        })
    }
}
