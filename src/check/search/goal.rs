//! What a search looks for, and its decomposition into atomic constraints for the hill climber.

use crate::expr::{Formula, Operator, Term};
use crate::property::{CallExpression, CallVariable, Property};
use followspec_calls::generator::{RandomSource, Rng};

/// The weight of a required constraint. A preferred one weighs 1, so it cannot outweigh this.
pub const REQUIRED_WEIGHT: f64 = 1000.0;

/// An episode's work is quadratic in its constraints, so it takes a random window of this many.
const MAX_CONSTRAINTS: usize = 256;

/// The calls that a search looks for.
pub struct Goal {
    required: Formula<CallVariable>,
    /// Half of the episodes try to satisfy this as well.
    preferred: Formula<CallVariable>,
}

impl Goal {
    /// Calls that satisfy the condition.
    pub fn satisfying(condition: &CallExpression) -> Goal {
        Goal { required: condition.formula(), preferred: Formula::Constant(true) }
    }

    /// Calls to which the property applies, and preferably that violate it. If it has nested
    /// premises, half of the episodes target one of those.
    pub fn violating(property: &Property) -> Goal {
        let expression = &property.expression;
        let mut required = expression.premise().cloned().unwrap_or(Formula::Constant(true));
        let nested = usize::from(expression.premise().is_some())..expression.premises.len();
        if !nested.is_empty() {
            let reaching =
                |premise: usize| Formula::And(expression.premise_chain(premise).cloned().collect());
            required = Formula::Or(vec![required, Formula::Or(nested.map(reaching).collect())]);
        }
        Goal { required, preferred: expression.formula().negated() }
    }

    /// The same goal, among the calls that satisfy a condition.
    pub fn restricted_to(self, condition: &CallExpression) -> Goal {
        Goal { required: Formula::And(vec![condition.formula(), self.required]), ..self }
    }

    /// The constraints for one episode.
    pub(super) fn constraints(&self, rng: &mut Rng) -> Vec<Constraint<'_>> {
        let mut constraints = decompose(&self.required, true, REQUIRED_WEIGHT, rng);
        if rng.chance(16) {
            constraints.extend(decompose(&self.preferred, true, 1.0, rng));
        }
        if let Some(excess) = constraints.len().checked_sub(MAX_CONSTRAINTS) {
            constraints.drain(..rng.index(excess + 1));
            constraints.truncate(MAX_CONSTRAINTS);
        }
        constraints
    }
}

/// A literal: a flag or a comparison, with the truth value that it should have.
pub struct Constraint<'a> {
    pub formula: &'a Formula<CallVariable>,
    pub truth: bool,
    /// Scales the cost of leaving it unmet.
    pub weight: f64,
    /// The variables that it reads, without duplicates.
    pub variables: Vec<CallVariable>,
}

impl<'a> Constraint<'a> {
    fn new(formula: &'a Formula<CallVariable>, truth: bool, weight: f64) -> Constraint<'a> {
        let mut variables: Vec<CallVariable> = Vec::new();
        formula.visit_variables(&mut |variable| {
            if !variables.contains(variable) {
                variables.push(*variable);
            }
        });
        Constraint { formula, truth, weight, variables }
    }

    pub fn reads_only_inputs(&self) -> bool {
        self.variables.iter().all(|variable| variable.is_input())
    }

    /// The subterms whose zeros are critical points of the constraint: the argument of an `abs`,
    /// each component of a `length`, and a divisor.
    pub fn critical_terms(&self) -> Vec<&'a Term<CallVariable>> {
        let mut terms: Vec<&Term<CallVariable>> = Vec::new();
        let mut collect = |term: &'a Term<CallVariable>| match term {
            Term::Absolute(inner) | Term::Arithmetic(_, Operator::Divide, inner) => {
                terms.push(inner);
            }
            Term::Length(components) => terms.extend(components),
            _ => {}
        };
        match self.formula {
            Formula::CompareFloats(left, _, right) | Formula::Same(left, right) => {
                left.visit(&mut collect);
                right.visit(&mut collect);
            }
            Formula::Finite(term) => term.visit(&mut collect),
            _ => {}
        }
        terms
    }
}

/// Constraints that together give the formula this truth value. At each disjunction one branch is
/// chosen at random, so the result is a random term of the formula's disjunctive normal form.
fn decompose<'a>(
    formula: &'a Formula<CallVariable>,
    truth: bool,
    weight: f64,
    rng: &mut Rng,
) -> Vec<Constraint<'a>> {
    let parts: Vec<(&Formula<CallVariable>, bool)> = match (formula, truth) {
        (Formula::Not(inner), _) => vec![(inner, !truth)],
        (Formula::And(parts), true) | (Formula::Or(parts), false) => {
            parts.iter().map(|part| (part, truth)).collect()
        }
        (Formula::And(parts) | Formula::Or(parts), _) => {
            vec![(&parts[rng.index(parts.len())], truth)]
        }
        (Formula::Implies(premise, conclusion), false) => {
            vec![(premise, true), (conclusion, false)]
        }
        (Formula::Implies(premise, _), true) if rng.chance(16) => vec![(premise, false)],
        (Formula::Implies(_, conclusion), true) => vec![(conclusion, true)],
        (Formula::Iff(left, right), _) => {
            let left_truth = match (&**left, &**right) {
                (Formula::Constant(constant), _) => *constant,
                (_, Formula::Constant(constant)) => *constant == truth,
                _ => rng.chance(16),
            };
            vec![(left, left_truth), (right, left_truth == truth)]
        }
        _ => return vec![Constraint::new(formula, truth, weight)],
    };
    parts.into_iter().flat_map(|(part, truth)| decompose(part, truth, weight, rng)).collect()
}
