//! A call that shows an entry. Only its input is kept: the model gives the answer.

use super::chain_examples::ChainExample;
use followspec_calls::explain::OutcomeDiff;
use followspec_calls::record::Writer;
use followspec_calls::{Case, DisplayValue, Field, OutputSet, Part, Trace};
use followspec_common::text::format_table;
use followspec_spec::Rule;

const RULES_IN_A_ROW: usize = 4;

#[derive(Clone, Debug)]
pub enum Example {
    Call(Case),
    Erratum(Box<ErratumExample>),
    Chain(ChainExample),
}

/// A call under each whole reading, and the outputs in which one erratum alone makes them differ.
#[derive(Clone, Debug)]
pub struct ErratumExample {
    pub documented: Case,
    pub observed: Case,
    pub outputs: OutputSet,
}

impl Example {
    /// What goes in and what comes out, in columns.
    pub fn table(&self) -> String {
        let text = match self {
            Example::Call(case) => format_table(&[given(case), results(case)].concat()),
            Example::Erratum(sides) => sides.table(),
            Example::Chain(chain) => chain.table(),
        };
        textwrap::dedent(&text)
    }

    /// The same, as records to try.
    pub fn records(&self) -> Vec<String> {
        let record = |case: &Case| Writer::default().format_record(case, &case.model());
        match self {
            Example::Call(case) => vec![record(case)],
            Example::Erratum(sides) => vec![record(&sides.documented), record(&sides.observed)],
            Example::Chain(_) => Vec::new(),
        }
    }
}

impl ErratumExample {
    fn table(&self) -> String {
        let mut changed = Vec::new();
        for field in Part::World.fields() {
            let value = field.get(&self.observed);
            if let Some(value) = value.filter(|_| value != field.get(&self.documented)) {
                changed.push(format!("{field} {}", DisplayValue(value)));
            }
        }
        let rows = [given(&self.documented), labelled("observed", changed, "the same")].concat();
        let (documented, observed) = (self.documented.model(), self.observed.model());
        let names = ["documented", "observed"];
        format!(
            "{}\n{}",
            format_table(&rows),
            OutcomeDiff::new(&documented, &observed, self.outputs, names)
        )
    }
}

/// Rows of a table, with a label on the first.
fn labelled(label: &str, mut lines: Vec<String>, otherwise: &str) -> Vec<Vec<String>> {
    if lines.is_empty() {
        lines.push(otherwise.to_owned());
    }
    let mut rows: Vec<Vec<String>> =
        lines.into_iter().map(|line| vec![String::new(), line]).collect();
    rows[0][0] = label.to_owned();
    rows
}

fn given(case: &Case) -> Vec<Vec<String>> {
    let mut lines = Vec::new();
    for field in Field::all() {
        if let Some(value) = field.non_default_value(case) {
            lines.push(format!("{field} {}", DisplayValue(value)));
        }
    }
    for part in Part::all().filter(|part| part.is_optional() && part.is_present_in(case)) {
        if part.fields().all(|field| field.non_default_value(case).is_none()) {
            lines.push(format!("{} is there, with its defaults", part.key()));
        }
    }
    [labelled("call", vec![case.call.to_string()], ""), labelled("given", lines, "the defaults")]
        .concat()
}

fn results(case: &Case) -> Vec<Vec<String>> {
    let trace = Trace::new(case);
    let rules: Vec<&str> = trace.rules().map(Rule::id).collect();
    let fired = rules.chunks(RULES_IN_A_ROW).map(|row| row.join("  ")).collect();

    let (start, end) = (case.unchanged_outcome(), trace.outcome);
    let mut changes = Vec::new();
    for output in OutputSet::diff_outcomes(&start, &end).iter() {
        let was = output.format_value(&start.after, &start.effects);
        changes.push(format!("{output} {was} → {}", output.format_value(&end.after, &end.effects)));
    }
    [labelled("fires", fired, "no rule"), labelled("changes", changes, "nothing")].concat()
}
