//! A user's formula as wires. This follows `language::evaluate` line by line.

use super::layout::WordSlot;
use super::logic::{Arithmetic, Circuit, Gate, Wire};
use super::translation::CallWires;
use followspec_calls::{Output, Part};
use followspec_check::expr::{Formula, Operator, Relation, Term, Whole};
use followspec_check::property::Aspect;
use followspec_prove_words::{FAULT, HAS_FOLLOWING, HAS_PLAYER, HAS_PROBE, JUMPED};
use followspec_spec::Call;

/// Adds formulas about one call to the circuit that holds the call.
pub struct Wiring<'a> {
    pub circuit: &'a mut Circuit,
    pub call: Call,
    pub wires: &'a CallWires,
}

impl Wiring<'_> {
    pub fn formula(&mut self, formula: &Formula<Aspect>) -> Wire {
        match formula {
            Formula::Constant(truth) => Wire::flag(*truth),
            Formula::Flag(aspect) => self.aspect(*aspect),
            Formula::Not(inner) => self.denial(inner),
            Formula::All(parts) => {
                let parts: Vec<Wire> = parts.iter().map(|part| self.formula(part)).collect();
                self.circuit.all(&parts)
            }
            Formula::Any(parts) => {
                let parts: Vec<Wire> = parts.iter().map(|part| self.formula(part)).collect();
                self.circuit.any(&parts)
            }
            Formula::Implies(premise, conclusion) => {
                let (excuse, conclusion) = (self.denial(premise), self.formula(conclusion));
                self.circuit.or(excuse, conclusion)
            }
            Formula::Alike(left, right) => {
                let (left, not_right) = (self.formula(left), self.denial(right));
                self.circuit.differ(left, not_right)
            }
            Formula::Numbers(left, relation, right) => {
                let (left, right) = (self.number(left), self.number(right));
                self.compare(*relation, left, right, Gate::Equal, less_as_numbers)
            }
            Formula::Integers(left, relation, right) => {
                match [*left, *right].map(|whole| self.integer(whole)) {
                    [Some(left), Some(right)] => {
                        self.compare(*relation, left, right, Gate::Same, less_as_integers)
                    }
                    // To a constant beyond 32 bits, all variables compare alike.
                    _ => Wire::flag(formula.holds(&|_| 0.0)),
                }
            }
            Formula::Same(left, right) => {
                let (left, right) = (self.number(left), self.number(right));
                self.circuit.identical(left, right)
            }
            Formula::Finite(term) => {
                let number = self.number(term);
                is_within(self.circuit, number, f32::MAX)
            }
        }
    }

    pub fn denial(&mut self, formula: &Formula<Aspect>) -> Wire {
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
                self.compare(relation.mirrored(), right, left, equality, less)
            }
        }
    }

    fn number(&mut self, term: &Term<Aspect>) -> Wire {
        match term {
            Term::Constant(number) => self.circuit.number(*number),
            Term::Number(aspect) => self.aspect(*aspect),
            Term::Integer(aspect) => {
                let integer = self.aspect(*aspect);
                self.circuit.arithmetic(Arithmetic::Convert, &[integer])
            }
            Term::Negative(inner) => {
                let inner = self.number(inner);
                self.circuit.negated(inner)
            }
            Term::Absolute(inner) => {
                let inner = self.number(inner);
                self.circuit.absolute(inner)
            }
            Term::Arithmetic(left, operator, right) => {
                let (left, right) = (self.number(left), self.number(right));
                operate(self.circuit, *operator, left, right)
            }
            Term::Length(parts) => {
                let mut squares = self.circuit.number(0.0);
                for part in parts {
                    let number = self.number(part);
                    let square = self.circuit.arithmetic(Arithmetic::Multiply, &[number, number]);
                    squares = self.circuit.arithmetic(Arithmetic::Add, &[squares, square]);
                }
                self.circuit.arithmetic(Arithmetic::Root, &[squares])
            }
        }
    }

    /// A word, unless it is a constant that does not fit in one.
    fn integer(&mut self, whole: Whole<Aspect>) -> Option<Wire> {
        Some(match whole {
            Whole::Constant(integer) => {
                self.circuit.word(i32::try_from(integer).ok()?.cast_unsigned())
            }
            Whole::Variable(aspect) => self.aspect(aspect),
        })
    }

    /// A flag, or else a word.
    fn aspect(&mut self, aspect: Aspect) -> Wire {
        let CallWires { seen, answer, .. } = self.wires;
        let (slot, row) = match aspect {
            Aspect::Call => return self.circuit.word(self.call as u32),
            Aspect::Input { field, axis } => (WordSlot::of_field(field)[axis], seen),
            Aspect::Present(Part::Player) => (WordSlot::flag(HAS_PLAYER), seen),
            Aspect::Present(Part::Following) => (WordSlot::flag(HAS_FOLLOWING), seen),
            Aspect::Present(_) => return Wire::YES,
            Aspect::After { field, axis } => {
                (WordSlot::of_output(Output::Field(field.index))[axis], answer)
            }
            Aspect::Fired(rule) => (WordSlot::of_rule(rule), answer),
            Aspect::Jumped => (WordSlot::flag(JUMPED), answer),
            Aspect::Probed => (WordSlot::flag(HAS_PROBE), answer),
            Aspect::Faulted => {
                let bits = bits(self.circuit, answer[FAULT]);
                return self.circuit.any(&bits);
            }
        };
        slot.read(self.circuit, row)
    }
}

/// The number is no NaN, and no further from zero than the limit.
pub fn is_within(circuit: &mut Circuit, number: Wire, limit: f32) -> Wire {
    let (size, beyond) = (circuit.absolute(number), circuit.number(limit.next_up()));
    less_as_numbers(circuit, size, beyond)
}

fn operate(circuit: &mut Circuit, operator: Operator, left: Wire, right: Wire) -> Wire {
    let takes_left = match operator {
        Operator::Add => return circuit.arithmetic(Arithmetic::Add, &[left, right]),
        Operator::Subtract => return circuit.subtract(left, right),
        Operator::Multiply => return circuit.arithmetic(Arithmetic::Multiply, &[left, right]),
        Operator::Divide => return circuit.arithmetic(Arithmetic::Divide, &[left, right]),
        Operator::Min => less_as_numbers(circuit, left, right),
        Operator::Max => less_as_numbers(circuit, right, left),
    };
    circuit.choose(takes_left, left, right)
}

fn less_as_numbers(circuit: &mut Circuit, left: Wire, right: Wire) -> Wire {
    circuit.apply(Gate::Less, &[left, right])
}

fn less_as_integers(circuit: &mut Circuit, left: Wire, right: Wire) -> Wire {
    let [left, right] = [left, right].map(|word| bits(circuit, word));
    circuit.is_below(true, &left, &right)
}

fn bits(circuit: &mut Circuit, word: Wire) -> Vec<Wire> {
    (0..32).map(|index| circuit.bit(word, index)).collect()
}
