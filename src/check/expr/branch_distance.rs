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

/// Both distances of a formula as one number, which is never 0: the distance to false if it holds,
/// and otherwise minus the distance to true.
///
/// A comparison's distance is the difference of its operands, and a flag's is 1. Distances are
/// summed where every operand must change, and the minimum is taken where any one is enough.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Robustness(f64);

impl Robustness {
    pub(super) const NEVER: Robustness = Robustness(-MAX_DISTANCE);

    /// As a register stores it. The bound keeps a sum over time finite.
    pub(super) fn to_signal(self) -> f64 {
        self.0.clamp(-MAX_DISTANCE, MAX_DISTANCE)
    }

    /// Of a register, or of a plain flag, which is 0 or 1 and has a distance of 1 either way.
    #[inline]
    pub(super) fn from_signal(value: f64) -> Robustness {
        Robustness(if value == 0.0 { -1.0 } else { value })
    }

    #[inline]
    pub fn holds(self) -> bool {
        self.0 > 0.0
    }

    #[inline]
    pub fn distance_to(self, truth: bool) -> f64 {
        if self.holds() == truth { 0.0 } else { self.0.abs() }
    }

    /// `distance` is the distance to the opposite truth value.
    #[inline]
    fn new(holds: bool, distance: f64) -> Robustness {
        Robustness(if holds { distance } else { -distance })
    }

    #[inline]
    fn negated(self) -> Robustness {
        Robustness(-self.0)
    }

    #[inline]
    pub(super) fn and(self, other: Robustness) -> Robustness {
        let (left, right) = (self.0, other.0);
        // `f64::min` would spend time on NaN, which cannot occur.
        let (least, most) = if left < right { (left, right) } else { (right, left) };
        Robustness(if most < 0.0 { left + right } else { least })
    }

    #[inline]
    pub(super) fn or(self, other: Robustness) -> Robustness {
        self.negated().and(other.negated()).negated()
    }

    fn conjunction<const N: usize>(
        mut parts: impl Iterator<Item = [Robustness; N]>,
    ) -> [Robustness; N] {
        let mut all = parts.next().unwrap_or([Robustness::new(true, MAX_DISTANCE); N]);
        for part in parts {
            all = zip_lanes(&all, &part, Robustness::and);
        }
        all
    }
}

impl<V: Copy> Expression<V> {
    pub fn robustness(&self, read: &impl Fn(Signal<V>) -> f64) -> Robustness {
        self.robustness_in_lanes(&|variable| [read(variable)])[0]
    }

    /// The robustness for N inputs at once. `read` returns a variable's value in each.
    pub fn robustness_in_lanes<const N: usize>(
        &self,
        read: &impl Fn(Signal<V>) -> [f64; N],
    ) -> [Robustness; N] {
        let clauses = self.clauses.iter().map(|clause| clause.formula.robustness_in_lanes(read));
        Robustness::conjunction(clauses)
    }
}

impl<V: Copy> Formula<V> {
    pub fn robustness(&self, read: &impl Fn(V) -> f64) -> Robustness {
        self.robustness_in_lanes(&|variable| [read(variable)])[0]
    }

    pub fn robustness_in_lanes<const N: usize>(
        &self,
        read: &impl Fn(V) -> [f64; N],
    ) -> [Robustness; N] {
        let distances = |formula: &Formula<V>| formula.robustness_in_lanes(read);
        let negated_distances = |formula: &Formula<V>| distances(formula).map(Robustness::negated);
        match self {
            Formula::Constant(truth) => [Robustness::new(*truth, MAX_DISTANCE); N],
            Formula::Flag(variable) => read(*variable).map(Robustness::from_signal),
            Formula::Finite(term) => {
                term.eval_lanes(read).map(|number| Robustness::new(number.is_finite(), 1.0))
            }
            Formula::Not(inner) => negated_distances(inner),
            Formula::And(parts) => Robustness::conjunction(parts.iter().map(distances)),
            Formula::Or(parts) => Robustness::conjunction(parts.iter().map(negated_distances))
                .map(Robustness::negated),
            Formula::Implies(premise, conclusion) => {
                zip_lanes(&negated_distances(premise), &distances(conclusion), Robustness::or)
            }
            Formula::Iff(left, right) => {
                zip_lanes(&distances(left), &distances(right), |left, right| {
                    left.and(right).or(left.negated().and(right.negated()))
                })
            }
            Formula::CompareFloats(left, relation, right) => {
                let (left, right) = (&left.eval_lanes(read), &right.eval_lanes(read));
                let holds = relation.holds_in_lanes(left, right);
                zip_lanes(&holds, &zip_lanes(left, right, float_distance), Robustness::new)
            }
            Formula::Same(left, right) => {
                zip_lanes(&left.eval_lanes(read), &right.eval_lanes(read), |left, right| {
                    Robustness::new(left.identical(&right), float_distance(left, right))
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
fn integer_distances(left: i64, relation: Relation, right: i64) -> Robustness {
    let holds = relation.holds(left, right);
    let must_pass_equality = relation.holds(0, 0) == holds;
    Robustness::new(holds, left.abs_diff(right) as f64 + f64::from(must_pass_equality))
}

#[cfg(test)]
mod tests {
    use crate::expr::test_support::{PARTY, read};

    #[test]
    fn and_sums_distances_and_or_takes_the_minimum() {
        let from_holding =
            |text: &str| PARTY.parse(text).unwrap().robustness(&read).distance_to(true);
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
        assert_eq!(from_holding("Kabbu.position.x > 5 and Kabbu.jumps == 2"), 2.0);
        assert_eq!(from_holding("not (Kabbu.position.x < 5 and Kabbu.position.x < 4)"), 1.0);
    }

    #[test]
    fn a_distance_is_positive_and_finite() {
        let from_holding =
            |text: &str| PARTY.parse(text).unwrap().robustness(&read).distance_to(true);
        assert_eq!(from_holding("Kabbu.position.x > 3"), super::MIN_DISTANCE);
        assert_eq!(from_holding("Kabbu.position.x > 1 / 0"), super::MAX_DISTANCE);
        assert_eq!(from_holding("Kabbu.nan > 0"), super::MAX_DISTANCE);
    }
}
