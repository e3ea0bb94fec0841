//! How near a formula is to holding, and to failing. A search steers by these.

use super::evaluate::zip_lanes;
use super::formula::{Formula, Relation};
use followspec_spec::fields::Identical;

/// The distance of a number from the other side of a tie.
const MIN_DISTANCE: f64 = 1e-9;

/// The distance of whatever is NaN or infinite.
const MAX_DISTANCE: f64 = 1e9;

/// One of the two is zero, and the other is positive and finite.
///
/// A comparison is as far away as its sides are apart, and a flag is 1 away. Distances add up where
/// every part must change, and the least counts where one will do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BranchDistances {
    pub to_true: f64,
    pub to_false: f64,
}

impl BranchDistances {
    pub fn holds(self) -> bool {
        self.to_true == 0.0
    }

    /// The distance from having this truth value.
    pub fn to(self, truth: bool) -> f64 {
        if truth { self.to_true } else { self.to_false }
    }

    /// Of something that would change its truth value within that distance.
    fn new(holds: bool, distance: f64) -> BranchDistances {
        let holding = BranchDistances { to_true: 0.0, to_false: distance };
        if holds { holding } else { holding.negated() }
    }

    fn negated(self) -> BranchDistances {
        BranchDistances { to_true: self.to_false, to_false: self.to_true }
    }

    fn and(self, other: BranchDistances) -> BranchDistances {
        BranchDistances {
            to_true: self.to_true + other.to_true,
            to_false: self.to_false.min(other.to_false),
        }
    }

    fn or(self, other: BranchDistances) -> BranchDistances {
        self.negated().and(other.negated()).negated()
    }

    pub(super) fn conjunction<const N: usize>(
        parts: impl Iterator<Item = [BranchDistances; N]>,
    ) -> [BranchDistances; N] {
        let all = parts.reduce(|earlier, part| zip_lanes(earlier, part, BranchDistances::and));
        all.unwrap_or([BranchDistances::new(true, MAX_DISTANCE); N])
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
        let of = |formula: &Formula<V>| formula.distances_in_lanes(read);
        let of_not = |formula: &Formula<V>| of(formula).map(BranchDistances::negated);
        match self {
            Formula::Constant(truth) => [BranchDistances::new(*truth, MAX_DISTANCE); N],
            Formula::Flag(variable) => {
                read(*variable).map(|flag| BranchDistances::new(flag != 0.0, 1.0))
            }
            Formula::Finite(term) => {
                term.eval_lanes(read).map(|number| BranchDistances::new(number.is_finite(), 1.0))
            }
            Formula::Not(inner) => of_not(inner),
            Formula::And(parts) => BranchDistances::conjunction(parts.iter().map(of)),
            Formula::Or(parts) => {
                BranchDistances::conjunction(parts.iter().map(of_not)).map(BranchDistances::negated)
            }
            Formula::Implies(premise, conclusion) => {
                zip_lanes(of_not(premise), of(conclusion), BranchDistances::or)
            }
            Formula::Iff(left, right) => zip_lanes(of(left), of(right), |left, right| {
                left.and(right).or(left.negated().and(right.negated()))
            }),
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

/// The steps of 1 that it takes to change the answer: one more than the gap, if a tie would not.
fn integer_distances(left: i64, relation: Relation, right: i64) -> BranchDistances {
    let holds = relation.holds(left, right);
    let past_the_tie = relation.holds(0, 0) == holds;
    BranchDistances::new(holds, left.abs_diff(right) as f64 + f64::from(past_the_tie))
}
