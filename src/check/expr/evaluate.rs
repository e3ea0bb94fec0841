//! The value of a formula, given `read`, which tells the value of each variable.
//!
//! Terms can be worked out in N lanes at once, with one walk of the tree. `read` then tells the
//! variable's value in each lane.

use super::formula::{Formula, Term, Whole};
use followspec_spec::fields::Identical;

impl<V: Copy> Formula<V> {
    pub fn holds(&self, read: &impl Fn(V) -> f64) -> bool {
        match self {
            Formula::Constant(truth) => *truth,
            Formula::Flag(variable) => read(*variable) != 0.0,
            Formula::Not(inner) => !inner.holds(read),
            Formula::All(parts) => parts.iter().all(|part| part.holds(read)),
            Formula::Any(parts) => parts.iter().any(|part| part.holds(read)),
            Formula::Implies(premise, conclusion) => !premise.holds(read) || conclusion.holds(read),
            Formula::Alike(left, right) => left.holds(read) == right.holds(read),
            Formula::Numbers(left, relation, right) => {
                relation.holds(left.value(read), right.value(read))
            }
            Formula::Integers(left, relation, right) => {
                relation.holds(left.value(read), right.value(read))
            }
            Formula::Same(left, right) => left.value(read).identical(&right.value(read)),
            Formula::Finite(term) => term.value(read).is_finite(),
        }
    }
}

impl<V: Copy> Term<V> {
    pub fn value(&self, read: &impl Fn(V) -> f64) -> f32 {
        self.in_lanes(&|variable| [read(variable)])[0]
    }

    pub(super) fn in_lanes<const N: usize>(&self, read: &impl Fn(V) -> [f64; N]) -> [f32; N] {
        match self {
            Term::Constant(number) => [*number; N],
            Term::Number(variable) | Term::Integer(variable) => {
                read(*variable).map(|number| number as f32)
            }
            Term::Negative(inner) => inner.in_lanes(read).map(|number| -number),
            Term::Absolute(inner) => inner.in_lanes(read).map(f32::abs),
            Term::Arithmetic(left, operator, right) => {
                paired(left.in_lanes(read), right.in_lanes(read), |a, b| operator.apply(a, b))
            }
            Term::Length(parts) => {
                let mut squares = [0.0; N];
                for part in parts {
                    squares = paired(squares, part.in_lanes(read), |sum, part| sum + part * part);
                }
                squares.map(f32::sqrt)
            }
        }
    }
}

impl<V: Copy> Whole<V> {
    pub fn value(self, read: &impl Fn(V) -> f64) -> i64 {
        self.in_lanes(&|variable| [read(variable)])[0]
    }

    pub(super) fn in_lanes<const N: usize>(self, read: &impl Fn(V) -> [f64; N]) -> [i64; N] {
        match self {
            Whole::Constant(integer) => [integer; N],
            Whole::Variable(variable) => read(variable).map(|number| number as i64),
        }
    }
}

/// Combines the two values that each lane has.
#[inline]
pub(super) fn paired<T: Copy, U, const N: usize>(
    left: [T; N],
    right: [T; N],
    combine: impl Fn(T, T) -> U,
) -> [U; N] {
    std::array::from_fn(|lane| combine(left[lane], right[lane]))
}
