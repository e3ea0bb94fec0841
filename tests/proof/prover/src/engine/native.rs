//! Replays and shrinks the solver's counterexamples on the compiled engine.

use std::fmt::{self, Display};
use std::panic::catch_unwind;

use fearless_simd::Level;
use followspec_calls::generator::{ShrinkOptions, shrink};
use followspec_calls::record::Writer;
use followspec_calls::{Case, LawSet, Outcome, Step};
use followspec_check::verify::{Context, VerifyFailure};
use followspec_engine::Batch;
use followspec_prove::Counterexample;
use followspec_prove_words::{InputWords, encode_input};
use followspec_spec::fields::Identical;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InstructionSet {
    Avx2,
    Sse2,
}

impl InstructionSet {
    pub const ALL: [InstructionSet; 2] = [InstructionSet::Avx2, InstructionSet::Sse2];

    pub fn is_available(self) -> bool {
        self == InstructionSet::Sse2 || Level::new().as_avx2().is_some()
    }
}

impl Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == InstructionSet::Avx2 { "avx2" } else { "sse2" })
    }
}

/// The first `length` cases are the batch. Any others are run in it first, and cleared. All use the
/// call and the reading of the first case.
#[derive(Clone)]
pub struct BatchInput {
    pub set: InstructionSet,
    pub cases: Vec<Case>,
    pub length: usize,
}

impl BatchInput {
    pub fn inputs(&self) -> Vec<InputWords> {
        self.cases.iter().map(|case| encode_input(case.reading, case.before, case.world)).collect()
    }

    pub fn run(&self) -> Batch {
        let (level, inputs, call) = (Level::new(), self.inputs(), self.cases[0].call);
        match (self.set, level.as_avx2(), level.as_sse2()) {
            (InstructionSet::Avx2, Some(simd), _) => {
                harness::batch(simd, &inputs, call, self.length)
            }
            (InstructionSet::Sse2, _, Some(simd)) => {
                harness::batch(simd, &inputs, call, self.length)
            }
            _ => panic!("this processor lacks {}", self.set),
        }
    }

    /// The shrunk counterexample, if the engine fails on this batch.
    pub fn counterexample(self) -> Option<Counterexample> {
        if !self.fails() {
            return None;
        }
        let alone = |&case: &Case| BatchInput { set: self.set, cases: vec![case], length: 1 };
        let mut batch = (0..self.length)
            .map(|index| alone(&self.case(index)))
            .find(BatchInput::fails)
            .unwrap_or(self);
        for index in 0..batch.cases.len() {
            let options = ShrinkOptions { keep_call: index > 0, keep_reading: false };
            let fails_with = |case: &Case| batch.with_case(index, case).fails();
            batch = batch.with_case(index, &shrink(&batch.cases[index], options, fails_with));
        }
        Some(batch.to_counterexample())
    }

    /// The case at `index`, with the batch's call and reading.
    fn case(&self, index: usize) -> Case {
        Case { call: self.cases[0].call, reading: self.cases[0].reading, ..self.cases[index] }
    }

    fn with_case(&self, index: usize, case: &Case) -> BatchInput {
        let mut batch = self.clone();
        batch.cases[index] = *case;
        batch
    }

    /// The first lane in which the engine differs from the model, with its outcome, or `Err` on a
    /// panic.
    fn first_mismatch(&self) -> std::thread::Result<Option<(usize, Outcome)>> {
        catch_unwind(|| {
            let batch = self.run();
            let mut outcomes =
                (0..self.length).map(|index| (index, Outcome::from_batch(&batch, index)));
            outcomes.find(|(index, outcome)| !outcome.identical(&self.case(*index).model()))
        })
    }

    fn fails(&self) -> bool {
        !matches!(self.first_mismatch(), Ok(None))
    }

    fn to_counterexample(&self) -> Counterexample {
        let context: Vec<Case> = (0..self.length).map(|index| self.case(index)).collect();
        let Ok(Some((index, engine))) = self.first_mismatch() else {
            let records = context.iter().map(|case| Writer::default().format_question(case) + "\n");
            let explanation = "The engine panics.\n".to_owned();
            return Counterexample {
                history: vec![Step::on_model(context[0])],
                records: records.collect(),
                explanation,
            };
        };
        let case = context[index];
        let (model, held, context) = (case.model(), LawSet::EMPTY, Context::Batch(context));
        let failure = VerifyFailure { case, model, engine, held, context, canary: None };
        let mut explanation = failure.explanation();
        if self.cases.len() > 1 {
            explanation += &format!("\nThe wrong answer is at index {index}.\n");
        }
        for earlier in &self.cases[self.length..] {
            explanation +=
                &format!("The batch had held {}\n", Writer::default().format_question(earlier));
        }
        Counterexample {
            history: vec![Step::on_model(case)],
            records: failure.records(),
            explanation,
        }
    }
}
