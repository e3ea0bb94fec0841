//! How near a formula is to holding, and to failing. A search steers by these.

use super::evaluate::paired;
use super::formula::{Formula, Relation};
use followspec_spec::fields::Identical;

/// The distance of a number from the other side of a tie.
const LEAST: f64 = 1e-9;

/// The distance of whatever is NaN or infinite.
const FAR: f64 = 1e9;

/// One of the two is zero, and the other is positive and finite.
///
/// A comparison is as far away as its sides are apart, and a flag is 1 away. Distances add up where
/// every part must change, and the least counts where one will do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distances {
    pub from_holding: f64,
    pub from_failing: f64,
}

impl Distances {
    pub fn holds(self) -> bool {
        self.from_holding == 0.0
    }

    /// The distance from having this truth value.
    pub fn from(self, truth: bool) -> f64 {
        if truth { self.from_holding } else { self.from_failing }
    }

    /// Of something that would change its truth value within that distance.
    fn new(holds: bool, distance: f64) -> Distances {
        let holding = Distances { from_holding: 0.0, from_failing: distance };
        if holds { holding } else { holding.negated() }
    }

    fn negated(self) -> Distances {
        Distances { from_holding: self.from_failing, from_failing: self.from_holding }
    }

    fn and(self, other: Distances) -> Distances {
        Distances {
            from_holding: self.from_holding + other.from_holding,
            from_failing: self.from_failing.min(other.from_failing),
        }
    }

    fn or(self, other: Distances) -> Distances {
        self.negated().and(other.negated()).negated()
    }

    pub(super) fn of_all<const N: usize>(
        parts: impl Iterator<Item = [Distances; N]>,
    ) -> [Distances; N] {
        let all = parts.reduce(|earlier, part| paired(earlier, part, Distances::and));
        all.unwrap_or([Distances::new(true, FAR); N])
    }
}

impl<V: Copy> Formula<V> {
    pub fn distances(&self, read: &impl Fn(V) -> f64) -> Distances {
        self.distances_in_lanes(&|variable| [read(variable)])[0]
    }

    pub fn distances_in_lanes<const N: usize>(
        &self,
        read: &impl Fn(V) -> [f64; N],
    ) -> [Distances; N] {
        let of = |formula: &Formula<V>| formula.distances_in_lanes(read);
        let of_not = |formula: &Formula<V>| of(formula).map(Distances::negated);
        match self {
            Formula::Constant(truth) => [Distances::new(*truth, FAR); N],
            Formula::Flag(variable) => read(*variable).map(|flag| Distances::new(flag != 0.0, 1.0)),
            Formula::Finite(term) => {
                term.in_lanes(read).map(|number| Distances::new(number.is_finite(), 1.0))
            }
            Formula::Not(inner) => of_not(inner),
            Formula::All(parts) => Distances::of_all(parts.iter().map(of)),
            Formula::Any(parts) => {
                Distances::of_all(parts.iter().map(of_not)).map(Distances::negated)
            }
            Formula::Implies(premise, conclusion) => {
                paired(of_not(premise), of(conclusion), Distances::or)
            }
            Formula::Alike(left, right) => paired(of(left), of(right), |left, right| {
                left.and(right).or(left.negated().and(right.negated()))
            }),
            Formula::Numbers(left, relation, right) => {
                paired(left.in_lanes(read), right.in_lanes(read), |left, right| {
                    Distances::new(relation.holds(left, right), gap(left, right))
                })
            }
            Formula::Same(left, right) => {
                paired(left.in_lanes(read), right.in_lanes(read), |left, right| {
                    Distances::new(left.identical(&right), gap(left, right))
                })
            }
            Formula::Integers(left, relation, right) => {
                paired(left.in_lanes(read), right.in_lanes(read), |left, right| {
                    integer_distances(left, *relation, right)
                })
            }
        }
    }
}

#[inline]
fn gap(left: f32, right: f32) -> f64 {
    let gap = (f64::from(left) - f64::from(right)).abs();
    if gap.is_finite() { gap.max(LEAST) } else { FAR }
}

/// The steps of 1 that it takes to change the answer: one more than the gap, if a tie would not.
fn integer_distances(left: i64, relation: Relation, right: i64) -> Distances {
    let holds = relation.holds(left, right);
    let past_the_tie = relation.holds(0, 0) == holds;
    Distances::new(holds, left.abs_diff(right) as f64 + f64::from(past_the_tie))
}
