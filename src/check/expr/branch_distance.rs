//! Branch distance, as in search-based testing: how far a formula is from being true, and from
//! being false. The searches for calls and plays minimise it, since a bare truth value gives no
//! gradient.

use super::eval::zip_lanes;
use super::expression::Expression;
use super::formula::{Formula, Relation};
use super::temporal::Signal;
use followspec_spec::fields::Identical;

/// The distance of a comparison of equal floats. It is positive, because zero means "already
/// there".
const MIN_DISTANCE: f64 = 1e-9;

/// The distance of a constant, and of a comparison with NaN or infinity.
const MAX_DISTANCE: f64 = 1e9;

/// The distances of a formula from each truth value. One is zero, and the other is positive and
/// finite.
///
/// A comparison's distance is the difference of its operands, and a flag's is 1. Distances are
/// summed where every operand must change, and the minimum is taken where any one is enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BranchDistances {
    pub to_true: f64,
    pub to_false: f64,
}

impl BranchDistances {
    pub(super) const NEVER: BranchDistances =
        BranchDistances { to_true: MAX_DISTANCE, to_false: 0.0 };

    /// The distance to false if it holds, and otherwise minus the distance to true.
    pub(super) fn signed(self) -> f64 {
        (self.to_false - self.to_true).clamp(-MAX_DISTANCE, MAX_DISTANCE)
    }

    /// The inverse of `signed`. A plain flag, which is 0 or 1, has a distance of 1 either way.
    #[inline]
    pub(super) fn from_signed(value: f64) -> BranchDistances {
        BranchDistances::new(value > 0.0, if value == 0.0 { 1.0 } else { value.abs() })
    }

    pub fn holds(self) -> bool {
        self.to_true == 0.0
    }

    /// The distance from having this truth value.
    pub fn to(self, truth: bool) -> f64 {
        if truth { self.to_true } else { self.to_false }
    }

    /// `distance` is the distance to the opposite truth value.
    fn new(holds: bool, distance: f64) -> BranchDistances {
        let if_true = BranchDistances { to_true: 0.0, to_false: distance };
        if holds { if_true } else { if_true.negated() }
    }

    fn negated(self) -> BranchDistances {
        BranchDistances { to_true: self.to_false, to_false: self.to_true }
    }

    pub(super) fn and(self, other: BranchDistances) -> BranchDistances {
        BranchDistances {
            to_true: self.to_true + other.to_true,
            to_false: self.to_false.min(other.to_false),
        }
    }

    pub(super) fn or(self, other: BranchDistances) -> BranchDistances {
        self.negated().and(other.negated()).negated()
    }

    fn conjunction<const N: usize>(
        parts: impl Iterator<Item = [BranchDistances; N]>,
    ) -> [BranchDistances; N] {
        let all = parts.reduce(|earlier, part| zip_lanes(earlier, part, BranchDistances::and));
        all.unwrap_or([BranchDistances::new(true, MAX_DISTANCE); N])
    }
}

impl<V: Copy> Expression<V> {
    pub fn distances(&self, read: &impl Fn(Signal<V>) -> f64) -> BranchDistances {
        self.distances_in_lanes(&|variable| [read(variable)])[0]
    }

    /// The branch distances for N inputs at once. `read` returns a variable's value in each.
    pub fn distances_in_lanes<const N: usize>(
        &self,
        read: &impl Fn(Signal<V>) -> [f64; N],
    ) -> [BranchDistances; N] {
        let clauses = self.clauses.iter().map(|clause| clause.formula.distances_in_lanes(read));
        BranchDistances::conjunction(clauses)
    }
}

impl<V: Copy> Formula<V> {
    pub fn distances(&self, read: &impl Fn(V) -> f64) -> BranchDistances {
        self.distances_in_lanes(&|variable| [read(variable)])[0]
    }

    pub fn distances_in_lanes<const N: usize>(
        &self,
        read: &impl Fn(V) -> [f64; N],
    ) -> [BranchDistances; N] {
        let distances = |formula: &Formula<V>| formula.distances_in_lanes(read);
        let negated_distances =
            |formula: &Formula<V>| distances(formula).map(BranchDistances::negated);
        match self {
            Formula::Constant(truth) => [BranchDistances::new(*truth, MAX_DISTANCE); N],
            Formula::Flag(variable) => read(*variable).map(BranchDistances::from_signed),
            Formula::Finite(term) => {
                term.eval_lanes(read).map(|number| BranchDistances::new(number.is_finite(), 1.0))
            }
            Formula::Not(inner) => negated_distances(inner),
            Formula::And(parts) => BranchDistances::conjunction(parts.iter().map(distances)),
            Formula::Or(parts) => BranchDistances::conjunction(parts.iter().map(negated_distances))
                .map(BranchDistances::negated),
            Formula::Implies(premise, conclusion) => {
                zip_lanes(negated_distances(premise), distances(conclusion), BranchDistances::or)
            }
            Formula::Iff(left, right) => {
                zip_lanes(distances(left), distances(right), |left, right| {
                    left.and(right).or(left.negated().and(right.negated()))
                })
            }
            Formula::CompareFloats(left, relation, right) => {
                zip_lanes(left.eval_lanes(read), right.eval_lanes(read), |left, right| {
                    BranchDistances::new(relation.holds(left, right), float_distance(left, right))
                })
            }
            Formula::Same(left, right) => {
                zip_lanes(left.eval_lanes(read), right.eval_lanes(read), |left, right| {
                    BranchDistances::new(left.identical(&right), float_distance(left, right))
                })
            }
            Formula::CompareInts(left, relation, right) => {
                zip_lanes(left.eval_lanes(read), right.eval_lanes(read), |left, right| {
                    integer_distances(left, *relation, right)
                })
            }
        }
    }
}

#[inline]
fn float_distance(left: f32, right: f32) -> f64 {
    let gap = (f64::from(left) - f64::from(right)).abs();
    if gap.is_finite() { gap.max(MIN_DISTANCE) } else { MAX_DISTANCE }
}

/// The number of unit steps that change the result: the difference, plus one if equal operands
/// would still give the same result.
fn integer_distances(left: i64, relation: Relation, right: i64) -> BranchDistances {
    let holds = relation.holds(left, right);
    let must_pass_equality = relation.holds(0, 0) == holds;
    BranchDistances::new(holds, left.abs_diff(right) as f64 + f64::from(must_pass_equality))
}

#[cfg(test)]
mod tests {
    use crate::expr::test_support::{PARTY, read};

    #[test]
    fn and_sums_distances_and_or_takes_the_minimum() {
        let from_holding = |text: &str| PARTY.parse(text).unwrap().distances(&read).to_true;
        assert_eq!(from_holding("Kabbu.position.x > 5"), 2.0);
        assert_eq!(
            from_holding("Kabbu.position.x > 5 and Kabbu.position.z == 1 and Kabbu.dead"),
            6.0
        );
        assert_eq!(from_holding("Kabbu.position.x > 5 or Kabbu.position.z == 1"), 2.0);
        assert_eq!(from_holding("not (Kabbu.position.x < 5 or Kabbu.position.z > 1)"), 5.0);
        assert_eq!(from_holding("Kabbu.position.x < 3.5 implies Kabbu.dead"), 0.5);
        assert_eq!(from_holding("Kabbu.jumps > 4"), 3.0);
        assert_eq!(from_holding("Kabbu.jumps >= 4"), 2.0);
        assert_eq!(from_holding("Kabbu.jumps != 2"), 1.0);
    }
}
