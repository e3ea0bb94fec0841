//! The compiler from a property's formulas to a circuit.
//!
//! It mirrors the evaluator in `followspec_check::expr` case by case, and differential tests in
//! `property.rs` check that the two agree.

use followspec_calls::{Output, Part};
use followspec_check::expr::{Formula, IntTerm, Operator, Relation, Signal, Term};
use followspec_check::property::CallVariable;
use followspec_prove_words::{FAULT, HAS_FOLLOWING, HAS_PLAYER, HAS_PROBE, JUMPED};

use crate::layout::WordSlot;
use crate::logic::{Circuit, FloatOp, Gate, Wire};
use crate::translation::CallWires;

type CallSignal = Signal<CallVariable>;

/// Compiles formulas about one call into the circuit that contains the call.
pub struct FormulaEncoder<'a> {
    pub circuit: &'a mut Circuit,
    /// A word: the call's index in `Call::ALL`.
    pub call: Wire,
    pub wires: &'a CallWires,
    /// The value of each of the expression's registers at this call.
    pub registers: &'a [Wire],
}

impl FormulaEncoder<'_> {
    pub fn formula(&mut self, formula: &Formula<CallSignal>) -> Wire {
        match formula {
            Formula::Constant(value) => Wire::from_bool(*value),
            Formula::Flag(variable) => self.signal(*variable),
            Formula::Not(inner) => self.negation(inner),
            Formula::And(parts) => {
                let parts: Vec<Wire> = parts.iter().map(|part| self.formula(part)).collect();
                self.circuit.all(&parts)
            }
            Formula::Or(parts) => {
                let parts: Vec<Wire> = parts.iter().map(|part| self.formula(part)).collect();
                self.circuit.any(&parts)
            }
            Formula::Implies(premise, conclusion) => {
                let (not_premise, conclusion) = (self.negation(premise), self.formula(conclusion));
                self.circuit.or(not_premise, conclusion)
            }
            Formula::Iff(left, right) => {
                let (left, not_right) = (self.formula(left), self.negation(right));
                self.circuit.xor(left, not_right)
            }
            Formula::CompareFloats(left, relation, right) => {
                let (left, right) = (self.float(left), self.float(right));
                self.compare(*relation, left, right, Gate::FloatEqual, float_less)
            }
            Formula::CompareInts(left, relation, right) => {
                match [*left, *right].map(|operand| self.integer(operand)) {
                    [Some(left), Some(right)] => {
                        self.compare(*relation, left, right, Gate::WordEqual, signed_less)
                    }
                    // Every `i32` compares the same way with a constant that does not fit in 32
                    // bits.
                    _ => Wire::from_bool(formula.holds(&|_| 0.0)),
                }
            }
            Formula::Same(left, right) => {
                let (left, right) = (self.float(left), self.float(right));
                self.circuit.identical(left, right)
            }
            Formula::Finite(term) => {
                let number = self.float(term);
                is_within(self.circuit, number, f32::MAX)
            }
        }
    }

    pub fn negation(&mut self, formula: &Formula<CallSignal>) -> Wire {
        let wire = self.formula(formula);
        self.circuit.not(wire)
    }

    fn compare(
        &mut self,
        relation: Relation,
        left: Wire,
        right: Wire,
        equal_gate: Gate,
        less: fn(&mut Circuit, Wire, Wire) -> Wire,
    ) -> Wire {
        let equal = self.circuit.apply(equal_gate, &[left, right]);
        match relation {
            Relation::Equal => equal,
            Relation::Unequal => self.circuit.not(equal),
            Relation::Less => less(self.circuit, left, right),
            Relation::AtMost => {
                let less = less(self.circuit, left, right);
                self.circuit.or(less, equal)
            }
            Relation::Greater | Relation::AtLeast => {
                self.compare(relation.swapped(), right, left, equal_gate, less)
            }
        }
    }

    fn float(&mut self, term: &Term<CallSignal>) -> Wire {
        match term {
            Term::Constant(number) => self.circuit.float(*number),
            Term::Number(variable) => self.signal(*variable),
            Term::Integer(variable) => {
                let integer = self.signal(*variable);
                self.circuit.float_op(FloatOp::FromInt, &[integer])
            }
            Term::Negative(inner) => {
                let inner = self.float(inner);
                self.circuit.negate(inner)
            }
            Term::Absolute(inner) => {
                let inner = self.float(inner);
                self.circuit.abs(inner)
            }
            Term::Arithmetic(left, operator, right) => {
                let (left, right) = (self.float(left), self.float(right));
                binary_operation(self.circuit, *operator, left, right)
            }
            Term::Length(parts) => {
                let mut squares = self.circuit.float(0.0);
                for part in parts {
                    let number = self.float(part);
                    let square = self.circuit.float_op(FloatOp::Multiply, &[number, number]);
                    squares = self.circuit.float_op(FloatOp::Add, &[squares, square]);
                }
                self.circuit.float_op(FloatOp::Sqrt, &[squares])
            }
        }
    }

    /// Returns `None` for a constant that does not fit in a word.
    fn integer(&mut self, operand: IntTerm<CallSignal>) -> Option<Wire> {
        Some(match operand {
            IntTerm::Constant(integer) => {
                self.circuit.word(i32::try_from(integer).ok()?.cast_unsigned())
            }
            IntTerm::Variable(variable) => self.signal(variable),
        })
    }

    /// A Boolean wire for a flag, and otherwise a word.
    pub fn signal(&mut self, signal: CallSignal) -> Wire {
        let variable = match signal {
            Signal::Variable(variable) => variable,
            Signal::Register(index) => return self.registers[index],
        };
        let CallWires { input, output, .. } = self.wires;
        let (slot, words) = match variable {
            CallVariable::Call => return self.call,
            CallVariable::Input { field, axis } => (WordSlot::for_field(field)[axis], input),
            CallVariable::Present(Part::Player) => (WordSlot::boolean(HAS_PLAYER), input),
            CallVariable::Present(Part::Following) => (WordSlot::boolean(HAS_FOLLOWING), input),
            CallVariable::Present(_) => return Wire::TRUE,
            CallVariable::After { field, axis } => {
                (WordSlot::for_output(Output::Field(field.index))[axis], output)
            }
            CallVariable::Fired(rule) => (WordSlot::for_rule(rule), output),
            CallVariable::Jumped => (WordSlot::boolean(JUMPED), output),
            CallVariable::Probed => (WordSlot::boolean(HAS_PROBE), output),
            CallVariable::Faulted => {
                let bits = bits(self.circuit, output[FAULT]);
                return self.circuit.any(&bits);
            }
        };
        slot.read(self.circuit, words)
    }
}

/// `abs(number) <= limit`, which is false for NaN.
pub fn is_within(circuit: &mut Circuit, number: Wire, limit: f32) -> Wire {
    let (magnitude, bound) = (circuit.abs(number), circuit.float(limit.next_up()));
    float_less(circuit, magnitude, bound)
}

fn binary_operation(circuit: &mut Circuit, operator: Operator, left: Wire, right: Wire) -> Wire {
    let takes_left = match operator {
        Operator::Add => return circuit.float_op(FloatOp::Add, &[left, right]),
        Operator::Subtract => return circuit.subtract(left, right),
        Operator::Multiply => return circuit.float_op(FloatOp::Multiply, &[left, right]),
        Operator::Divide => return circuit.float_op(FloatOp::Divide, &[left, right]),
        Operator::Min => float_less(circuit, left, right),
        Operator::Max => float_less(circuit, right, left),
    };
    circuit.ite(takes_left, left, right)
}

fn float_less(circuit: &mut Circuit, left: Wire, right: Wire) -> Wire {
    circuit.apply(Gate::FloatLess, &[left, right])
}

fn signed_less(circuit: &mut Circuit, left: Wire, right: Wire) -> Wire {
    let [left, right] = [left, right].map(|word| bits(circuit, word));
    circuit.integer_less(true, &left, &right)
}

fn bits(circuit: &mut Circuit, word: Wire) -> Vec<Wire> {
    (0..32).map(|index| circuit.bit(word, index)).collect()
}
