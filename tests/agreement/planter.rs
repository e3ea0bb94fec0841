//! Puts wrong answers before `check` and `conform`.

use std::sync::LazyLock;

use followspec_calls::port::{Port, PortError};
use followspec_calls::record::{Record, Writer};
use followspec_calls::{Case, DEFAULT_TOLERANCE, Implementation, Outcome, ReadingOverride};
use followspec_check::conformance::{self, CompareOptions, ConformanceTally, TestVectors};
use followspec_check::property::PropertyTallies;
use followspec_spec::{Law, Reading, Rule};

pub const READING: Reading = Reading::OBSERVED;

const VECTORS: TestVectors =
    TestVectors { seed: 0, reading: READING, call: None, rule: None, condition: None };

/// The start of what `conform` asks.
pub static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| VECTORS.cases().take(600).collect());

/// A port that is the model, but for what the function does to its answers.
pub struct Planted<F>(pub F);

impl<F: Fn(&Case, &mut Outcome)> Planted<F> {
    fn answer(&self, case: &Case) -> Outcome {
        let mut outcome = case.model();
        (self.0)(case, &mut outcome);
        outcome
    }

    fn in_a_log(&self, standard: CompareOptions) -> ConformanceTally {
        let line = |case: &Case| Writer::default().format_record(case, &self.answer(case)) + "\n";
        let log: String = CASES.iter().map(line).collect();
        let model = &mut Implementation::Model;
        conformance::check_log(
            log.as_bytes(),
            ReadingOverride::default(),
            standard,
            PropertyTallies::default(),
            model,
            |_| {},
        )
        .tally
    }

    /// What `check` and `conform` each make of it.
    pub fn tallies(mut self, standard: CompareOptions) -> [ConformanceTally; 2] {
        let cases = CASES.iter().copied();
        let tested = conformance::check_port(
            &mut self,
            cases,
            VECTORS,
            standard,
            PropertyTallies::default(),
            &mut Implementation::Model,
        );
        let tested = tested.unwrap();
        assert_eq!(tested.smallest.is_none(), tested.tally.wrong_answers.is_empty());
        [self.in_a_log(standard), tested.tally]
    }

    #[track_caller]
    pub fn must_be_caught(self, what: &str) {
        for tally in self.tallies(usual()) {
            assert!(tally.mismatches > 0 && !held(&tally), "{what} was missed");
        }
    }
}

impl<F: Fn(&Case, &mut Outcome)> Port for Planted<F> {
    fn ask(&mut self, case: &Case, _name: Option<&str>) -> Result<Record, PortError> {
        let answer = self.answer(case);
        Ok(Record::new(*case, answer.after, Some(answer.effects)))
    }

    fn finish(&mut self) -> Result<(), PortError> {
        Ok(())
    }
}

pub fn held(tally: &ConformanceTally) -> bool {
    tally.verdict("case", &[]).is_ok()
}

pub fn usual() -> CompareOptions {
    CompareOptions::with_tolerance(DEFAULT_TOLERANCE)
}

pub fn allowing(rules: &[Rule], laws: &[Law]) -> CompareOptions {
    CompareOptions {
        allowed_rules: rules.iter().copied().collect(),
        allowed_laws: laws.iter().copied().collect(),
        ..usual()
    }
}
