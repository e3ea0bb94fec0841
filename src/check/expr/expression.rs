//! The entry point of the language. An [`Expression`] keeps its source text beside its formulas,
//! split into clauses and premises, so that a report can say which part failed or was never tested.

use std::ops::Range;

use super::ast::ExprKind;
use super::error::{ExprError, Result};
use super::formula::Formula;
use super::limits::MAX_BYTES;
use super::parser::parse;
use super::premise::{Premise, PremiseCollector};
use super::resolver::{NameRef, NameResolver};
use super::temporal::{Register, Signal};
use super::typecheck::TypeChecker;
use followspec_common::text::underline;
use followspec_common::toml::{Diagnostic, Node};

/// A parsed and type-checked expression. It holds if all of its clauses do.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression<V> {
    pub text: String,
    pub clauses: Vec<Clause<V>>,
    /// Until each of these has held, the expression is at least partly vacuous.
    pub premises: Vec<Premise<V>>,
    /// The state of its temporal operators, which a [`super::Monitor`] keeps.
    pub registers: Vec<Register<V>>,
    /// For each follower in each quantifier: whether it breaks the `all`, or meets the `any`.
    pub(super) witnesses: Vec<Formula<Signal<V>>>,
    pub(super) parts: Vec<Part>,
    /// The text as it was given, which spans index.
    source: String,
    /// The span of the first node that needs a register.
    pub temporal_span: Option<Range<usize>>,
}

/// One operand of the top-level `and`, or the whole expression if there is none.
#[derive(Clone, Debug, PartialEq)]
pub struct Clause<V> {
    pub text: String,
    pub formula: Formula<Signal<V>>,
    /// The names that it uses, without duplicates, in source order.
    pub names: Vec<NameRef<V>>,
}

/// A boolean subexpression other than `not`, `and`, `or` and `implies`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Part {
    pub span: Range<usize>,
    /// It is a `since`, a `once` or a `previous`.
    pub is_temporal: bool,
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
        let mut expression = Expression {
            text: text.trim().to_owned(),
            clauses: Vec::new(),
            premises: Vec::new(),
            registers: Vec::new(),
            witnesses: Vec::new(),
            parts: Vec::new(),
            source: text.to_owned(),
            temporal_span: None,
        };
        let mut checker = TypeChecker::new(text, resolver, &mut expression);
        let (anybody, copied_bytes) = (&checker.anybody(), &mut 0);
        for (clause, expr) in exprs.iter().enumerate() {
            let formula = checker.check_formula(expr)?;
            let premises = &mut checker.expression.premises;
            PremiseCollector { text, clause, anybody, premises, copied_bytes }
                .collect(expr, &formula)?;
            let is_equal = |a: &NameRef<V>, b: &NameRef<V>| {
                a.binding == b.binding && (a.witness.is_none() || a.witness == b.witness)
            };
            let names = distinct(checker.names.drain(..), is_equal);
            let text = text[expr.span.clone()].to_owned();
            checker.expression.clauses.push(Clause { text, formula, names });
        }
        Ok(expression)
    }

    /// Lowers another text to a formula that shares this expression's registers, and may add some.
    pub fn lower(
        &mut self,
        text: &str,
        resolver: &impl NameResolver<Variable = V>,
    ) -> Result<Formula<Signal<V>>> {
        let (root, parts) = (parse(text, resolver)?, self.parts.len());
        let formula = TypeChecker::new(text, resolver, self).check_formula(&root);
        self.parts.truncate(parts);
        formula
    }

    /// Whether its value at a step depends on earlier steps.
    pub fn uses_time(&self) -> bool {
        !self.registers.is_empty()
    }

    /// The text of each boolean subexpression other than `not`, `and`, `or` and `implies`, and
    /// whether it is a temporal operator.
    pub fn parts(&self) -> impl Iterator<Item = (&str, bool)> {
        self.parts.iter().map(|part| (&self.source[part.span.clone()], part.is_temporal))
    }

    pub fn holds(&self, read: &impl Fn(Signal<V>) -> f64) -> bool {
        self.clauses.iter().all(|clause| clause.formula.holds(read))
    }

    /// The conjunction of the clauses.
    pub fn formula(&self) -> Formula<Signal<V>> {
        Formula::And(self.clauses.iter().map(|clause| clause.formula.clone()).collect())
    }

    /// The left side of the `implies` at the root, if the root is one.
    pub fn premise(&self) -> Option<&Formula<Signal<V>>> {
        match self.clauses.as_slice() {
            [Clause { formula: Formula::Implies(premise, _), .. }] => Some(premise),
            _ => None,
        }
    }

    /// The tautology `CHAIN implies true`, whose only premise is met exactly when this premise is.
    pub fn premise_as_expression(&self, premise: usize) -> Expression<V> {
        let formula = Formula::And(self.premise_chain(premise).cloned().collect());
        let conclusion = Formula::Constant(true);
        let text = self.premises[premise].text.clone();
        let clause = Clause {
            text: text.clone().unwrap_or_default(),
            formula: formula.clone().implies(conclusion.clone()),
            names: Vec::new(),
        };
        let premise = Premise { text, formula, conclusion, clause: 0, outer: None };
        Expression { clauses: vec![clause], premises: vec![premise], ..self.clone() }
    }

    /// Every variable that it names, without duplicates.
    pub fn variables(&self) -> Vec<V> {
        let names = self.clauses.iter().flat_map(|clause| &clause.names);
        distinct(names.flat_map(|name| self.variables_of(name)), V::eq)
    }

    /// The variables whose values the name has, now or at an earlier step.
    pub fn variables_of(&self, name: &NameRef<V>) -> impl Iterator<Item = V> {
        name.binding.variables().iter().filter_map(|signal| signal.variable(&self.registers))
    }

    /// The names in these clauses whose values explain them, without duplicates. If some followers
    /// decide an `all` or an `any`, the names of the other followers are left out.
    pub fn relevant_names<'a>(
        &self,
        clauses: impl Iterator<Item = &'a Clause<V>>,
        read: &impl Fn(Signal<V>) -> f64,
    ) -> Vec<&'a NameRef<V>> {
        let is_witness = |name: &NameRef<V>| Some(self.witnesses[name.witness?].holds(read));
        let names = clauses.flat_map(|clause| {
            let has_witness = clause.names.iter().any(|name| is_witness(name) == Some(true));
            clause.names.iter().filter(move |name| !has_witness || is_witness(name) != Some(false))
        });
        distinct(names, |a, b| a.binding == b.binding)
    }

    /// Describes the value of each name in the failing clauses, or in all clauses if none fails.
    pub fn describe_values(&self, read: &impl Fn(Signal<V>) -> f64) -> Vec<String> {
        let holds = self.holds(read);
        let deciding = self.clauses.iter().filter(|clause| clause.formula.holds(read) == holds);
        let names = self.relevant_names(deciding, read);
        names.into_iter().map(|name| name.describe_value(read)).collect()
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

    use crate::expr::Signal;
    use crate::expr::test_support::{PARTY, at_last_step, read};

    #[test]
    fn a_failure_gives_the_values_in_the_clauses_that_failed() {
        let text = "Kabbu.position.y > 0.9 and Kabbu.onground and \
                    (Leif.dead or length(Leif.position) < previous(Kabbu.jumps)) and Leif.tag != 'Player'";
        let expression = PARTY.parse(text).unwrap();
        assert_eq!(expression.clauses[1].text, "Kabbu.onground");
        assert_eq!(
            at_last_step(&expression, |read| expression.describe_values(&read)),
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
    fn a_failed_all_gives_the_values_of_the_followers_who_break_it() {
        let expression = PARTY.parse("all(follower.jumps < 9 or once(follower.dead))").unwrap();
        assert_eq!(
            at_last_step(&expression, |read| expression.describe_values(&read)),
            ["Leif.jumps is 102", "Leif.dead is false", "once(Leif.dead) is false"]
        );
    }

    #[test]
    fn variables_are_listed_once() {
        let expression =
            PARTY.parse("Kabbu.position.x > Kabbu.jumps and Kabbu.jumps != 2.5").unwrap();
        assert_eq!(
            expression
                .variables()
                .into_iter()
                .map(Signal::Variable)
                .map(read)
                .collect::<Vec<f64>>(),
            [3.0, 2.0]
        );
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
            black_box((expression.holds(&read), expression.robustness(&read)));
        });
        assert_eq!(allocations.count_total, 0);
    }
}
