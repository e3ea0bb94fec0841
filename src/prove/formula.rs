//! A user's formula as wires. This follows `language::evaluate` line by line.

use super::layout::WordSlot;
use super::logic::{Circuit, FloatOp, Gate, Wire};
use super::translation::CallWires;
use followspec_calls::{Output, Part};
use followspec_check::expr::{Formula, IntTerm, Operator, Relation, Term};
use followspec_check::property::CallVariable;
use followspec_prove_words::{FAULT, HAS_FOLLOWING, HAS_PLAYER, HAS_PROBE, JUMPED};
use followspec_spec::Call;

/// Adds formulas about one call to the circuit that holds the call.
pub struct FormulaEncoder<'a> {
    pub circuit: &'a mut Circuit,
    pub call: Call,
    pub wires: &'a CallWires,
}

impl FormulaEncoder<'_> {
    pub fn formula(&mut self, formula: &Formula<CallVariable>) -> Wire {
        match formula {
            Formula::Constant(truth) => Wire::from_bool(*truth),
            Formula::Flag(aspect) => self.variable(*aspect),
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
                let (excuse, conclusion) = (self.negation(premise), self.formula(conclusion));
                self.circuit.or(excuse, conclusion)
            }
            Formula::Iff(left, right) => {
                let (left, not_right) = (self.formula(left), self.negation(right));
                self.circuit.xor(left, not_right)
            }
            Formula::CompareFloats(left, relation, right) => {
                let (left, right) = (self.float(left), self.float(right));
                self.compare(*relation, left, right, Gate::Equal, float_less)
            }
            Formula::CompareInts(left, relation, right) => {
                match [*left, *right].map(|whole| self.integer(whole)) {
                    [Some(left), Some(right)] => {
                        self.compare(*relation, left, right, Gate::Same, signed_less)
                    }
                    // To a constant beyond 32 bits, all variables compare alike.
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

    pub fn negation(&mut self, formula: &Formula<CallVariable>) -> Wire {
        let wire = self.formula(formula);
        self.circuit.not(wire)
    }

    fn compare(
        &mut self,
        relation: Relation,
        left: Wire,
        right: Wire,
        equality: Gate,
        less: fn(&mut Circuit, Wire, Wire) -> Wire,
    ) -> Wire {
        let equal = self.circuit.apply(equality, &[left, right]);
        match relation {
            Relation::Equal => equal,
            Relation::Unequal => self.circuit.not(equal),
            Relation::Less => less(self.circuit, left, right),
            Relation::AtMost => {
                let less = less(self.circuit, left, right);
                self.circuit.or(less, equal)
            }
            Relation::Greater | Relation::AtLeast => {
                self.compare(relation.swapped(), right, left, equality, less)
            }
        }
    }

    fn float(&mut self, term: &Term<CallVariable>) -> Wire {
        match term {
            Term::Constant(number) => self.circuit.float(*number),
            Term::Number(aspect) => self.variable(*aspect),
            Term::Integer(aspect) => {
                let integer = self.variable(*aspect);
                self.circuit.float_op(FloatOp::Convert, &[integer])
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
                self.circuit.float_op(FloatOp::Root, &[squares])
            }
        }
    }

    /// A word, unless it is a constant that does not fit in one.
    fn integer(&mut self, whole: IntTerm<CallVariable>) -> Option<Wire> {
        Some(match whole {
            IntTerm::Constant(integer) => {
                self.circuit.word(i32::try_from(integer).ok()?.cast_unsigned())
            }
            IntTerm::Variable(aspect) => self.variable(aspect),
        })
    }

    /// A flag, or else a word.
    fn variable(&mut self, aspect: CallVariable) -> Wire {
        let CallWires { seen, answer, .. } = self.wires;
        let (slot, row) = match aspect {
            CallVariable::Call => return self.circuit.word(self.call as u32),
            CallVariable::Input { field, axis } => (WordSlot::for_field(field)[axis], seen),
            CallVariable::Present(Part::Player) => (WordSlot::boolean(HAS_PLAYER), seen),
            CallVariable::Present(Part::Following) => (WordSlot::boolean(HAS_FOLLOWING), seen),
            CallVariable::Present(_) => return Wire::TRUE,
            CallVariable::After { field, axis } => {
                (WordSlot::for_output(Output::Field(field.index))[axis], answer)
            }
            CallVariable::Fired(rule) => (WordSlot::for_rule(rule), answer),
            CallVariable::Jumped => (WordSlot::boolean(JUMPED), answer),
            CallVariable::Probed => (WordSlot::boolean(HAS_PROBE), answer),
            CallVariable::Faulted => {
                let bits = bits(self.circuit, answer[FAULT]);
                return self.circuit.any(&bits);
            }
        };
        slot.read(self.circuit, row)
    }
}

/// The number is no NaN, and no further from zero than the limit.
pub fn is_within(circuit: &mut Circuit, number: Wire, limit: f32) -> Wire {
    let (size, beyond) = (circuit.abs(number), circuit.float(limit.next_up()));
    float_less(circuit, size, beyond)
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
    circuit.apply(Gate::Less, &[left, right])
}

fn signed_less(circuit: &mut Circuit, left: Wire, right: Wire) -> Wire {
    let [left, right] = [left, right].map(|word| bits(circuit, word));
    circuit.integer_less(true, &left, &right)
}

fn bits(circuit: &mut Circuit, word: Wire) -> Vec<Wire> {
    (0..32).map(|index| circuit.bit(word, index)).collect()
}
