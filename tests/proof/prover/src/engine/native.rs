//! The real engine, on which what the solver finds is replayed.

use std::fmt::{self, Display};
use std::panic::catch_unwind;

use fearless_simd::Level;
use followspec_calls::generator::{ShrinkOptions, shrink};
use followspec_calls::record::Writer;
use followspec_calls::{Case, Outcome};
use followspec_check::verify::VerifyFailure;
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

/// What goes into a batch: `length` calls, after any further ones have been in it and been cleared.
/// All take the call and the reading of the first.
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

    /// The simplest form of the failure, if there is one.
    pub fn counterexample(self) -> Option<Counterexample> {
        if !self.fails() {
            return None;
        }
        let alone = |&case: &Case| BatchInput { set: self.set, cases: vec![case], length: 1 };
        let mut load = (0..self.length)
            .map(|index| alone(&self.case(index)))
            .find(BatchInput::fails)
            .unwrap_or(self);
        for index in 0..load.cases.len() {
            let keep = ShrinkOptions { keep_call: index > 0, keep_reading: false };
            let fails_with = |case: &Case| load.with_case(index, case).fails();
            load = load.with_case(index, &shrink(&load.cases[index], keep, fails_with));
        }
        Some(load.to_counterexample())
    }

    /// The call that is really made at the index.
    fn case(&self, index: usize) -> Case {
        Case { call: self.cases[0].call, reading: self.cases[0].reading, ..self.cases[index] }
    }

    fn with_case(&self, index: usize, case: &Case) -> BatchInput {
        let mut load = self.clone();
        load.cases[index] = *case;
        load
    }

    /// The first index at which the engine is wrong, with its answer. It is an error if it panics.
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
        let company: Vec<Case> = (0..self.length).map(|index| self.case(index)).collect();
        let Ok(Some((index, engine))) = self.first_mismatch() else {
            let records = company.iter().map(|case| Writer::default().format_question(case) + "\n");
            let explanation = "The engine panics.\n".to_owned();
            return Counterexample { case: company[0], records: records.collect(), explanation };
        };
        let case = company[index];
        let finding =
            VerifyFailure { case, model: case.model(), engine, context: company, canary: None };
        let mut explanation = finding.explanation();
        if self.cases.len() > 1 {
            explanation += &format!("\nThe wrong answer is at index {index}.\n");
        }
        for earlier in &self.cases[self.length..] {
            explanation +=
                &format!("The batch had held {}\n", Writer::default().format_question(earlier));
        }
        Counterexample { case, records: finding.records(), explanation }
    }
}
