//! The value of a formula, given `read`, which tells the value of each variable.
//!
//! Terms can be worked out in N lanes at once, with one walk of the tree. `read` then tells the
//! variable's value in each lane.

use super::formula::{Formula, IntTerm, Term};
use followspec_spec::fields::Identical;

impl<V: Copy> Formula<V> {
    pub fn holds(&self, read: &impl Fn(V) -> f64) -> bool {
        match self {
            Formula::Constant(truth) => *truth,
            Formula::Flag(variable) => read(*variable) != 0.0,
            Formula::Not(inner) => !inner.holds(read),
            Formula::And(parts) => parts.iter().all(|part| part.holds(read)),
            Formula::Or(parts) => parts.iter().any(|part| part.holds(read)),
            Formula::Implies(premise, conclusion) => !premise.holds(read) || conclusion.holds(read),
            Formula::Iff(left, right) => left.holds(read) == right.holds(read),
            Formula::CompareFloats(left, relation, right) => {
                relation.holds(left.eval(read), right.eval(read))
            }
            Formula::CompareInts(left, relation, right) => {
                relation.holds(left.eval(read), right.eval(read))
            }
            Formula::Same(left, right) => left.eval(read).identical(&right.eval(read)),
            Formula::Finite(term) => term.eval(read).is_finite(),
        }
    }
}

impl<V: Copy> Term<V> {
    pub fn eval(&self, read: &impl Fn(V) -> f64) -> f32 {
        self.eval_lanes(&|variable| [read(variable)])[0]
    }

    pub(super) fn eval_lanes<const N: usize>(&self, read: &impl Fn(V) -> [f64; N]) -> [f32; N] {
        match self {
            Term::Constant(number) => [*number; N],
            Term::Number(variable) | Term::Integer(variable) => {
                read(*variable).map(|number| number as f32)
            }
            Term::Negative(inner) => inner.eval_lanes(read).map(|number| -number),
            Term::Absolute(inner) => inner.eval_lanes(read).map(f32::abs),
            Term::Arithmetic(left, operator, right) => {
                zip_lanes(left.eval_lanes(read), right.eval_lanes(read), |a, b| {
                    operator.apply(a, b)
                })
            }
            Term::Length(parts) => {
                let mut squares = [0.0; N];
                for part in parts {
                    squares =
                        zip_lanes(squares, part.eval_lanes(read), |sum, part| sum + part * part);
                }
                squares.map(f32::sqrt)
            }
        }
    }
}

impl<V: Copy> IntTerm<V> {
    pub fn eval(self, read: &impl Fn(V) -> f64) -> i64 {
        self.eval_lanes(&|variable| [read(variable)])[0]
    }

    pub(super) fn eval_lanes<const N: usize>(self, read: &impl Fn(V) -> [f64; N]) -> [i64; N] {
        match self {
            IntTerm::Constant(integer) => [integer; N],
            IntTerm::Variable(variable) => read(variable).map(|number| number as i64),
        }
    }
}

/// Combines the two values that each lane has.
#[inline]
pub(super) fn zip_lanes<T: Copy, U, const N: usize>(
    left: [T; N],
    right: [T; N],
    combine: impl Fn(T, T) -> U,
) -> [U; N] {
    std::array::from_fn(|lane| combine(left[lane], right[lane]))
}
