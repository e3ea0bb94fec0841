//! The typed intermediate representation that the type checker produces, and that the interpreters,
//! the search and the prover consume.
//!
//! Booleans, floats and integers are separate Rust types, so an ill-typed formula cannot be
//! represented and no consumer needs to handle one.

use super::eval::zip_lanes;

/// A boolean expression.
#[derive(Clone, Debug, PartialEq)]
pub enum Formula<V> {
    Constant(bool),
    /// It holds if the value is positive. A register's magnitude is its branch distance.
    Flag(V),
    Not(Box<Formula<V>>),
    And(Vec<Formula<V>>),
    Or(Vec<Formula<V>>),
    Implies(Box<Formula<V>>, Box<Formula<V>>),
    /// Both hold, or neither does.
    Iff(Box<Formula<V>>, Box<Formula<V>>),
    /// A comparison of two `f32`. If either is NaN, only `!=` holds.
    CompareFloats(Term<V>, Relation, Term<V>),
    /// An exact comparison of two integers.
    CompareInts(IntTerm<V>, Relation, IntTerm<V>),
    /// Equal bit for bit, except that any NaN is the same as any other.
    Same(Term<V>, Term<V>),
    Finite(Term<V>),
}

/// An `f32` expression.
#[derive(Clone, Debug)]
pub enum Term<V> {
    Constant(f32),
    Number(V),
    /// An integer, rounded to the nearest `f32`.
    Integer(V),
    Negative(Box<Term<V>>),
    Absolute(Box<Term<V>>),
    Arithmetic(Box<Term<V>>, Operator, Box<Term<V>>),
    /// The Euclidean norm. The squares are summed from left to right.
    Length(Vec<Term<V>>),
}

/// Constants are compared by their bits. Equal terms may share a register, and 0 is not −0.
impl<V: PartialEq> PartialEq for Term<V> {
    fn eq(&self, other: &Term<V>) -> bool {
        match (self, other) {
            (Term::Constant(a), Term::Constant(b)) => a.to_bits() == b.to_bits(),
            (Term::Number(a), Term::Number(b)) | (Term::Integer(a), Term::Integer(b)) => a == b,
            (Term::Negative(a), Term::Negative(b)) | (Term::Absolute(a), Term::Absolute(b)) => {
                a == b
            }
            (Term::Arithmetic(a, op, b), Term::Arithmetic(c, other_op, d)) => {
                (a, op, b) == (c, other_op, d)
            }
            (Term::Length(a), Term::Length(b)) => a == b,
            _ => false,
        }
    }
}

/// An integer expression: an integer, a count, or the index of an enum's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IntTerm<V> {
    Constant(i64),
    Variable(V),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// `a < b ? a : b`, as in Unity's `Mathf.Min`.
    Min,
    /// `a > b ? a : b`, as in Unity's `Mathf.Max`.
    Max,
}

impl Relation {
    #[inline]
    pub fn holds<T: PartialOrd + Copy>(self, left: T, right: T) -> bool {
        self.holds_in_lanes(&[left], &[right])[0]
    }

    /// The `match` is outside the loop over the lanes, so that the loop is vectorised.
    #[inline]
    pub(super) fn holds_in_lanes<T: PartialOrd + Copy, const N: usize>(
        self,
        left: &[T; N],
        right: &[T; N],
    ) -> [bool; N] {
        match self {
            Relation::Less => zip_lanes(left, right, |a, b| a < b),
            Relation::AtMost => zip_lanes(left, right, |a, b| a <= b),
            Relation::Equal => zip_lanes(left, right, |a, b| a == b),
            Relation::Unequal => zip_lanes(left, right, |a, b| a != b),
            Relation::AtLeast => zip_lanes(left, right, |a, b| a >= b),
            Relation::Greater => zip_lanes(left, right, |a, b| a > b),
        }
    }

    /// The equivalent relation with the operands swapped.
    pub fn swapped(self) -> Relation {
        match self {
            Relation::Less => Relation::Greater,
            Relation::AtMost => Relation::AtLeast,
            Relation::Equal | Relation::Unequal => self,
            Relation::AtLeast => Relation::AtMost,
            Relation::Greater => Relation::Less,
        }
    }
}

impl Operator {
    #[inline]
    pub(super) fn apply_in_lanes<const N: usize>(
        self,
        left: &[f32; N],
        right: &[f32; N],
    ) -> [f32; N] {
        match self {
            Operator::Add => zip_lanes(left, right, |a, b| a + b),
            Operator::Subtract => zip_lanes(left, right, |a, b| a - b),
            Operator::Multiply => zip_lanes(left, right, |a, b| a * b),
            Operator::Divide => zip_lanes(left, right, |a, b| a / b),
            Operator::Min => zip_lanes(left, right, |a, b| if a < b { a } else { b }),
            Operator::Max => zip_lanes(left, right, |a, b| if a > b { a } else { b }),
        }
    }
}

impl<V> Formula<V> {
    pub fn negated(self) -> Formula<V> {
        Formula::Not(Box::new(self))
    }

    pub fn implies(self, conclusion: Formula<V>) -> Formula<V> {
        Formula::Implies(Box::new(self), Box::new(conclusion))
    }

    /// Calls the visitor on each occurrence of a variable.
    pub fn visit_variables(&self, visitor: &mut impl FnMut(&V)) {
        let mut visit_term = |term: &Term<V>| {
            term.visit(&mut |part| {
                if let Term::Number(variable) | Term::Integer(variable) = part {
                    visitor(variable);
                }
            });
        };
        match self {
            Formula::Constant(_) => {}
            Formula::Flag(variable) => visitor(variable),
            Formula::Not(inner) => inner.visit_variables(visitor),
            Formula::And(parts) | Formula::Or(parts) => {
                parts.iter().for_each(|part| part.visit_variables(visitor));
            }
            Formula::Implies(left, right) | Formula::Iff(left, right) => {
                left.visit_variables(visitor);
                right.visit_variables(visitor);
            }
            Formula::CompareFloats(left, _, right) | Formula::Same(left, right) => {
                visit_term(left);
                visit_term(right);
            }
            Formula::Finite(term) => visit_term(term),
            Formula::CompareInts(left, _, right) => {
                for side in [left, right] {
                    if let IntTerm::Variable(variable) = side {
                        visitor(variable);
                    }
                }
            }
        }
    }
}

impl<V> Term<V> {
    pub fn binary(self, operator: Operator, right: Term<V>) -> Term<V> {
        Term::Arithmetic(Box::new(self), operator, Box::new(right))
    }

    /// Calls the visitor on this term and every subterm, in pre-order.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Term<V>)) {
        visitor(self);
        match self {
            Term::Constant(_) | Term::Number(_) | Term::Integer(_) => {}
            Term::Negative(inner) | Term::Absolute(inner) => inner.visit(visitor),
            Term::Arithmetic(left, _, right) => {
                left.visit(visitor);
                right.visit(visitor);
            }
            Term::Length(parts) => {
                for part in parts {
                    part.visit(visitor);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::expr::test_support::PARTY;

    #[test]
    fn a_term_equals_only_itself() {
        let terms = [
            "0",
            "-0",
            "Kabbu.offset",
            "Kabbu.position.x",
            "-Kabbu.offset",
            "-Kabbu.position.x",
            "abs(Kabbu.offset)",
            "Kabbu.offset + 1",
            "Kabbu.offset - 1",
            "length(Kabbu.position)",
            "length([1, Kabbu.position.x, 1])",
        ];
        let formula = |term| PARTY.parse(&format!("Kabbu.position.x < {term}")).unwrap().formula();
        for left in terms {
            for right in terms {
                assert_eq!(formula(left) == formula(right), left == right, "{left} and {right}");
            }
        }
    }

    #[test]
    fn each_occurrence_of_a_variable_is_visited() {
        let text = "not Kabbu.dead or (Kabbu.jumps > 1 implies abs(Kabbu.offset) < Kabbu.offset)";
        let mut count = 0;
        PARTY.parse(text).unwrap().formula().visit_variables(&mut |_| count += 1);
        assert_eq!(count, 4);
    }
}
