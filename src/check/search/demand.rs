//! A formula, taken apart into flags and comparisons that together would give it a truth value.

use crate::expr::{Formula, Operator, Term};
use crate::property::CallVariable;
use followspec_calls::generator::RandomSource;

/// A flag or a comparison, with the truth value that it should have.
pub struct Demand<'a> {
    pub formula: &'a Formula<CallVariable>,
    pub truth: bool,
    /// What it costs a call to leave it unmet.
    pub weight: f64,
    /// What it reads.
    pub aspects: Vec<CallVariable>,
}

/// One way in which the formula could have that truth value. Where it has several, as at an `or`,
/// the source chooses.
pub fn demands<'a>(
    formula: &'a Formula<CallVariable>,
    truth: bool,
    weight: f64,
    source: &mut impl RandomSource,
) -> Vec<Demand<'a>> {
    let parts: Vec<(&Formula<CallVariable>, bool)> = match (formula, truth) {
        (Formula::Not(inner), _) => vec![(inner, !truth)],
        (Formula::And(parts), true) | (Formula::Or(parts), false) => {
            parts.iter().map(|part| (part, truth)).collect()
        }
        (Formula::And(parts) | Formula::Or(parts), _) => {
            vec![(&parts[source.below(parts.len() as u32) as usize], truth)]
        }
        (Formula::Implies(premise, conclusion), false) => {
            vec![(premise, true), (conclusion, false)]
        }
        (Formula::Implies(premise, _), true) if source.chance(16) => vec![(premise, false)],
        (Formula::Implies(_, conclusion), true) => vec![(conclusion, true)],
        (Formula::Iff(left, right), _) => {
            let left_truth = match (&**left, &**right) {
                (Formula::Constant(constant), _) => *constant,
                (_, Formula::Constant(constant)) => *constant == truth,
                _ => source.chance(16),
            };
            vec![(left, left_truth), (right, left_truth == truth)]
        }
        _ => return vec![Demand { formula, truth, weight, aspects: aspects(formula) }],
    };
    parts.into_iter().flat_map(|(part, truth)| demands(part, truth, weight, source)).collect()
}

fn aspects(formula: &Formula<CallVariable>) -> Vec<CallVariable> {
    let mut aspects: Vec<CallVariable> = Vec::new();
    formula.visit_variables(&mut |aspect| {
        if !aspects.contains(aspect) {
            aspects.push(*aspect);
        }
    });
    aspects
}

fn visit_terms<'a>(
    formula: &'a Formula<CallVariable>,
    visitor: &mut impl FnMut(&'a Term<CallVariable>),
) {
    match formula {
        Formula::CompareFloats(left, _, right) | Formula::Same(left, right) => {
            left.visit(visitor);
            right.visit(visitor);
        }
        Formula::Finite(term) => term.visit(visitor),
        _ => {}
    }
}

impl<'a> Demand<'a> {
    pub fn is_of_inputs(&self) -> bool {
        self.aspects.iter().all(|aspect| aspect.is_input())
    }

    /// The terms at whose zero something turns: the inside of an `abs`, each part of a `length`,
    /// and a divisor.
    pub fn turning_points(&self) -> Vec<&'a Term<CallVariable>> {
        let mut terms: Vec<&Term<CallVariable>> = Vec::new();
        visit_terms(self.formula, &mut |term| match term {
            Term::Absolute(inner) | Term::Arithmetic(_, Operator::Divide, inner) => {
                terms.push(inner);
            }
            Term::Length(parts) => terms.extend(parts),
            _ => {}
        });
        terms
    }
}
