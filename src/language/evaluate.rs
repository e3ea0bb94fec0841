//! The value of a formula, given `read`, which tells the value of each variable.

use super::formula::{Formula, Term, Whole};
use crate::spec::fields::Identical;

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
        match self {
            Term::Constant(number) => *number,
            Term::Number(variable) | Term::Integer(variable) => read(*variable) as f32,
            Term::Negative(inner) => -inner.value(read),
            Term::Absolute(inner) => inner.value(read).abs(),
            Term::Arithmetic(left, operator, right) => {
                operator.apply(left.value(read), right.value(read))
            }
            Term::Length(parts) => {
                let mut squares: f32 = 0.0;
                for part in parts {
                    let number = part.value(read);
                    squares += number * number;
                }
                squares.sqrt()
            }
        }
    }
}

impl<V: Copy> Whole<V> {
    pub fn value(self, read: &impl Fn(V) -> f64) -> i64 {
        match self {
            Whole::Constant(integer) => integer,
            Whole::Variable(variable) => read(variable) as i64,
        }
    }
}
