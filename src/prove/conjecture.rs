//! The [`Conjecture`] trait, a claim about every call, and its implementation for the model's laws.

use followspec_calls::Case;
use followspec_spec::{Call, Law, Reading, Verdict};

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

    /// Adds its verdict to `circuit`, as a function of the first input words. Outside its domain,
    /// it does not apply.
    fn encode(&self, translation: &Translation, call: Call, circuit: &mut Circuit) -> VerdictWires;

    /// Its verdict on the compiled model.
    fn evaluate(&self, case: &Case) -> Verdict;

    /// Its premises other than the precondition, for the vacuity check. Each is a conjecture that
    /// applies where the premise is met, and whose name is the reason to give if it never is.
    fn inner_premises(&self) -> Vec<Box<dyn Conjecture>> {
        Vec::new()
    }

    /// Calls to test first: the solver is far slower at finding an obvious counterexample.
    fn samples(&self, seed: u64) -> Vec<Case> {
        (0..2000).map(|index| sample_case(seed, index)).collect()
    }

    /// Lines that say what is wrong with a counterexample.
    fn describe_failure(&self, case: &Case) -> Vec<String>;
}

impl Conjecture for Law {
    fn name(&self) -> String {
        self.id().to_owned()
    }

    fn encode(&self, translation: &Translation, call: Call, circuit: &mut Circuit) -> VerdictWires {
        let input = symbolic_input(circuit);
        translation.instantiate(call, &input, circuit).laws[*self as usize]
    }

    fn evaluate(&self, case: &Case) -> Verdict {
        let outcome = case.model();
        let own = case.law_verdicts(&outcome).find(|(law, _)| law == self);
        own.map_or(Verdict::DoesNotApply, |(_, verdict)| verdict)
    }

    fn describe_failure(&self, _: &Case) -> Vec<String> {
        vec![format!("The model breaks {self}.")]
    }
}
