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
    /// The distance to false if it holds, and otherwise minus the distance to true. As one number,
    /// an array of these is vectorised.
    robustness: f64,
}

impl BranchDistances {
    pub(super) const NEVER: BranchDistances = BranchDistances { robustness: -MAX_DISTANCE };

    /// The robustness, within a bound that keeps a sum over time finite.
    pub(super) fn signed(self) -> f64 {
        self.robustness.clamp(-MAX_DISTANCE, MAX_DISTANCE)
    }

    /// The inverse of `signed`. A plain flag, which is 0 or 1, has a distance of 1 either way.
    #[inline]
    pub(super) fn from_signed(value: f64) -> BranchDistances {
        BranchDistances { robustness: if value == 0.0 { -1.0 } else { value } }
    }

    #[inline]
    pub fn holds(self) -> bool {
        self.robustness > 0.0
    }

    /// The distance from having this truth value.
    #[inline]
    pub fn to(self, truth: bool) -> f64 {
        if self.holds() == truth { 0.0 } else { self.robustness.abs() }
    }

    /// `distance` is the distance to the opposite truth value.
    #[inline]
    fn new(holds: bool, distance: f64) -> BranchDistances {
        BranchDistances { robustness: if holds { distance } else { -distance } }
    }

    #[inline]
    fn negated(self) -> BranchDistances {
        BranchDistances { robustness: -self.robustness }
    }

    #[inline]
    pub(super) fn and(self, other: BranchDistances) -> BranchDistances {
        let (left, right) = (self.robustness, other.robustness);
        // `f64::min` would spend time on NaN, which cannot occur.
        let (least, most) = if left < right { (left, right) } else { (right, left) };
        BranchDistances { robustness: if most < 0.0 { left + right } else { least } }
    }

    #[inline]
    pub(super) fn or(self, other: BranchDistances) -> BranchDistances {
        self.negated().and(other.negated()).negated()
    }

    fn conjunction<const N: usize>(
        mut parts: impl Iterator<Item = [BranchDistances; N]>,
    ) -> [BranchDistances; N] {
        let mut all = parts.next().unwrap_or([BranchDistances::new(true, MAX_DISTANCE); N]);
        for part in parts {
            all = zip_lanes(&all, &part, BranchDistances::and);
        }
        all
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
                zip_lanes(&negated_distances(premise), &distances(conclusion), BranchDistances::or)
            }
            Formula::Iff(left, right) => {
                zip_lanes(&distances(left), &distances(right), |left, right| {
                    left.and(right).or(left.negated().and(right.negated()))
                })
            }
            Formula::CompareFloats(left, relation, right) => {
                let (left, right) = (&left.eval_lanes(read), &right.eval_lanes(read));
                let holds = relation.holds_in_lanes(left, right);
                zip_lanes(&holds, &zip_lanes(left, right, float_distance), BranchDistances::new)
            }
            Formula::Same(left, right) => {
                zip_lanes(&left.eval_lanes(read), &right.eval_lanes(read), |left, right| {
                    BranchDistances::new(left.identical(&right), float_distance(left, right))
                })
            }
            Formula::CompareInts(left, relation, right) => {
                zip_lanes(&left.eval_lanes(read), &right.eval_lanes(read), |left, right| {
                    integer_distances(left, *relation, right)
                })
            }
        }
    }
}

#[inline]
fn float_distance(left: f32, right: f32) -> f64 {
    let gap = (f64::from(left) - f64::from(right)).abs();
    // Unlike `is_finite` and `max`, comparisons are vectorised.
    let gap = if gap < f64::INFINITY { gap } else { MAX_DISTANCE };
    if gap > MIN_DISTANCE { gap } else { MIN_DISTANCE }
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
        let from_holding = |text: &str| PARTY.parse(text).unwrap().distances(&read).to(true);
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
