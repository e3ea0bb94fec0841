//! The examples that demonstrate an entry. An example stores only its input, and the model computes
//! the output whenever it is shown.
//!
//! Those of rules, laws and errata are found by search, in `minimal`. Those of quirks and of the
//! chain operations are chosen, in `quirks`, `histories` and `chain`.

pub mod chain;
pub mod histories;
mod minimal;
pub mod quirks;

use followspec_calls::explain::{OutcomeDiff, explain_history};
use followspec_calls::record::Writer;
use followspec_calls::{
    Case, DisplayValue, Field, History, LawResults, LawSet, OutputSet, Part, Trace,
};
use followspec_common::text::format_table;
use followspec_spec::{Law, Rule};

use self::chain::ChainExample;
use crate::article::subject::Subject;

const RULES_PER_ROW: usize = 4;

pub enum Example {
    Call(Case),
    Erratum(Box<ErratumExample>),
    Chain(ChainExample),
    History(History),
}

/// One call under the documented reading and under the observed one.
pub struct ErratumExample {
    pub documented: Case,
    pub observed: Case,
    /// The outputs that differ because of this erratum alone.
    pub outputs: OutputSet,
}

impl Subject {
    /// Takes a moment for a rule, a law or an erratum, whose example is found by search.
    pub fn examples(self) -> Vec<Example> {
        let mut examples = match self {
            Subject::Rule(rule) => Vec::from_iter(minimal::for_rule(rule)),
            Subject::Erratum(erratum) => Vec::from_iter(minimal::for_erratum(erratum)),
            Subject::Law(law) => Vec::from_iter(minimal::for_law(law)),
            Subject::Quirk(quirk) => quirks::calls(quirk).into_iter().map(Example::Call).collect(),
            _ => Vec::new(),
        };
        if let Subject::Quirk(quirk) = self {
            let histories = histories::for_quirk(quirk).into_iter();
            examples.extend(histories.map(|example| Example::History(example.history)));
        }
        examples.extend(self.chain_example().map(Example::Chain));
        examples
    }

    pub(crate) fn chain_example(self) -> Option<ChainExample> {
        match self {
            Subject::Chain(operation) => Some(chain::for_operation(operation)),
            Subject::Quirk(quirk) => quirks::chain_example(quirk),
            _ => None,
        }
    }
}

impl Example {
    /// The inputs and the outputs, as a table in plain text.
    pub fn table(&self) -> String {
        let text = match self {
            Example::Call(case) => format_table(&[input_rows(case), output_rows(case)].concat()),
            Example::Erratum(example) => example.table(),
            Example::Chain(example) => example.table(),
            Example::History(history) => explain_history(&history.model(), 1),
        };
        textwrap::dedent(&text)
    }

    /// Its calls as records, which a reader can pass to the command line.
    pub fn records(&self) -> Vec<String> {
        let record = |case: &Case| Writer::default().format_record(case, &case.model());
        match self {
            Example::Call(case) => vec![record(case)],
            Example::Erratum(pair) => vec![record(&pair.documented), record(&pair.observed)],
            Example::Chain(_) => Vec::new(),
            Example::History(history) => history.calls.iter().map(record).collect(),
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
        let mut rows = input_rows(&self.documented);
        rows.extend(labelled_rows("observed", changed, "the same"));
        let (documented, observed) = (self.documented.model(), self.observed.model());
        let names = ["documented", "observed"];
        let diff = OutcomeDiff::new(&documented, &observed, self.outputs, names);
        format!("{}\n{diff}", format_table(&rows))
    }
}

/// Whether the call meets the law's precondition, and the law holds.
pub fn call_shows_law(law: Law, case: &Case) -> bool {
    LawResults::evaluate(&case.model(), case, LawSet::EMPTY).held.contains(law)
}

/// The optional parts that are present with only default values, so that no field reveals them.
pub fn parts_at_defaults(case: &Case) -> impl Iterator<Item = Part> {
    Part::all()
        .filter(|part| part.is_optional() && part.is_present_in(case))
        .filter(|part| part.fields().all(|field| field.non_default_value(case).is_none()))
}

/// A table row for each line, with the label on the first.
fn labelled_rows(label: &str, mut lines: Vec<String>, if_empty: &str) -> Vec<Vec<String>> {
    if lines.is_empty() {
        lines.push(if_empty.to_owned());
    }
    let mut rows: Vec<Vec<String>> =
        lines.into_iter().map(|line| vec![String::new(), line]).collect();
    rows[0][0] = label.to_owned();
    rows
}

fn input_rows(case: &Case) -> Vec<Vec<String>> {
    let mut lines = Vec::new();
    for field in Field::all() {
        if let Some(value) = field.non_default_value(case) {
            lines.push(format!("{field} {}", DisplayValue(value)));
        }
    }
    for part in parts_at_defaults(case) {
        lines.push(format!("{} is there, with its defaults", part.key()));
    }
    let mut rows = vec![vec!["call".to_owned(), case.call.to_string()]];
    rows.extend(labelled_rows("given", lines, "the defaults"));
    rows
}

fn output_rows(case: &Case) -> Vec<Vec<String>> {
    let trace = Trace::new(case);
    let rules: Vec<&str> = trace.rules().map(Rule::id).collect();
    let fired = rules.chunks(RULES_PER_ROW).map(|row| row.join("  ")).collect();

    let (start, end) = (case.unchanged_outcome(), trace.outcome);
    let mut changes = Vec::new();
    for output in OutputSet::diff_outcomes(&start, &end).iter() {
        let was = output.format_value(&start.after, &start.effects);
        changes.push(format!("{output} {was} → {}", output.format_value(&end.after, &end.effects)));
    }
    [labelled_rows("fires", fired, "no rule"), labelled_rows("changes", changes, "nothing")]
        .concat()
}

#[cfg(test)]
mod tests {
    use followspec_calls::record::parse_record_line;
    use followspec_calls::{Followjump, toggle_erratum};
    use followspec_spec::{Call, Erratum, Quirk, Reading};

    use super::chain::{ChainStep, MAKI};
    use super::quirks::{call_shows_quirk, chain_shows_quirk};
    use super::*;

    /// The subject's examples, read back from their printed records.
    fn examples(subject: Subject) -> Vec<Case> {
        let examples = subject.examples();
        assert!(!examples.is_empty(), "no call shows {}", subject.id());
        // A history has tests of its own.
        let calls = examples.iter().filter(|example| !matches!(example, Example::History(_)));
        let records = calls.flat_map(Example::records);
        records.map(|record| parse_record_line(record.as_bytes()).unwrap().case).collect()
    }

    #[test]
    fn a_rules_example_fires_it() {
        for &rule in Rule::ALL {
            for case in examples(Subject::Rule(rule)) {
                assert!(case.model().rules.contains(rule), "{rule}");
            }
        }
    }

    #[test]
    fn a_laws_example_meets_its_precondition() {
        for &law in Law::ALL {
            for case in examples(Subject::Law(law)) {
                let laws = LawResults::evaluate(&case.model(), &case, LawSet::EMPTY);
                assert!(laws.held.contains(law), "{law}");
            }
        }
    }

    #[test]
    fn an_erratums_example_tells_its_sides_apart_in_both_whole_readings() {
        for &erratum in Erratum::ALL {
            let pair = examples(Subject::Erratum(erratum));
            assert_eq!(
                [pair[0].reading, pair[1].reading],
                [Reading::DOCUMENTED, Reading::OBSERVED]
            );
            for case in pair {
                let other = case
                    .with_reading(toggle_erratum(case.reading, erratum), Followjump::Omitted)
                    .model();
                let outputs = OutputSet::diff_outcomes(&case.model(), &other);
                assert!(!outputs.difference(OutputSet::READING_DEPENDENT).is_empty(), "{erratum}");
            }
        }
    }

    /// A step on the same party as the quirk's own example, in which the quirk does not occur.
    fn near_miss(quirk: Quirk, example: &ChainExample) -> ChainExample {
        let mut before = example.before.clone();
        let loading =
            |allowed: &[i32]| ChainStep::LoadMap { allowed: allowed.to_vec(), with_chompy: true };
        let step = match quirk {
            Quirk::IdFromAllowList | Quirk::GuestVanishes => loading(&[MAKI]),
            Quirk::JoinerChangesPlaces => loading(&[]),
            Quirk::GatherLeavesGuests => ChainStep::Gather { all: true },
            Quirk::SwitchKeepsBodies => ChainStep::RunSwitch { frames: 1 },
            Quirk::JoinerHasIdZero => {
                (before.guests, before.chompy) = (Vec::new(), None);
                example.step.clone()
            }
            Quirk::GuestSharesOffset => {
                before.members[1].followoffset = 0.5;
                example.step.clone()
            }
            Quirk::ShortDigSkipsReset => {
                (before.leader.startdig, before.leader.digging) = (false, true);
                example.step.clone()
            }
            _ => panic!("{quirk} needs a near miss"),
        };
        ChainExample { before, step }
    }

    #[test]
    fn a_quirks_example_shows_it_and_a_near_miss_or_an_idle_call_does_not() {
        let idle = Case::new(Call::LateUpdate, Reading::DOCUMENTED);
        let mut chain_examples = 0;
        for &quirk in Quirk::ALL {
            for case in examples(Subject::Quirk(quirk)) {
                assert!(call_shows_quirk(quirk, &case, &case.model()), "{quirk}");
                assert!(!call_shows_quirk(quirk, &idle, &idle.model()), "{quirk}");
            }
            for example in Subject::Quirk(quirk).examples() {
                if let Example::Chain(chain) = example {
                    assert!(
                        chain_shows_quirk(quirk, &chain)
                            && !chain_shows_quirk(quirk, &near_miss(quirk, &chain)),
                        "{quirk}"
                    );
                    chain_examples += 1;
                }
            }
        }
        assert_eq!(chain_examples, 8);
    }
}
