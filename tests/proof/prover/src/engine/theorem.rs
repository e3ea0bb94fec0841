//! Proves the engine equivalent to the model, lane by lane, for one call and one instruction set.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use followspec_calls::{Case, Outcome};
use followspec_prove::logic::{Circuit, Query, QueryResult, Solver, Wire, solve};
use followspec_prove::{ProofStatus, Translation, WordSlot, decode_case, symbolic_input};
use followspec_prove_words::{INPUT_WORDS, OUTPUT_WORDS, READING, encode_output};
use followspec_spec::Call;

use super::lanes::LaneOwners;
use super::native::{BatchInput, InstructionSet};
use crate::ir::Module;
use crate::model::sample;
use crate::translate::{Parameter, TranslatedFunction, translate};

/// The number of generated batches on which a translation is compared with the native code.
const SPOT_CHECKS: u64 = 40;

/// A batch of `length` entities, which has held `earlier` ones before.
#[derive(Clone, Copy)]
struct BatchShape {
    length: usize,
    earlier: usize,
}

/// Loops are unrolled, so the proof is bounded: it covers these batch shapes.
const BATCH_SHAPES: [BatchShape; 4] = [
    BatchShape { length: 1, earlier: 0 },
    BatchShape { length: 23, earlier: 0 },
    BatchShape { length: 16, earlier: 16 },
    BatchShape { length: 7, earlier: 16 },
];

#[derive(Clone, Copy)]
pub struct EngineTheorem {
    pub set: InstructionSet,
    pub call: Call,
}

/// The engine's circuit for one batch.
struct TranslatedBatch {
    theorem: EngineTheorem,
    shape: BatchShape,
    engine: TranslatedFunction,
}

impl EngineTheorem {
    pub const DOMAIN: &str =
        "every input and every reading, in each lane of full, partial and reused blocks";

    pub fn name(self) -> String {
        format!("engine.{}.{} is the model's, and cannot panic", self.set, self.call)
    }

    pub fn prove(
        self,
        module: &Module,
        model: &Translation,
        solver: &mut impl Solver,
    ) -> Result<ProofStatus> {
        ensure!(
            self.set.is_available(),
            "this processor lacks {}, so nothing can be replayed",
            self.set
        );
        // All lanes go into one circuit with one copy of the model, so identical goals are proved
        // once.
        let mut circuit = Circuit::default();
        let input = symbolic_input(&mut circuit);
        let expected = model.instantiate(self.call, &input, &mut circuit).output;
        let mut proved: HashSet<Wire> = HashSet::new();

        for shape in BATCH_SHAPES {
            let batch = TranslatedBatch::new(module, self, shape)?;
            let panics = Query::new(&batch.engine.circuit, batch.engine.panics);
            if let Some(failure) = batch.failure(solve(&panics, solver)) {
                return Ok(failure);
            }
            batch.test_against_native_code()?;

            let owners = LaneOwners::new(&batch.engine.circuit, &batch.engine.output);
            for (lane, output) in batch.engine.output.chunks(OUTPUT_WORDS).enumerate() {
                let output = owners.isolate(lane, output, &mut circuit);
                let goal = any_differs(&mut circuit, &expected, &output);
                if proved.contains(&goal) {
                    continue;
                }
                match solve(&Query::new(&circuit, goal), solver) {
                    QueryResult::Unsat(_) => drop(proved.insert(goal)),
                    QueryResult::Unknown(reason) => return Ok(ProofStatus::Undecided(reason)),
                    QueryResult::Sat(inputs) => {
                        if let Some(failure) =
                            batch.confirm_lane_mismatch(lane, &inputs, model, solver)
                        {
                            return Ok(failure);
                        }
                    }
                }
            }
        }
        Ok(ProofStatus::Proved(Vec::new()))
    }
}

impl TranslatedBatch {
    fn new(module: &Module, theorem: EngineTheorem, shape: BatchShape) -> Result<TranslatedBatch> {
        let entities = shape.length + shape.earlier;
        let parameters = [
            Parameter::Input(entities * INPUT_WORDS),
            Parameter::Integer(entities),
            Parameter::Integer(theorem.call as usize),
            Parameter::Output(shape.length * OUTPUT_WORDS),
            Parameter::Integer(shape.length),
        ];
        let engine = translate(module, &format!("@engine_{}", theorem.set), &parameters)?;
        Ok(TranslatedBatch { theorem, shape, engine })
    }

    /// Decodes the inputs of a solver's model. Words past the end of the list are 0.
    fn decode_batch(&self, inputs: &[u32]) -> BatchInput {
        let case = |index: usize| {
            decode_case(self.theorem.call, inputs.get(index * INPUT_WORDS..).unwrap_or_default())
        };
        let BatchShape { length, earlier } = self.shape;
        BatchInput {
            set: self.theorem.set,
            cases: (0..length + earlier).map(case).collect(),
            length,
        }
    }

    fn test_against_native_code(&self) -> Result<()> {
        let mut input_batch = self.decode_batch(&[]);
        let mut samples = (0..).map(sample);
        for _ in 0..SPOT_CHECKS {
            for (case, sample) in input_batch.cases.iter_mut().zip(&mut samples) {
                *case = Case { call: self.theorem.call, ..sample };
            }
            let values = self.engine.circuit.evaluate(input_batch.inputs().as_flattened());
            let batch = input_batch.run();
            for (lane, wires) in self.engine.output.chunks(OUTPUT_WORDS).enumerate() {
                let Outcome { after, effects, rules } = Outcome::from_batch(&batch, lane);
                let native = encode_output(after, effects, rules);
                let translated: Vec<u32> = wires.iter().map(|wire| values[wire.index()]).collect();
                let agrees =
                    WordSlot::all_outputs().iter().all(|slot| slot.agrees(&native, &translated));
                ensure!(agrees, "lane {lane} of the engine is mistranslated");
            }
        }
        Ok(())
    }

    /// The isolated lane fails on the input `own`, with its neighbours unconstrained. Checks
    /// whether a real batch fails too.
    fn confirm_lane_mismatch(
        &self,
        lane: usize,
        own: &[u32],
        model: &Translation,
        solver: &mut impl Solver,
    ) -> Option<ProofStatus> {
        let mut inputs = vec![0; lane * INPUT_WORDS];
        inputs.extend((0..INPUT_WORDS).map(|index| own.get(index).unwrap_or(&0)));
        inputs[READING] = inputs[lane * INPUT_WORDS + READING];
        if let Some(counterexample) = self.decode_batch(&inputs).counterexample() {
            return Some(ProofStatus::Refuted(Box::new(counterexample)));
        }

        // The failure needs particular neighbours, or is spurious. Query the whole batch.
        let mut circuit = self.engine.circuit.clone();
        let mut input: Vec<Wire> =
            (0..INPUT_WORDS).map(|index| circuit.input(lane * INPUT_WORDS + index)).collect();
        input[READING] = circuit.input(READING);
        let expected = model.instantiate(self.theorem.call, &input, &mut circuit).output;
        let goal = any_differs(&mut circuit, &expected, &self.engine.output[lane * OUTPUT_WORDS..]);
        self.failure(solve(&Query::new(&circuit, goal), solver))
    }

    /// Interprets the result of a query about the whole batch. `None` means that it cannot fail.
    fn failure(&self, result: QueryResult) -> Option<ProofStatus> {
        Some(match result {
            QueryResult::Unsat(_) => return None,
            QueryResult::Unknown(reason) => ProofStatus::Undecided(reason),
            QueryResult::Sat(inputs) => match self.decode_batch(&inputs).counterexample() {
                Some(counterexample) => ProofStatus::Refuted(Box::new(counterexample)),
                None => ProofStatus::Undecided(
                    "a failure that the solver found did not happen".to_owned(),
                ),
            },
        })
    }
}

fn any_differs(circuit: &mut Circuit, a: &[Wire], b: &[Wire]) -> Wire {
    let slots = WordSlot::all_outputs().iter();
    let differences: Vec<Wire> = slots.map(|slot| slot.differs(circuit, a, b)).collect();
    circuit.any(&differences)
}
