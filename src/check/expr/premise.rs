//! Premises: the left sides (antecedents) of an expression's implications.
//!
//! They serve vacuity detection, since a right side is never tested if its premise never holds. They
//! also date a failure: see [`PremiseMonitor`].

use followspec_common::text::excerpt;

use super::ast::{Expr, ExprKind, Function};
use super::error::{ExprError, Result};
use super::expression::Expression;
use super::formula::Formula;
use super::limits::MAX_EXPANDED_BYTES;
use super::temporal::Signal;

/// Only an `implies` counts that is reached from the root through `and`, `all`, `previous` or
/// the right side of another `implies`. Inside `all`, its premise is met if it is for any follower.
#[derive(Clone, Debug, PartialEq)]
pub struct Premise<V> {
    /// `None` for the unwritten premise of an `all`: that some follower is present.
    pub text: Option<String>,
    pub formula: Formula<Signal<V>>,
    pub conclusion: Formula<Signal<V>>,
    /// The index of the clause that contains it.
    pub clause: usize,
    /// The index of the enclosing premise, as `a` is for `b` in `a implies b implies c`. This
    /// premise is met only when that one is too.
    pub outer: Option<usize>,
}

/// Collects the premises of one clause, by walking its syntax tree and its formula together.
pub(super) struct PremiseCollector<'a, V> {
    pub text: &'a str,
    pub clause: usize,
    /// Whether some follower is present.
    pub anybody: &'a Formula<Signal<V>>,
    pub premises: &'a mut Vec<Premise<V>>,
    /// The running total of the text of the guards that have been copied.
    pub copied_bytes: &'a mut usize,
}

/// The formula that a node was lowered to. Inside `all` there is one for each follower.
struct Instance<'a, V> {
    formula: &'a Formula<Signal<V>>,
    /// The premises between the outermost `all` and the node, the follower's presence first.
    guards: Vec<Formula<Signal<V>>>,
}

impl<'a, V: Copy> Instance<'a, V> {
    fn of_part(&self, formula: &'a Formula<Signal<V>>) -> Instance<'a, V> {
        Instance { formula, guards: self.guards.clone() }
    }

    fn parts(&self) -> &'a [Formula<Signal<V>>] {
        if let Formula::And(parts) = self.formula { parts } else { &[] }
    }

    /// The right side of an implication, with the left side as one more guard.
    fn conclusion(&self) -> Option<Instance<'a, V>> {
        let Formula::Implies(premise, conclusion) = self.formula else { return None };
        let mut instance = self.of_part(conclusion);
        instance.guards.push((**premise).clone());
        Some(instance)
    }
}

impl<V: Copy> PremiseCollector<'_, V> {
    pub fn collect(&mut self, expr: &Expr, formula: &Formula<Signal<V>>) -> Result<()> {
        self.walk(expr, &[Instance { formula, guards: Vec::new() }], None)
    }

    fn walk(&mut self, expr: &Expr, instances: &[Instance<V>], outer: Option<usize>) -> Result<()> {
        if instances.first().is_some_and(|one| one.guards.len() > 1) {
            let enclosing = std::iter::successors(outer, |&inner| self.premises[inner].outer);
            let bytes: usize =
                enclosing.flat_map(|index| &self.premises[index].text).map(String::len).sum();
            *self.copied_bytes += bytes * instances.len();
            if *self.copied_bytes > MAX_EXPANDED_BYTES {
                let message =
                    "`all` repeats too much text: a premise, once for each part of its conclusion";
                return Err(ExprError::new(expr.span.clone(), message));
            }
        }
        match &expr.kind {
            ExprKind::And(exprs) => {
                for (index, expr) in exprs.iter().enumerate() {
                    let parts = instances.iter().map(|one| one.of_part(&one.parts()[index]));
                    self.walk(expr, &Vec::from_iter(parts), outer)?;
                }
            }
            ExprKind::Implies(left, right) => {
                self.require_anybody_if(left.uses_all, outer);
                let mut inner = Vec::from_iter(instances.iter().filter_map(Instance::conclusion));
                let (formula, conclusion) = match &mut inner[..] {
                    [only] if only.guards.len() == 1 => {
                        (only.guards.remove(0), only.formula.clone())
                    }
                    each => {
                        let guard = |one: &Instance<V>| Formula::And(one.guards.clone());
                        let claim = |one: &Instance<V>| guard(one).implies(one.formula.clone());
                        let claims = each.iter().map(claim).collect();
                        (Formula::Or(each.iter().map(guard).collect()), Formula::And(claims))
                    }
                };
                let text = Some(self.text[left.span.clone()].to_owned());
                self.premises.push(Premise {
                    text,
                    formula,
                    conclusion,
                    clause: self.clause,
                    outer,
                });
                self.walk(right, &inner, Some(self.premises.len() - 1))?;
            }
            ExprKind::Call(Function::All, arguments) => {
                self.require_anybody_if(true, outer);
                let each = instances.iter().flat_map(|one| {
                    one.parts().iter().filter_map(|part| one.of_part(part).conclusion())
                });
                self.walk(&arguments[0], &Vec::from_iter(each), outer)?;
            }
            // Lowering has pushed it down to the signals, so the formula has its operand's shape.
            ExprKind::Call(Function::Previous, arguments) => {
                self.walk(&arguments[0], instances, outer)?
            }
            _ => self.require_anybody_if(expr.uses_all, outer),
        }
        Ok(())
    }

    fn require_anybody_if(&mut self, uses_all: bool, outer: Option<usize>) {
        if uses_all {
            let (formula, conclusion) = (self.anybody.clone(), Formula::Constant(true));
            self.premises.push(Premise {
                text: None,
                formula,
                conclusion,
                clause: self.clause,
                outer,
            });
        }
    }
}

impl<V: Copy> Expression<V> {
    /// A premise and those that enclose it, innermost first. It is met when they all hold.
    pub fn premise_chain(&self, premise: usize) -> impl Iterator<Item = &Formula<Signal<V>>> {
        let chain = std::iter::successors(Some(premise), |&inner| self.premises[inner].outer);
        chain.map(|index| &self.premises[index].formula)
    }

    /// The message for a premise that was never met.
    pub fn unmet_premise_message(&self, premise: usize) -> String {
        let Premise { text, outer, .. } = &self.premises[premise];
        let outer = outer.and_then(|outer| self.premises[outer].text.as_deref()).map(excerpt);
        let (message, verb) = match text {
            Some(text) => (format!("its premise `{}` never held", excerpt(text)), "did"),
            None => ("`all` had no follower who was present".to_owned(), "held"),
        };
        message + &outer.map(|outer| format!(" where `{outer}` {verb}")).unwrap_or_default()
    }
}

/// Tracks since when each premise has held, and since when its conclusion has not.
#[derive(Clone, Debug, Default)]
pub struct PremiseMonitor {
    /// Those two times, for each premise.
    since: Vec<[Option<u64>; 2]>,
}

/// The dates of a broken implication, in whatever unit the monitor was given.
#[derive(Clone, Debug, PartialEq)]
pub struct BrokenImplication {
    pub premise: String,
    pub premise_since: u64,
    pub conclusion_since: u64,
}

impl BrokenImplication {
    /// A clause that follows "the premise". `format` writes a time.
    pub fn describe(&self, format: impl Fn(u64) -> String) -> String {
        let [began, broke] = [self.premise_since, self.conclusion_since].map(format);
        if self.conclusion_since < self.premise_since {
            format!("began to hold at {began}, when the conclusion had been false since {broke}")
        } else {
            format!("began to hold at {began}, and the conclusion broke at {broke}")
        }
    }
}

impl PremiseMonitor {
    /// Must be called at every step, from the first.
    pub fn observe<V>(
        &mut self,
        expression: &Expression<V>,
        now: u64,
        evaluate: impl Fn(&Formula<Signal<V>>) -> Option<bool>,
    ) {
        self.since.resize(expression.premises.len(), [None; 2]);
        for (index, premise) in expression.premises.iter().enumerate() {
            let is_met = premise.outer.is_none_or(|outer| self.since[outer][0].is_some())
                && evaluate(&premise.formula) == Some(true);
            let is_broken = evaluate(&premise.conclusion) == Some(false);
            for (since, lasts) in self.since[index].iter_mut().zip([is_met, is_broken]) {
                *since = lasts.then(|| since.unwrap_or(now));
            }
        }
    }

    /// The innermost implication that is broken now, in the first such clause that has failed.
    pub fn broken<V>(
        &self,
        expression: &Expression<V>,
        has_failed: impl Fn(usize) -> bool,
    ) -> Option<BrokenImplication> {
        let dated = |(premise, since): (&Premise<V>, &[Option<u64>; 2])| {
            let (premise_since, conclusion_since) = (since[0]?, since[1]?);
            let text = premise.text.clone().filter(|_| has_failed(premise.clause))?;
            Some((
                premise.clause,
                BrokenImplication { premise: text, premise_since, conclusion_since },
            ))
        };
        let broken = expression.premises.iter().zip(&self.since).filter_map(dated);
        broken.rev().min_by_key(|(clause, _)| *clause).map(|(_, broken)| broken)
    }
}
