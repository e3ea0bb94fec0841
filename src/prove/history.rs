//! A conjecture over time as a [`TransitionSystem`], each of whose steps is one call of a history.

use followspec_calls::{Field, History, Output, Part, Step, field};
use followspec_prove_words::{INPUT_WORDS, READING, encode_input, encode_reading};
use followspec_spec::fields::Value;
use followspec_spec::{Call, Reading};

use crate::conjecture::TemporalConjecture;
use crate::layout::{WordSlot, decode_case, symbolic_input};
use crate::logic::{Trace, TransitionSystem, Wire};
use crate::translation::{CallWires, Translation, VerdictWires};

/// The input word that chooses the call. It follows the call's own input.
const CALL: usize = INPUT_WORDS;

/// Every candidate invariant is copied into every step of a query.
const MAX_CANDIDATES: usize = 2000;

/// One call of a history, to which a conjecture adds its verdict and its own state.
pub struct SymbolicStep {
    pub system: TransitionSystem,
    /// The words that the call is given.
    pub input: Vec<Wire>,
    /// A word: the call's index in [`Call::ALL`].
    pub call: Wire,
    pub wires: CallWires,
    /// Whether it is a later call than the first.
    pub has_started: Wire,
    /// The text of each of the system's candidate invariants.
    pub candidates: Vec<String>,
}

/// The transition system of a conjecture.
pub struct HistorySystem {
    pub step: SymbolicStep,
    pub verdict: VerdictWires,
    reading: Option<Reading>,
}

impl SymbolicStep {
    /// `None` stands for any one reading.
    fn new(translation: &Translation, reading: Option<Reading>) -> SymbolicStep {
        let mut system = TransitionSystem::new(CALL + 1);
        let has_started = system.delay(Wire::TRUE);
        let mut input = symbolic_input(&mut system.circuit);

        let kinematic = system.latch();
        let is_kinematic = system.circuit.bit(kinematic.value, 0);
        let keeps_position = system.circuit.and(has_started, is_kinematic);
        let mut carried = vec![(kinematic, output_slots(field!(kinematic))[0])];
        for field in Part::Entity.fields().filter(|field| field.is_carried(true)) {
            let is_carried = if field.is_carried(false) { has_started } else { keeps_position };
            for (slot, after) in WordSlot::for_field(field).into_iter().zip(output_slots(field)) {
                let latch = system.latch();
                input[slot.index] = system.circuit.ite(is_carried, latch.value, input[slot.index]);
                carried.push((latch, after));
            }
        }
        let kept_reading = system.latch();
        input[READING] = match reading {
            Some(reading) => system.circuit.word(encode_reading(reading)),
            None => system.circuit.ite(has_started, kept_reading.value, input[READING]),
        };
        system.set_next(kept_reading, input[READING]);

        // Each call is instantiated, and a multiplexer picks the one that the input chooses.
        let circuit = &mut system.circuit;
        let choice = circuit.input(CALL);
        let instances = Call::ALL.iter().map(|&call| {
            let mut wires = translation.instantiate(call, &input, circuit).to_vec();
            wires.push(circuit.word(call as u32));
            wires
        });
        let mut instances = Vec::from_iter(instances).into_iter();
        let mut chosen = instances.next().expect("there are calls");
        for (wires, bit) in instances.zip(0..) {
            let is_chosen = circuit.bit(choice, bit);
            chosen = wires
                .iter()
                .zip(chosen)
                .map(|(&own, other)| circuit.ite(is_chosen, own, other))
                .collect();
        }
        let call = chosen.pop().expect("it was pushed");
        let wires = CallWires::from_slice(&chosen);

        for (latch, after) in carried {
            system.set_next(latch, wires.output[after.index]);
        }
        SymbolicStep { system, input, call, wires, has_started, candidates: Vec::new() }
    }

    /// The flags that a call leaves to the next, as in `after.forcemove`, each with its wire.
    pub fn carried_flags(&mut self) -> Vec<(String, Wire)> {
        let is_flag = |field: &Field| matches!(field.example_value(), Value::Flag(_));
        let flags = Part::Entity.fields().filter(|field| field.is_carried(false)).filter(is_flag);
        let circuit = &mut self.system.circuit;
        flags
            .map(|field| {
                (format!("after.{field}"), output_slots(field)[0].read(circuit, &self.wires.output))
            })
            .collect()
    }

    /// Offers `guard implies claim` as an invariant, unless that is trivial or has been offered, or
    /// there are enough.
    pub fn add_candidate(&mut self, guard: Wire, claim: Wire, text: impl FnOnce() -> String) {
        let TransitionSystem { circuit, candidates, .. } = &mut self.system;
        if candidates.len() == MAX_CANDIDATES {
            return;
        }
        let unguarded = circuit.not(guard);
        let wire = circuit.or(unguarded, claim);
        if circuit.constant(wire).is_none() && !candidates.contains(&wire) {
            candidates.push(wire);
            self.candidates.push(text());
        }
    }
}

fn output_slots(field: Field) -> Vec<WordSlot> {
    WordSlot::for_output(Output::Field(field.index))
}

impl HistorySystem {
    pub fn new(
        conjecture: &dyn TemporalConjecture,
        reading: Option<Reading>,
        translation: &Translation,
    ) -> HistorySystem {
        let mut step = SymbolicStep::new(translation, reading);
        let verdict = conjecture.encode_step(&mut step);
        HistorySystem { step, verdict, reading }
    }

    /// The history that a trace stands for, run on the model.
    pub fn decode(&self, trace: &Trace) -> Vec<Step> {
        let case = |words: &Vec<u32>| {
            // The highest bit that is set wins, as in the multiplexer.
            let index = (1..Call::ALL.len()).rfind(|index| words[CALL] >> (index - 1) & 1 == 1);
            let mut case = decode_case(Call::ALL[index.unwrap_or(0)], words);
            case.reading = self.reading.unwrap_or(case.reading);
            case
        };
        History::new(trace.iter().map(case).collect()).model()
    }
}

pub fn encode_history(steps: &[Step]) -> Trace {
    let words = |Step { case, .. }: &Step| {
        let choice = (1 << case.call as u32) >> 1;
        [&encode_input(case.reading, case.before, case.world)[..], &[choice]].concat()
    };
    steps.iter().map(words).collect()
}

#[cfg(test)]
pub(crate) mod tests {
    use followspec_calls::generator::{RandomSource, Rng, random_history};
    use followspec_spec::fields::Identical;
    use followspec_spec::{Law, Verdict};

    use super::*;
    use crate::Conjecture;
    use crate::translation::tests::embedded;

    /// Asserts that the system gives the conjecture's verdicts on random histories, and returns those.
    /// Later calls ask for changes that a history does not allow, which both sides must ignore.
    pub fn compare_verdicts(
        conjecture: &dyn Conjecture,
        translation: &Translation,
        seed: u64,
        histories: u64,
    ) -> Vec<Verdict> {
        let system = HistorySystem::new(
            conjecture.as_temporal().unwrap(),
            conjecture.reading(),
            translation,
        );
        let mut all = Vec::new();
        for index in 0..histories {
            let rng = &mut Rng::new(seed, index);
            let (mut history, other) = (random_history(rng), random_history(rng).calls[0]);
            history.calls.truncate(8);
            for case in &mut history.calls[1..] {
                case.reading = other.reading;
                for field in
                    Part::Entity.fields().filter(|field| field.is_carried(true) || rng.chance(1))
                {
                    field.set(case, field.get(&other).unwrap());
                }
            }
            let trace =
                encode_history(&Vec::from_iter(history.calls.iter().copied().map(Step::on_model)));
            history.calls[0].reading = conjecture.reading().unwrap_or(history.calls[0].reading);
            let steps = history.model();
            assert!(
                system.decode(&trace).iter().zip(&steps).all(|(a, b)| a.case.identical(&b.case))
            );

            let mut is_in_scope = true;
            for (values, expected) in
                system.step.system.simulate(&trace).zip(conjecture.verdicts(&steps))
            {
                let holds = |wire: Wire| values[wire.index()] == 1;
                is_in_scope &= system.step.system.constraints.iter().all(|one| holds(one.holds));
                let found = match system.verdict {
                    VerdictWires { applies, .. } if !is_in_scope || !holds(applies) => {
                        Verdict::DoesNotApply
                    }
                    VerdictWires { is_broken, .. } if holds(is_broken) => Verdict::Broken,
                    _ => Verdict::Holds,
                };
                assert_eq!(
                    found,
                    expected,
                    "{} on history {index} of seed {seed}",
                    conjecture.name()
                );
                all.push(found);
            }
        }
        all
    }

    #[test]
    fn the_system_of_a_law_agrees_with_the_law() {
        for law in Law::ALL.iter().filter(|law| law.uses_time()) {
            let verdicts = compare_verdicts(law, &embedded(), 0, 1500);
            assert!(
                verdicts.iter().filter(|&&verdict| verdict == Verdict::Holds).count() > 50,
                "{law}"
            );
        }
    }
}
