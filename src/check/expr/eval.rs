//! The evaluator: a tree-walking interpreter of formulas and terms. It does not allocate.
//!
//! `read` returns the value of a variable. The `_lanes` methods evaluate a term for N independent
//! inputs (lanes) in one walk of the tree; their `read` returns the variable's value in each lane.

use super::formula::{Formula, IntTerm, Term};
use followspec_spec::fields::Identical;

impl<V: Copy> Formula<V> {
    pub fn holds(&self, read: &impl Fn(V) -> f64) -> bool {
        match self {
            Formula::Constant(truth) => *truth,
            Formula::Flag(variable) => read(*variable) > 0.0,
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
                operator.apply_in_lanes(&left.eval_lanes(read), &right.eval_lanes(read))
            }
            Term::Length(parts) => {
                let mut squares = [0.0; N];
                for part in parts {
                    squares =
                        zip_lanes(&squares, &part.eval_lanes(read), |sum, part| sum + part * part);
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

/// Combines two arrays lane by lane.
#[inline(always)]
pub(super) fn zip_lanes<A: Copy, B: Copy, U, const N: usize>(
    left: &[A; N],
    right: &[B; N],
    combine: impl Fn(A, B) -> U,
) -> [U; N] {
    std::array::from_fn(|lane| combine(left[lane], right[lane]))
}

#[cfg(test)]
mod tests {
    use crate::expr::Relation;
    use crate::expr::test_support::assert_all_hold;

    #[test]
    fn arithmetic_is_single_precision_from_left_to_right() {
        assert_all_hold(&[
            "Kabbu.offset == 0.1",
            "1e8 + 1 - 1e8 == 0 and 1e8 - 1e8 + 1 == 1",
            "Kabbu.frame + 0 == 16777216",
            "Kabbu.jumps / 4 == 0.5",
            "Kabbu.offset < 1e39",
            "abs(-2) == 2 and min(3, 1, 2) == 1 and max(1, 3, 2) == 3",
        ]);
    }

    #[test]
    fn nan_is_unequal_to_everything_and_the_same_as_itself() {
        assert_all_hold(&[
            "Kabbu.nan != Kabbu.nan and not Kabbu.nan <= 0 and not Kabbu.nan > 0",
            "same(Kabbu.nan, -(0 / 0)) and not same(0, -0) and 0 == -0",
            "finite(Kabbu.position) and not finite([1, 1 / 0, 1]) and not finite(Kabbu.nan)",
            "min(Kabbu.nan, 1) == 1 and not finite(max(1, Kabbu.nan))",
        ]);
    }

    #[test]
    fn equal_operands_satisfy_only_inclusive_relations() {
        assert_all_hold(&[
            "0.5 <= 0.5 and 0.5 >= 0.5 and not 0.5 < 0.5 and not 0.5 > 0.5",
            "Kabbu.jumps <= 2 and Kabbu.jumps >= 2 and not Kabbu.jumps < 2 and not Kabbu.jumps > 2",
        ]);
        // `!=` is lowered to `not` and `==`, so no source text reaches this case.
        assert!(Relation::Unequal.holds(1, 2) && !Relation::Unequal.holds(2, 2));
    }

    #[test]
    fn min_and_max_return_the_second_of_equal_operands() {
        assert_all_hold(&[
            "same(min(0, -0), -0) and same(min(-0, 0), 0)",
            "same(max(0, -0), -0) and same(max(-0, 0), 0)",
        ]);
    }
}
