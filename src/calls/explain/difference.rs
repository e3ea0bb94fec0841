//! Two answers to one call, side by side.

use std::fmt::{self, Display};

use crate::{Outcome, Output, OutputSet};
use followspec_common::text::format_table;

/// The outputs in which two outcomes differ. It is shown as a table, or as nothing.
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

    /// The output in each of the two outcomes, for people.
    pub fn format_values(&self, output: Output) -> [String; 2] {
        self.outcomes.map(|outcome| output.format_value(&outcome.after, &outcome.effects))
    }
}

impl Display for OutcomeDiff {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.outputs.is_empty() {
            return Ok(());
        }
        let [a_name, b_name] = self.names.clone();
        let mut rows = vec![vec!["field".to_owned(), a_name, b_name]];
        for output in self.outputs.iter() {
            let [a, b] = self.format_values(output);
            rows.push(vec![output.to_string(), a, b]);
        }
        f.write_str(&format_table(&rows))
    }
}
