//! A user's expression: its text, and what it says.

use super::checker::TypeChecker;
use super::distance::BranchDistances;
use super::formula::Formula;
use super::limits::MAX_BYTES;
use super::mention::NameRef;
use super::mistake::ExprError;
use super::parser::parse;
use super::premise::{Premise, PremiseCollector};
use super::syntax::ExprKind;
use super::vocabulary::NameResolver;
use followspec_common::text::excerpt;
use followspec_common::toml::{Diagnostic, Node};

/// It holds where all of its clauses do.
///
/// To evaluate it, give it `read`, which tells the value of a variable. That allocates nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression<V> {
    pub text: String,
    pub clauses: Vec<Clause<V>>,
    /// It has been put to the test only once each of these has been met.
    pub premises: Vec<Premise<V>>,
}

/// One side of an outermost `and`, or the whole of an expression that has none.
#[derive(Clone, Debug, PartialEq)]
pub struct Clause<V> {
    pub text: String,
    pub formula: Formula<V>,
    /// The names in it, each once, in order.
    pub names: Vec<NameRef<V>>,
}

impl<V: Copy + PartialEq> Expression<V> {
    /// Parses a TOML string. An error points at the place within the expression.
    pub fn from_setting(
        setting: Node,
        vocabulary: &impl NameResolver<Variable = V>,
    ) -> Result<Expression<V>, Diagnostic> {
        let text = setting.string()?;
        Expression::parse(text, vocabulary).map_err(|mistake| Diagnostic {
            snippet: Some(mistake.snippet(text)),
            ..setting.diagnostic(mistake.message)
        })
    }

    /// Reads the text, and checks its names and types.
    pub fn parse(
        text: &str,
        vocabulary: &impl NameResolver<Variable = V>,
    ) -> Result<Expression<V>, ExprError> {
        if text.len() > MAX_BYTES {
            let message = format!("an expression may have at most {} MiB of text", MAX_BYTES >> 20);
            return Err(ExprError::new(0..0, message));
        }
        let root = parse(text, vocabulary)?;
        let phrases = match &root.kind {
            ExprKind::And(phrases) => phrases,
            _ => std::slice::from_ref(&root),
        };
        let mut checker = TypeChecker::new(text, vocabulary);
        let mut clauses: Vec<Clause<V>> = Vec::new();
        let mut premises = Vec::new();
        for (clause, phrase) in phrases.iter().enumerate() {
            let formula = checker.check_formula(phrase)?;
            PremiseCollector { text, clause, premises: &mut premises }
                .collect(phrase, &formula, None);
            let mentions = distinct(checker.names.drain(..), |a, b| a.binding == b.binding);
            clauses.push(Clause {
                text: text[phrase.span.clone()].to_owned(),
                formula,
                names: mentions,
            });
        }
        Ok(Expression { text: text.trim().to_owned(), clauses, premises })
    }

    pub fn holds(&self, read: &impl Fn(V) -> f64) -> bool {
        self.clauses.iter().all(|clause| clause.formula.holds(read))
    }

    pub fn distances(&self, read: &impl Fn(V) -> f64) -> BranchDistances {
        self.distances_in_lanes(&|variable| [read(variable)])[0]
    }

    /// Its distances in N lanes at once. `read` tells the variable's value in each.
    pub fn distances_in_lanes<const N: usize>(
        &self,
        read: &impl Fn(V) -> [f64; N],
    ) -> [BranchDistances; N] {
        BranchDistances::conjunction(
            self.clauses.iter().map(|clause| clause.formula.distances_in_lanes(read)),
        )
    }

    /// The whole of it, as one formula.
    pub fn formula(&self) -> Formula<V> {
        Formula::And(self.clauses.iter().map(|clause| clause.formula.clone()).collect())
    }

    /// The left side of its outermost `implies`, if it has one.
    pub fn premise(&self) -> Option<&Formula<V>> {
        match self.clauses.as_slice() {
            [Clause { formula: Formula::Implies(premise, _), .. }] => Some(premise),
            _ => None,
        }
    }

    /// What must hold together for one of its premises to be met: that one, and those around it.
    pub fn premise_chain(&self, premise: usize) -> impl Iterator<Item = &Formula<V>> {
        let chain = std::iter::successors(Some(premise), |&inner| self.premises[inner].outer);
        chain.map(|index| &self.premises[index].formula)
    }

    /// An expression that always holds, and whose only premise is met where this one of its own is.
    pub fn premise_as_expression(&self, premise: usize) -> Expression<V> {
        let text = self.premises[premise].text.clone();
        let met = Formula::And(self.premise_chain(premise).cloned().collect());
        let formula = Formula::Implies(Box::new(met.clone()), Box::new(Formula::Constant(true)));
        Expression {
            clauses: vec![Clause { text: text.clone(), formula, names: Vec::new() }],
            premises: vec![Premise { text: text.clone(), formula: met, clause: 0, outer: None }],
            text,
        }
    }

    /// Why it has not been put to the test, if this premise was never met.
    pub fn unmet_premise_message(&self, premise: usize) -> String {
        let Premise { text, outer, .. } = &self.premises[premise];
        let place =
            outer.map(|outer| format!(" where `{}` did", excerpt(&self.premises[outer].text)));
        format!("its premise `{}` never held{}", excerpt(text), place.unwrap_or_default())
    }

    /// Every variable that it may read, once.
    pub fn variables(&self) -> Vec<V> {
        distinct(self.clauses.iter().flat_map(Clause::variables), V::eq)
    }

    /// The clauses that do not hold.
    pub fn failing_clauses(&self, read: &impl Fn(V) -> f64) -> Vec<&Clause<V>> {
        self.clauses.iter().filter(|clause| !clause.formula.holds(read)).collect()
    }

    /// The values of the names that decide it: those in its failing clauses, or in all if it holds.
    pub fn describe_values(&self, read: &impl Fn(V) -> f64) -> Vec<String> {
        let failing = self.failing_clauses(read);
        let deciding = if failing.is_empty() { self.clauses.iter().collect() } else { failing };
        let mentions = deciding.into_iter().flat_map(|clause| &clause.names);
        let mentions = distinct(mentions, |a, b| a.binding == b.binding);
        mentions.into_iter().map(|mention| mention.describe_value(read)).collect()
    }
}

impl<V: Copy> Clause<V> {
    pub fn variables(&self) -> impl Iterator<Item = V> {
        self.names.iter().flat_map(|mention| mention.binding.variables()).copied()
    }
}

fn distinct<T>(items: impl Iterator<Item = T>, are_alike: impl Fn(&T, &T) -> bool) -> Vec<T> {
    let mut kept: Vec<T> = Vec::new();
    for item in items {
        if !kept.iter().any(|earlier| are_alike(earlier, &item)) {
            kept.push(item);
        }
    }
    kept
}
