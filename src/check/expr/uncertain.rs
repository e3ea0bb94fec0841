//! The value of a formula when some counts are known only as "this many, or up to so many more", and
//! some flags are not known at all. This is Kleene's three-valued logic.

use super::expression::Expression;
use super::formula::{Formula, IntTerm, Relation, Term};

impl<V: Copy> Expression<V> {
    /// The [`Formula::verdict`] of the whole.
    pub fn eval_three_valued(
        &self,
        read: &impl Fn(V) -> f64,
        doubt: &impl Fn(V) -> u32,
    ) -> Option<bool> {
        kleene_fold(
            false,
            self.clauses.iter().map(|clause| clause.formula.eval_three_valued(read, doubt)),
        )
    }
}

impl<V: Copy> Formula<V> {
    /// Whether it holds, unless that turns on what is not known. `doubt` tells by how much a
    /// variable may exceed what `read` says. A flag with any doubt may be either.
    pub fn eval_three_valued(
        &self,
        read: &impl Fn(V) -> f64,
        doubt: &impl Fn(V) -> u32,
    ) -> Option<bool> {
        let of = |formula: &Formula<V>| formula.eval_three_valued(read, doubt);
        let is_known = |term: &Term<V>| {
            let mut is_known = true;
            term.visit(&mut |part| {
                if let Term::Integer(variable) = part {
                    is_known &= doubt(*variable) == 0;
                }
            });
            is_known
        };
        match self {
            Formula::Constant(truth) => Some(*truth),
            Formula::Flag(variable) => (doubt(*variable) == 0).then(|| self.holds(read)),
            Formula::Not(inner) => of(inner).map(|holds| !holds),
            Formula::And(parts) => kleene_fold(false, parts.iter().map(of)),
            Formula::Or(parts) => kleene_fold(true, parts.iter().map(of)),
            Formula::Implies(premise, conclusion) => {
                kleene_fold(true, [of(premise).map(|holds| !holds), of(conclusion)])
            }
            Formula::Iff(left, right) => Some(of(left)? == of(right)?),
            Formula::CompareFloats(left, _, right) | Formula::Same(left, right) => {
                (is_known(left) && is_known(right)).then(|| self.holds(read))
            }
            Formula::Finite(term) => is_known(term).then(|| self.holds(read)),
            Formula::CompareInts(left, relation, right) => {
                let more = |whole: &IntTerm<V>| match whole {
                    IntTerm::Constant(_) => 0,
                    IntTerm::Variable(variable) => i128::from(doubt(*variable)),
                };
                let difference = i128::from(left.eval(read)) - i128::from(right.eval(read));
                compare_interval_to_zero(
                    difference - more(right),
                    difference + more(left),
                    *relation,
                )
            }
        }
    }
}

/// One part with this answer settles an `and` or an `or`, whatever the others are.
fn kleene_fold(decisive: bool, parts: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let mut verdict = Some(!decisive);
    for part in parts {
        match part {
            Some(answer) if answer == decisive => return part,
            Some(_) => {}
            None => verdict = None,
        }
    }
    verdict
}

/// How every difference from the least to the greatest compares with zero, if they all agree.
fn compare_interval_to_zero(least: i128, greatest: i128, relation: Relation) -> Option<bool> {
    let answers =
        [least, 0.clamp(least, greatest), greatest].map(|difference| relation.holds(difference, 0));
    answers.iter().all(|&answer| answer == answers[0]).then_some(answers[0])
}
