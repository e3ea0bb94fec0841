//! "Is there an input that makes this flag true?"

use super::circuit::{Circuit, Node, Wire};
use super::gate::{FloatOp, Gate};

/// A flag, in a circuit that holds little else.
pub struct Query {
    pub circuit: Circuit,
    pub goal: Wire,
}

impl Query {
    pub fn new(source: &Circuit, goal: Wire) -> Query {
        let mut circuit = Circuit::default();
        let goal = circuit.import(source, &[goal], Circuit::input)[0];
        Query { circuit, goal }
    }

    pub fn is_satisfied_by(&self, inputs: &[u32]) -> bool {
        self.circuit.evaluate(inputs)[self.goal.index()] == 1
    }

    /// The wires whose values a solver chooses: the inputs, and the results of arithmetic.
    pub(super) fn free_variables(&self) -> Vec<Wire> {
        let mut cone = self.circuit.cone(&[self.goal]);
        cone.retain(|&wire| {
            matches!(self.circuit[wire], Node::Input(_)) || self.float_op(wire).is_some()
        });
        cone
    }

    pub(super) fn float_op(&self, wire: Wire) -> Option<FloatOp> {
        match self.circuit[wire] {
            Node::Apply(Gate::Arithmetic(arithmetic), _) => Some(arithmetic),
            _ => None,
        }
    }
}
