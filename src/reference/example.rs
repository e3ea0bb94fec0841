//! A call that shows an entry. Only its input is kept: the model gives the answer.

use super::chain_examples::ChainExample;
use followspec_calls::explain::Difference;
use followspec_calls::record::Writer;
use followspec_calls::{Case, Field, Outputs, Part, Shown, Trace};
use followspec_common::text::table;
use followspec_spec::Rule;

const RULES_IN_A_ROW: usize = 4;

#[derive(Clone, Debug)]
pub enum Example {
    Call(Case),
    Sides(Box<Sides>),
    Chain(ChainExample),
}

/// A call under each whole reading, and the outputs in which one erratum alone makes them differ.
#[derive(Clone, Debug)]
pub struct Sides {
    pub documented: Case,
    pub observed: Case,
    pub outputs: Outputs,
}

impl Example {
    /// What goes in and what comes out, in columns.
    pub fn table(&self) -> String {
        let text = match self {
            Example::Call(case) => table(&[given(case), results(case)].concat()),
            Example::Sides(sides) => sides.table(),
            Example::Chain(chain) => chain.table(),
        };
        textwrap::dedent(&text)
    }

    /// The same, as records to try.
    pub fn records(&self) -> Vec<String> {
        let record = |case: &Case| Writer::default().record(case, &case.model());
        match self {
            Example::Call(case) => vec![record(case)],
            Example::Sides(sides) => vec![record(&sides.documented), record(&sides.observed)],
            Example::Chain(_) => Vec::new(),
        }
    }
}

impl Sides {
    fn table(&self) -> String {
        let mut changed = Vec::new();
        for field in Part::World.fields() {
            let value = field.get(&self.observed);
            if let Some(value) = value.filter(|_| value != field.get(&self.documented)) {
                changed.push(format!("{field} {}", Shown(value)));
            }
        }
        let rows = [given(&self.documented), labelled("observed", changed, "the same")].concat();
        let (documented, observed) = (self.documented.model(), self.observed.model());
        let names = ["documented", "observed"];
        format!(
            "{}\n{}",
            table(&rows),
            Difference::new(&documented, &observed, self.outputs, names)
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
        if let Some(value) = field.unusual(case) {
            lines.push(format!("{field} {}", Shown(value)));
        }
    }
    for part in Part::all().filter(|part| part.may_be_absent() && part.is_in(case)) {
        if part.fields().all(|field| field.unusual(case).is_none()) {
            lines.push(format!("{} is there, with its defaults", part.key()));
        }
    }
    [labelled("call", vec![case.call.to_string()], ""), labelled("given", lines, "the defaults")]
        .concat()
}

fn results(case: &Case) -> Vec<Vec<String>> {
    let trace = Trace::of(case);
    let rules: Vec<&str> = trace.rules().map(Rule::id).collect();
    let fired = rules.chunks(RULES_IN_A_ROW).map(|row| row.join("  ")).collect();

    let (start, end) = (case.unchanged(), trace.outcome);
    let mut changes = Vec::new();
    for output in Outputs::of_outcomes(&start, &end).iter() {
        let was = output.show(&start.after, &start.effects);
        changes.push(format!("{output} {was} → {}", output.show(&end.after, &end.effects)));
    }
    [labelled("fires", fired, "no rule"), labelled("changes", changes, "nothing")].concat()
}
