//! Something that is said of every call.

use super::layout::any_input;
use super::logic::Circuit;
use super::samples::varied_case;
use super::translation::{Translation, VerdictWires};
use followspec_calls::Case;
use followspec_spec::{Call, Law, Reading, Verdict};

/// A conjecture is stated twice: as wires for the solver, and natively, to replay what that finds.
pub trait Conjecture: Sync {
    fn name(&self) -> String;

    /// The inputs that it speaks of, as the end of a sentence.
    fn covers(&self) -> String {
        "every input and every reading".to_owned()
    }

    /// The one reading that it speaks of, unless it speaks of all.
    fn reading(&self) -> Option<Reading> {
        None
    }

    /// In terms of the circuit's first inputs. Outside what it covers, it does not apply.
    fn wires(&self, translation: &Translation, call: Call, circuit: &mut Circuit) -> VerdictWires;

    /// On the real model.
    fn judge(&self, case: &Case) -> Verdict;

    /// Its premises besides its precondition. Each is a conjecture that applies where that premise is
    /// met, and whose name says why this one is vacuous if it never is.
    fn further_premises(&self) -> Vec<Box<dyn Conjecture>> {
        Vec::new()
    }

    /// Calls to try before the solver is asked, which is far slower at finding the obvious.
    fn samples(&self, seed: u64) -> Vec<Case> {
        (0..2000).map(|index| varied_case(seed, index)).collect()
    }

    /// Lines that say what is wrong with a counterexample.
    fn remarks(&self, case: &Case) -> Vec<String>;
}

impl Conjecture for Law {
    fn name(&self) -> String {
        self.id().to_owned()
    }

    fn wires(&self, translation: &Translation, call: Call, circuit: &mut Circuit) -> VerdictWires {
        let input = any_input(circuit);
        translation.call(call, &input, circuit).laws[*self as usize]
    }

    fn judge(&self, case: &Case) -> Verdict {
        let outcome = case.model();
        let own = case.verdicts(&outcome).find(|(law, _)| law == self);
        own.map_or(Verdict::DoesNotApply, |(_, verdict)| verdict)
    }

    fn remarks(&self, _: &Case) -> Vec<String> {
        vec![format!("The model breaks {self}.")]
    }
}
