//! A call that shows an entry. Only its input is kept: the model gives the answer.

use crate::call::{Case, Field, Followjump, Outcome, Outputs, Part, Shown, Trace};
use crate::explain::Difference;
use crate::record::Writer;
use crate::spec::{Erratum, Reading, Rule};
use crate::text::table;

const RULES_IN_A_ROW: usize = 4;

#[derive(Clone, Debug)]
pub enum Example {
    Call(Case),
    /// A call on which the two sides of an erratum differ.
    Sides(Case, Erratum),
}

impl Example {
    /// What goes in and what comes out, in columns.
    pub fn table(&self) -> String {
        let text = match self {
            Example::Call(case) => table(&[given(case), results(case)].concat()),
            Example::Sides(case, erratum) => {
                format!("{}\n{}", table(&given(case)), sides(case, *erratum))
            }
        };
        textwrap::dedent(&text)
    }

    /// The same, as a record to try.
    pub fn record(&self) -> String {
        match self {
            Example::Call(case) => Writer::default().record(case, &case.model()),
            Example::Sides(case, _) => {
                let question = Writer::default().question(case);
                let mut record: serde_json::Map<String, serde_json::Value> =
                    serde_json::from_str(&question).expect("a record is an object");
                record.shift_remove("reading");
                crate::json::to_line(&record)
            }
        }
    }
}

/// The call's answers on the documented and the observed side of the erratum.
pub fn sides(case: &Case, erratum: Erratum) -> Difference {
    let answer = |reading| -> Outcome { case.under(reading, Followjump::LeftOut).model() };
    let documented = answer(Reading::DOCUMENTED);
    let observed = answer(Reading::DOCUMENTED.with(erratum));
    let outputs = Outputs::of_outcomes(&documented, &observed).without(Outputs::DEFAULTED);
    Difference::new(&documented, &observed, outputs, ["documented", "observed"])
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
