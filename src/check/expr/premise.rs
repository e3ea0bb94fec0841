//! The premises of an expression. Where one is never met, what it guards is never put to the test,
//! and the expression holds only vacuously.

use super::formula::Formula;
use super::syntax::{Expr, ExprKind};

/// The left side of an `implies` that is reached through `and`, or through the right side of another.
#[derive(Clone, Debug, PartialEq)]
pub struct Premise<V> {
    pub text: String,
    pub formula: Formula<V>,
    /// The clause that it is in.
    pub clause: usize,
    /// The earlier premise in whose right side it stands. It is met only where that one is.
    pub outer: Option<usize>,
}

/// Gathers the premises of one clause, each after its outer one.
pub(super) struct PremiseCollector<'a, V> {
    pub text: &'a str,
    pub clause: usize,
    pub premises: &'a mut Vec<Premise<V>>,
}

impl<V: Copy> PremiseCollector<'_, V> {
    /// `formula` is what the checker made of `phrase`.
    pub fn collect(&mut self, phrase: &Expr, formula: &Formula<V>, outer: Option<usize>) {
        match (&phrase.kind, formula) {
            (ExprKind::And(phrases), Formula::And(parts)) => {
                for (phrase, part) in phrases.iter().zip(parts) {
                    self.collect(phrase, part, outer);
                }
            }
            (ExprKind::Implies(left, right), Formula::Implies(premise, conclusion)) => {
                self.premises.push(Premise {
                    text: self.text[left.span.clone()].to_owned(),
                    formula: (**premise).clone(),
                    clause: self.clause,
                    outer,
                });
                self.collect(right, conclusion, Some(self.premises.len() - 1));
            }
            _ => {}
        }
    }
}
