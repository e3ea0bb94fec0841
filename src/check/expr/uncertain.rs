//! The value of a formula when some counts are known only as "this many, or up to so many more", and
//! some flags are not known at all. This is Kleene's three-valued logic.

use super::expression::Expression;
use super::formula::{Formula, Relation, Term, Whole};

impl<V: Copy> Expression<V> {
    /// The [`Formula::verdict`] of the whole.
    pub fn verdict(&self, read: &impl Fn(V) -> f64, doubt: &impl Fn(V) -> u32) -> Option<bool> {
        settled_by(false, self.clauses.iter().map(|clause| clause.formula.verdict(read, doubt)))
    }
}

impl<V: Copy> Formula<V> {
    /// Whether it holds, unless that turns on what is not known. `doubt` tells by how much a
    /// variable may exceed what `read` says. A flag with any doubt may be either.
    pub fn verdict(&self, read: &impl Fn(V) -> f64, doubt: &impl Fn(V) -> u32) -> Option<bool> {
        let of = |formula: &Formula<V>| formula.verdict(read, doubt);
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
            Formula::All(parts) => settled_by(false, parts.iter().map(of)),
            Formula::Any(parts) => settled_by(true, parts.iter().map(of)),
            Formula::Implies(premise, conclusion) => {
                settled_by(true, [of(premise).map(|holds| !holds), of(conclusion)])
            }
            Formula::Alike(left, right) => Some(of(left)? == of(right)?),
            Formula::Numbers(left, _, right) | Formula::Same(left, right) => {
                (is_known(left) && is_known(right)).then(|| self.holds(read))
            }
            Formula::Finite(term) => is_known(term).then(|| self.holds(read)),
            Formula::Integers(left, relation, right) => {
                let more = |whole: &Whole<V>| match whole {
                    Whole::Constant(_) => 0,
                    Whole::Variable(variable) => i128::from(doubt(*variable)),
                };
                let difference = i128::from(left.value(read)) - i128::from(right.value(read));
                between(difference - more(right), difference + more(left), *relation)
            }
        }
    }
}

/// One part with this answer settles an `and` or an `or`, whatever the others are.
fn settled_by(decisive: bool, parts: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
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
fn between(least: i128, greatest: i128, relation: Relation) -> Option<bool> {
    let answers =
        [least, 0.clamp(least, greatest), greatest].map(|difference| relation.holds(difference, 0));
    answers.iter().all(|&answer| answer == answers[0]).then_some(answers[0])
}
