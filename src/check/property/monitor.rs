//! Evaluates an expression call by call along a history.

use followspec_calls::Step;
use followspec_spec::Verdict;

use super::{CallExpression, CallObservation, CallVariable};
use crate::expr::{BrokenImplication, Formula, Monitor, PremiseMonitor, Signal, kleene_fold};

/// What one expression remembers of one history.
#[derive(Clone, Debug)]
pub struct PropertyMonitor {
    registers: Monitor,
    premises: PremiseMonitor,
}

impl PropertyMonitor {
    pub fn new(expression: &CallExpression) -> PropertyMonitor {
        let registers = Monitor::new(expression, |_| unreachable!("calls have no clock"));
        PropertyMonitor { registers, premises: PremiseMonitor::default() }
    }

    /// Advances to the next call, whose time is `now`, and returns the expression's verdict there.
    /// Its precondition is the left side of its outermost `implies`, if it has one. Returns `None` if
    /// the verdict depends on an unknown part of some answer.
    pub fn step(
        &mut self,
        expression: &CallExpression,
        call: CallObservation,
        now: u64,
    ) -> Option<Verdict> {
        let values = self.registers.step(expression, &call);
        if expression.uses_time() {
            self.premises.observe(expression, now, |formula| values.evaluate(formula));
        }
        let applies = expression.premise().map_or(Some(true), |premise| values.evaluate(premise));
        if applies == Some(false) {
            return Some(Verdict::DoesNotApply);
        }
        let clauses = expression.clauses.iter().map(|clause| values.evaluate(&clause.formula));
        Some(match (kleene_fold(false, clauses)?, applies) {
            (false, _) => Verdict::Broken,
            (true, Some(_)) => Verdict::Holds,
            (true, None) => Verdict::DoesNotApply,
        })
    }

    // The methods below take the call that the monitor has last stepped to.

    /// Whether the formula is known to hold.
    pub(super) fn holds(
        &self,
        formula: &Formula<Signal<CallVariable>>,
        call: CallObservation,
    ) -> bool {
        self.registers.valuation(&call).evaluate(formula) == Some(true)
    }

    pub(super) fn describe_values(
        &self,
        expression: &CallExpression,
        call: CallObservation,
    ) -> Vec<String> {
        let values = self.registers.valuation(&call);
        expression.describe_values(&|signal| values.read(signal))
    }

    pub(super) fn broken_implication(
        &self,
        expression: &CallExpression,
    ) -> Option<BrokenImplication> {
        self.premises.broken(expression, |_| true)
    }
}

/// The expression's verdict at each call of a history, all of whose answers are known.
pub fn verdicts<'a>(
    expression: &'a CallExpression,
    steps: &'a [Step],
) -> impl Iterator<Item = Verdict> + 'a {
    let mut monitor = PropertyMonitor::new(expression);
    steps.iter().map(move |step| {
        monitor.step(expression, CallObservation::known(step), 0).expect("all is known")
    })
}

/// Whether the expression, taken as a condition, holds at each call of a history.
pub fn truth_values<'a>(
    expression: &'a CallExpression,
    steps: &'a [Step],
) -> impl Iterator<Item = bool> + 'a {
    verdicts(expression, steps).map(|verdict| verdict != Verdict::Broken)
}
