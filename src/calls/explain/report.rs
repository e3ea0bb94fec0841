//! The output of `followspec explain` for one record, and the table that compares two outcomes,
//! which other reports also use.

use std::fmt::{self, Display};

use serde::Serialize;

use super::Explanation;
use crate::{Outcome, Output, OutputSet, Trace};
use followspec_common::document::Document;
use followspec_common::json::{errata_ids, to_json_line};
use followspec_common::render::{Palette, Render};
use followspec_common::text::excerpt;
use followspec_spec::Rule;

pub struct ExplainReport {
    pub line: u64,
    pub name: Option<String>,
    pub explanation: Explanation,
    /// How the record's answer differs from the model's, if it does.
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
        let case = &self.explanation.case;
        to_json_line(&ExplainJson {
            line: self.line,
            call: case.call.id(),
            reading: errata_ids(case.reading),
            rules: Trace::new(case).rules().map(Rule::id).collect(),
            text: self.body(),
        })
    }
}

/// The outputs in which two outcomes differ. It displays as a table, or as nothing if there are
/// none.
#[derive(Clone, Debug)]
pub struct OutcomeDiff {
    pub names: [String; 2],
    pub outcomes: [Outcome; 2],
    pub outputs: OutputSet,
}

impl OutcomeDiff {
    pub fn new(a: &Outcome, b: &Outcome, outputs: OutputSet, names: [&str; 2]) -> OutcomeDiff {
        OutcomeDiff { names: names.map(String::from), outcomes: [*a, *b], outputs }
    }

    /// Formats the output's value in each of the two outcomes.
    pub fn format_values(&self, output: Output) -> [String; 2] {
        self.outcomes.map(|outcome| output.format_value(&outcome.after, &outcome.effects))
    }

    pub fn document(&self) -> Document {
        let mut document = Document::default();
        if self.outputs.is_empty() {
            return document;
        }
        let [a_name, b_name] = self.names.clone();
        let mut rows = vec![vec!["field".to_owned(), a_name, b_name]];
        for output in self.outputs.iter() {
            let [a, b] = self.format_values(output);
            rows.push(vec![output.to_string(), a, b]);
        }
        document.table(rows);
        document
    }
}

impl Display for OutcomeDiff {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.document().fmt(f)
    }
}
