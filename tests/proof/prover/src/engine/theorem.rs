//! The proof for one call on one instruction set.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use followspec_calls::{Case, Outcome};
use followspec_prove::logic::{Circuit, Question, Resolution, Solver, Wire, search};
use followspec_prove::{Ruling, Translation, WordSlot, any_input, case_of};
use followspec_prove_words::{ANSWER_WORDS, INPUT_WORDS, READING, write_answer};
use followspec_spec::Call;

use super::lanes::Owners;
use super::native::{InstructionSet, Load};
use crate::ir::Module;
use crate::samples::sample;
use crate::translate::{Parameter, Translated, translate};

/// How many generated batches a translation must answer as the native code does.
const TRIALS: u64 = 40;

/// A batch of `length` entities, which has held `earlier` ones before.
#[derive(Clone, Copy)]
struct Filling {
    length: usize,
    earlier: usize,
}

/// The length of a loop must be known, so the proof is of these batches.
const FILLINGS: [Filling; 4] = [
    Filling { length: 1, earlier: 0 },
    Filling { length: 23, earlier: 0 },
    Filling { length: 16, earlier: 16 },
    Filling { length: 7, earlier: 16 },
];

#[derive(Clone, Copy)]
pub struct EngineTheorem {
    pub set: InstructionSet,
    pub call: Call,
}

/// The engine's circuit for one batch.
struct TranslatedBatch {
    theorem: EngineTheorem,
    filling: Filling,
    engine: Translated,
}

impl EngineTheorem {
    pub const COVERS: &str =
        "every input and every reading, in each lane of full, partial and reused blocks";

    pub fn name(self) -> String {
        format!("engine.{}.{} is the model's, and cannot panic", self.set, self.call)
    }

    pub fn prove(
        self,
        module: &Module,
        model: &Translation,
        solver: &mut impl Solver,
    ) -> Result<Ruling> {
        ensure!(
            self.set.is_available(),
            "this processor lacks {}, so nothing can be replayed",
            self.set
        );
        // Every lane is brought into one circuit, beside one copy of the model.
        let mut circuit = Circuit::default();
        let input = any_input(&mut circuit);
        let expected = model.call(self.call, &input, &mut circuit).answer;
        let mut proved: HashSet<Wire> = HashSet::new();

        for filling in FILLINGS {
            let batch = TranslatedBatch::new(module, self, filling)?;
            let panics = Question::new(&batch.engine.circuit, batch.engine.panics);
            if let Some(failure) = batch.failure(search(&panics, solver)) {
                return Ok(failure);
            }
            batch.test_against_native_code()?;

            let owners = Owners::new(&batch.engine.circuit, &batch.engine.output);
            for (lane, answer) in batch.engine.output.chunks(ANSWER_WORDS).enumerate() {
                let answer = owners.isolate(lane, answer, &mut circuit);
                let goal = any_differs(&mut circuit, &expected, &answer);
                if proved.contains(&goal) {
                    continue;
                }
                match search(&Question::new(&circuit, goal), solver) {
                    Resolution::Impossible(_) => drop(proved.insert(goal)),
                    Resolution::Undecided(reason) => return Ok(Ruling::Undecided(reason)),
                    Resolution::Found(inputs) => {
                        if let Some(failure) = batch.look_into(lane, &inputs, model, solver) {
                            return Ok(failure);
                        }
                    }
                }
            }
        }
        Ok(Ruling::Proved(Vec::new()))
    }
}

impl TranslatedBatch {
    fn new(module: &Module, theorem: EngineTheorem, filling: Filling) -> Result<TranslatedBatch> {
        let entities = filling.length + filling.earlier;
        let parameters = [
            Parameter::Input(entities * INPUT_WORDS),
            Parameter::Integer(entities),
            Parameter::Integer(theorem.call as usize),
            Parameter::Output(filling.length * ANSWER_WORDS),
            Parameter::Integer(filling.length),
        ];
        let engine = translate(module, &format!("@engine_{}", theorem.set), &parameters)?;
        Ok(TranslatedBatch { theorem, filling, engine })
    }

    /// The batch that these words stand for. Those past the end of the list are 0.
    fn load(&self, inputs: &[u32]) -> Load {
        let case = |index: usize| {
            case_of(self.theorem.call, inputs.get(index * INPUT_WORDS..).unwrap_or_default())
        };
        let Filling { length, earlier } = self.filling;
        Load { set: self.theorem.set, cases: (0..length + earlier).map(case).collect(), length }
    }

    fn test_against_native_code(&self) -> Result<()> {
        let mut load = self.load(&[]);
        let mut samples = (0..).map(sample);
        for _ in 0..TRIALS {
            for (case, sample) in load.cases.iter_mut().zip(&mut samples) {
                *case = Case { call: self.theorem.call, ..sample };
            }
            let values = self.engine.circuit.evaluate(load.inputs().as_flattened());
            let batch = load.run();
            for (lane, wires) in self.engine.output.chunks(ANSWER_WORDS).enumerate() {
                let Outcome { after, effects, rules } = Outcome::of(&batch, lane);
                let native = write_answer(after, effects, rules);
                let translated: Vec<u32> = wires.iter().map(|wire| values[wire.index()]).collect();
                let agrees =
                    WordSlot::of_answer().iter().all(|slot| slot.agrees(&native, &translated));
                ensure!(agrees, "lane {lane} of the engine is mistranslated");
            }
        }
        Ok(())
    }

    /// The lane is wrong for this input of its own, if its neighbours may be anything at all.
    fn look_into(
        &self,
        lane: usize,
        own: &[u32],
        model: &Translation,
        solver: &mut impl Solver,
    ) -> Option<Ruling> {
        let mut inputs = vec![0; lane * INPUT_WORDS];
        inputs.extend((0..INPUT_WORDS).map(|index| own.get(index).unwrap_or(&0)));
        inputs[READING] = inputs[lane * INPUT_WORDS + READING];
        if let Some(refutation) = self.load(&inputs).refutation() {
            return Some(Ruling::Refuted(Box::new(refutation)));
        }

        // It may take particular neighbours, or impossible ones. Ask again, of the whole batch.
        let mut circuit = self.engine.circuit.clone();
        let mut input: Vec<Wire> =
            (0..INPUT_WORDS).map(|index| circuit.input(lane * INPUT_WORDS + index)).collect();
        input[READING] = circuit.input(READING);
        let expected = model.call(self.theorem.call, &input, &mut circuit).answer;
        let goal = any_differs(&mut circuit, &expected, &self.engine.output[lane * ANSWER_WORDS..]);
        self.failure(search(&Question::new(&circuit, goal), solver))
    }

    /// What the answer to a question about the whole batch means, unless all is well.
    fn failure(&self, resolution: Resolution) -> Option<Ruling> {
        Some(match resolution {
            Resolution::Impossible(_) => return None,
            Resolution::Undecided(reason) => Ruling::Undecided(reason),
            Resolution::Found(inputs) => match self.load(&inputs).refutation() {
                Some(refutation) => Ruling::Refuted(Box::new(refutation)),
                None => {
                    Ruling::Undecided("a failure that the solver found did not happen".to_owned())
                }
            },
        })
    }
}

fn any_differs(circuit: &mut Circuit, a: &[Wire], b: &[Wire]) -> Wire {
    let slots = WordSlot::of_answer().iter();
    let differences: Vec<Wire> = slots.map(|slot| slot.differs(circuit, a, b)).collect();
    circuit.any(&differences)
}
