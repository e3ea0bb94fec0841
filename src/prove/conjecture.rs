//! Something that is said of every call.

use super::layout::symbolic_input;
use super::logic::Circuit;
use super::samples::sample_case;
use super::translation::{Translation, VerdictWires};
use followspec_calls::Case;
use followspec_spec::{Call, Law, Reading, Verdict};

/// A conjecture is stated twice: as wires for the solver, and natively, to replay what that finds.
pub trait Conjecture: Sync {
    fn name(&self) -> String;

    /// The inputs that it speaks of, as the end of a sentence.
    fn domain(&self) -> String {
        "every input and every reading".to_owned()
    }

    /// The one reading that it speaks of, unless it speaks of all.
    fn reading(&self) -> Option<Reading> {
        None
    }

    /// In terms of the circuit's first inputs. Outside what it covers, it does not apply.
    fn encode(&self, translation: &Translation, call: Call, circuit: &mut Circuit) -> VerdictWires;

    /// On the real model.
    fn evaluate(&self, case: &Case) -> Verdict;

    /// Its premises besides its precondition. Each is a conjecture that applies where that premise is
    /// met, and whose name says why this one is vacuous if it never is.
    fn inner_premises(&self) -> Vec<Box<dyn Conjecture>> {
        Vec::new()
    }

    /// Calls to try before the solver is asked, which is far slower at finding the obvious.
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
