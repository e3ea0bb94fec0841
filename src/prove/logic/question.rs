//! "Is there an input that makes this flag true?"

use super::circuit::{Circuit, Origin, Wire};
use super::gate::{Arithmetic, Gate};

/// A flag, in a circuit that holds little else.
pub struct Question {
    pub circuit: Circuit,
    pub goal: Wire,
}

impl Question {
    pub fn new(source: &Circuit, goal: Wire) -> Question {
        let mut circuit = Circuit::default();
        let goal = circuit.copy(source, &[goal], Circuit::input)[0];
        Question { circuit, goal }
    }

    pub fn holds_for(&self, inputs: &[u32]) -> bool {
        self.circuit.evaluate(inputs)[self.goal.index()] == 1
    }

    /// The wires whose values a solver chooses: the inputs, and the results of arithmetic.
    pub(super) fn unknowns(&self) -> Vec<Wire> {
        let mut cone = self.circuit.cone(&[self.goal]);
        cone.retain(|&wire| {
            matches!(self.circuit[wire], Origin::Input(_)) || self.arithmetic(wire).is_some()
        });
        cone
    }

    pub(super) fn arithmetic(&self, wire: Wire) -> Option<Arithmetic> {
        match self.circuit[wire] {
            Origin::Apply(Gate::Arithmetic(arithmetic), _) => Some(arithmetic),
            _ => None,
        }
    }
}
