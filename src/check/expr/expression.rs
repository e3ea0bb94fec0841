//! The entry point of the language. An [`Expression`] keeps its source text beside its formulas,
//! split into clauses and premises, so that a report can say which part failed or was never tested.

use super::ast::{Expr, ExprKind};
use super::error::{ExprError, Result};
use super::formula::Formula;
use super::limits::MAX_BYTES;
use super::parser::parse;
use super::resolver::{NameRef, NameResolver};
use super::typecheck::TypeChecker;
use followspec_common::text::{excerpt, underline};
use followspec_common::toml::{Diagnostic, Node};

/// A parsed and type-checked expression. It holds if all of its clauses do.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression<V> {
    pub text: String,
    pub clauses: Vec<Clause<V>>,
    /// Until each of these has held, the expression is at least partly vacuous.
    pub premises: Vec<Premise<V>>,
}

/// One operand of the top-level `and`, or the whole expression if there is none.
#[derive(Clone, Debug, PartialEq)]
pub struct Clause<V> {
    pub text: String,
    pub formula: Formula<V>,
    /// The names that it uses, without duplicates, in source order.
    pub names: Vec<NameRef<V>>,
}

/// The left side (antecedent) of an `implies`, for vacuity detection: if it never holds, the right
/// side is never tested. Only an `implies` that is reached from the root through `and`, or through
/// the right side of another `implies`, counts.
#[derive(Clone, Debug, PartialEq)]
pub struct Premise<V> {
    pub text: String,
    pub formula: Formula<V>,
    /// The index of the clause that contains it.
    pub clause: usize,
    /// The index of the enclosing premise, as `a` is for `b` in `a implies b implies c`. This
    /// premise is met only when that one is too.
    pub outer: Option<usize>,
}

impl<V: Copy + PartialEq> Expression<V> {
    /// Parses a TOML string. An error underlines its span within the expression.
    pub fn from_toml(
        node: Node,
        resolver: &impl NameResolver<Variable = V>,
    ) -> Result<Expression<V>, Diagnostic> {
        let text = node.string()?;
        Expression::parse(text, resolver).map_err(|error| Diagnostic {
            snippet: Some(underline(text, error.span)),
            ..node.diagnostic(error.message)
        })
    }

    /// Parses the text, resolves its names and checks its types.
    pub fn parse(text: &str, resolver: &impl NameResolver<Variable = V>) -> Result<Expression<V>> {
        if text.len() > MAX_BYTES {
            let message = format!("an expression may have at most {} MiB of text", MAX_BYTES >> 20);
            return Err(ExprError::new(0..0, message));
        }
        let root = parse(text, resolver)?;
        let exprs = match &root.kind {
            ExprKind::And(exprs) => exprs,
            _ => std::slice::from_ref(&root),
        };
        let mut checker = TypeChecker::new(text, resolver);
        let mut expression =
            Expression { text: text.trim().to_owned(), clauses: Vec::new(), premises: Vec::new() };
        for expr in exprs {
            let formula = checker.check_formula(expr)?;
            expression.add_premises(text, expr, &formula, None);
            let names = distinct(checker.names.drain(..), |a, b| a.binding == b.binding);
            let text = text[expr.span.clone()].to_owned();
            expression.clauses.push(Clause { text, formula, names });
        }
        Ok(expression)
    }

    /// Adds the premises of the next clause, outermost first. `formula` is the lowered form of
    /// `expr`, whose spans index `text`.
    fn add_premises(
        &mut self,
        text: &str,
        expr: &Expr,
        formula: &Formula<V>,
        outer: Option<usize>,
    ) {
        match (&expr.kind, formula) {
            (ExprKind::And(exprs), Formula::And(parts)) => {
                for (expr, part) in exprs.iter().zip(parts) {
                    self.add_premises(text, expr, part, outer);
                }
            }
            (ExprKind::Implies(left, right), Formula::Implies(premise, conclusion)) => {
                self.premises.push(Premise {
                    text: text[left.span.clone()].to_owned(),
                    formula: (**premise).clone(),
                    clause: self.clauses.len(),
                    outer,
                });
                self.add_premises(text, right, conclusion, Some(self.premises.len() - 1));
            }
            _ => {}
        }
    }

    pub fn holds(&self, read: &impl Fn(V) -> f64) -> bool {
        self.clauses.iter().all(|clause| clause.formula.holds(read))
    }

    /// The conjunction of the clauses.
    pub fn formula(&self) -> Formula<V> {
        Formula::And(self.clauses.iter().map(|clause| clause.formula.clone()).collect())
    }

    /// The left side of the `implies` at the root, if the root is one.
    pub fn premise(&self) -> Option<&Formula<V>> {
        match self.clauses.as_slice() {
            [Clause { formula: Formula::Implies(premise, _), .. }] => Some(premise),
            _ => None,
        }
    }

    /// A premise and those that enclose it, innermost first. It is met when they all hold.
    pub fn premise_chain(&self, premise: usize) -> impl Iterator<Item = &Formula<V>> {
        let chain = std::iter::successors(Some(premise), |&inner| self.premises[inner].outer);
        chain.map(|index| &self.premises[index].formula)
    }

    /// The tautology `CHAIN implies true`, whose only premise is met exactly when this premise is.
    pub fn premise_as_expression(&self, premise: usize) -> Expression<V> {
        let text = self.premises[premise].text.clone();
        let reached = Formula::And(self.premise_chain(premise).cloned().collect());
        let formula =
            Formula::Implies(Box::new(reached.clone()), Box::new(Formula::Constant(true)));
        let clause = Clause { text: text.clone(), formula, names: Vec::new() };
        let premise = Premise { text: text.clone(), formula: reached, clause: 0, outer: None };
        Expression { text, clauses: vec![clause], premises: vec![premise] }
    }

    /// The message for a premise that was never met.
    pub fn unmet_premise_message(&self, premise: usize) -> String {
        let Premise { text, outer, .. } = &self.premises[premise];
        let context =
            outer.map(|outer| format!(" where `{}` did", excerpt(&self.premises[outer].text)));
        format!("its premise `{}` never held{}", excerpt(text), context.unwrap_or_default())
    }

    /// Every variable that it may read, without duplicates.
    pub fn variables(&self) -> Vec<V> {
        distinct(self.clauses.iter().flat_map(Clause::variables), V::eq)
    }

    /// Describes the value of each name in the failing clauses, or in all clauses if none fails.
    pub fn describe_values(&self, read: &impl Fn(V) -> f64) -> Vec<String> {
        let holds = self.holds(read);
        let deciding = self.clauses.iter().filter(|clause| clause.formula.holds(read) == holds);
        let names = deciding.flat_map(|clause| &clause.names);
        let names = distinct(names, |a, b| a.binding == b.binding);
        names.into_iter().map(|name| name.describe_value(read)).collect()
    }
}

impl<V: Copy> Clause<V> {
    pub fn variables(&self) -> impl Iterator<Item = V> {
        self.names.iter().flat_map(|name| name.binding.variables()).copied()
    }
}

/// Removes duplicates, keeping the first of each. It is quadratic, because `V` is only `PartialEq`.
fn distinct<T>(items: impl Iterator<Item = T>, is_equal: impl Fn(&T, &T) -> bool) -> Vec<T> {
    let mut kept: Vec<T> = Vec::new();
    for item in items {
        if !kept.iter().any(|earlier| is_equal(earlier, &item)) {
            kept.push(item);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use crate::expr::test_support::{PARTY, read};

    #[test]
    fn a_failure_gives_the_values_in_the_clauses_that_failed() {
        let text = "Kabbu.position.y > 0.9 and Kabbu.onground and \
                    (Leif.dead or length(Leif.position) < previous(Kabbu.jumps)) and Leif.tag != 'Player'";
        let expression = PARTY.parse(text).unwrap();
        assert_eq!(expression.clauses[1].text, "Kabbu.onground");
        assert_eq!(
            expression.describe_values(&read),
            [
                "Kabbu.position.y is 0.5",
                "Leif.dead is false",
                "Leif.position is [103, 100.5, 104]",
                "previous(Kabbu.jumps) is 1",
                "Leif.tag is \"Player\"",
            ]
        );
    }

    #[test]
    fn variables_are_listed_once() {
        let expression =
            PARTY.parse("Kabbu.position.x > Kabbu.jumps and Kabbu.jumps != 2.5").unwrap();
        assert_eq!(expression.variables().into_iter().map(read).collect::<Vec<f64>>(), [3.0, 2.0]);
    }

    #[test]
    fn only_an_outermost_implies_has_a_premise() {
        let premise =
            |text: &str| PARTY.parse(text).unwrap().premise().map(|left| left.holds(&read));
        assert_eq!(premise("true and false implies true"), Some(false));
        assert_eq!(premise("(true implies false implies true)"), Some(true));
        assert_eq!(premise("(false implies true) and true"), None);
    }

    #[test]
    fn evaluation_allocates_nothing() {
        let text =
            "length(Kabbu.position * 2) > 1 and Kabbu.jumps > 0 implies Kabbu.dead == Leif.dead";
        let expression = PARTY.parse(text).unwrap();
        let allocations = allocation_counter::measure(|| {
            black_box((expression.holds(&read), expression.distances(&read)));
        });
        assert_eq!(allocations.count_total, 0);
    }
}
