//! The [`Conjecture`] trait, a claim about every call or history, and its implementation for the
//! model's laws.

use followspec_calls::generator::{Rng, random_history};
use followspec_calls::{LawResults, LawSet, Step};
use followspec_spec::{Call, Law, Reading, Verdict};

use crate::history::SymbolicStep;
use crate::layout::symbolic_input;
use crate::logic::Circuit;
use crate::translation::{Translation, VerdictWires, sample_case};

/// A conjecture is defined twice: symbolically for the solver, and concretely to confirm and shrink
/// the solver's counterexamples.
pub trait Conjecture: Sync {
    fn name(&self) -> String;

    /// The inputs that it quantifies over, as a noun phrase.
    fn domain(&self) -> String {
        "every input and every reading".to_owned()
    }

    /// The reading that it is restricted to, if any.
    fn reading(&self) -> Option<Reading> {
        None
    }

    /// If it uses time, the encoding that replaces [`Conjecture::encode`].
    fn as_temporal(&self) -> Option<&dyn TemporalConjecture> {
        None
    }

    /// Adds its verdict to `circuit`, as a function of the first input words. Outside its domain,
    /// it does not apply.
    fn encode(&self, translation: &Translation, call: Call, circuit: &mut Circuit) -> VerdictWires;

    /// Its verdict at each call of a history that the compiled model has run.
    fn verdicts(&self, steps: &[Step]) -> Vec<Verdict>;

    /// Its premises other than the precondition, for the vacuity check. Each is a conjecture that
    /// applies where the premise is met, and whose name is the reason to give if it never is.
    fn inner_premises(&self) -> Vec<Box<dyn Conjecture>> {
        Vec::new()
    }

    /// Histories to test first: the solver is far slower at finding an obvious counterexample.
    fn samples(&self, seed: u64) -> Vec<Vec<Step>> {
        let sample = |index| match self.as_temporal() {
            Some(_) => random_history(&mut Rng::new(seed, index)).model(),
            None => vec![Step::on_model(sample_case(seed, index))],
        };
        (0..2000).map(sample).collect()
    }

    /// Lines that say what is wrong with the last call of a counterexample.
    fn describe_failure(&self, steps: &[Step]) -> Vec<String>;
}

pub trait TemporalConjecture {
    /// Adds its state, its domain and its candidate invariants to the step, and returns its verdict.
    fn encode_step(&self, step: &mut SymbolicStep) -> VerdictWires;
}

impl Conjecture for Law {
    fn name(&self) -> String {
        self.id().to_owned()
    }

    fn as_temporal(&self) -> Option<&dyn TemporalConjecture> {
        self.uses_time().then_some(self)
    }

    fn encode(&self, translation: &Translation, call: Call, circuit: &mut Circuit) -> VerdictWires {
        let input = symbolic_input(circuit);
        translation.instantiate(call, &input, circuit).laws[*self as usize][0]
    }

    fn verdicts(&self, steps: &[Step]) -> Vec<Verdict> {
        let mut held = LawSet::EMPTY;
        let verdict = |step: &Step| {
            let results = LawResults::evaluate(&step.outcome, &step.case, held);
            held = results.held;
            results.verdict(*self)
        };
        steps.iter().map(verdict).collect()
    }

    fn describe_failure(&self, _: &[Step]) -> Vec<String> {
        vec![format!("The model breaks {self}.")]
    }
}

impl TemporalConjecture for Law {
    fn encode_step(&self, step: &mut SymbolicStep) -> VerdictWires {
        let [alone, continued] = step.wires.laws[*self as usize];
        let latch = step.system.latch();
        let circuit = &mut step.system.circuit;
        let held = circuit.bit(latch.value, 0);
        let applies = circuit.ite(held, continued.applies, alone.applies);
        let is_broken = circuit.ite(held, continued.is_broken, alone.is_broken);
        let holds = circuit.xor(applies, is_broken);
        step.system.set_next(latch, holds);
        for (name, flag) in step.carried_flags() {
            for (prefix, claim) in [("", flag), ("not ", step.system.circuit.not(flag))] {
                step.add_candidate(applies, claim, || {
                    format!("{prefix}{name}, wherever the law applies")
                });
            }
        }
        VerdictWires { applies, is_broken }
    }
}
