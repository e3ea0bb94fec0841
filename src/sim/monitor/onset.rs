//! Finds the frame that explains a failed expectation about a count. `Kabbu.jumps == 0` may be
//! judged on the last frame, but the frame to look at is that of the first jump.

use followspec_check::expr::{Formula, Signal};
use followspec_scenario::{Condition, ConditionFormula, Quantity};
use followspec_spec::Call;

use super::Snapshot;
use crate::executor::FollowerCall;

/// The frame on which a count went wrong, and the call that made it so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FailureOnset {
    pub frame: u32,
    pub who: Option<usize>,
    /// `None` unless the count is of rules.
    pub call: Option<Call>,
}

impl FailureOnset {
    fn new(frame: u32, count: Quantity, calls: &[FollowerCall]) -> FailureOnset {
        let cause = calls.iter().find(|call| {
            count.follower().is_none_or(|who| who == call.who)
                && count.rules().iter().any(|&rule| call.outcome.rules.contains(rule))
        });
        let who = count.follower().or(cause.map(|call| call.who));
        FailureOnset { frame, who, call: cause.map(|call| call.case.call) }
    }
}

/// Watches the maximal subformulas of a condition that mention only cumulative quantities, which
/// are counts and maxima.
pub struct OnsetMonitor<'a> {
    condition: &'a Condition,
    parts: Vec<Subformula<'a>>,
}

struct Subformula<'a> {
    clause: usize,
    formula: &'a ConditionFormula,
    /// The truth value that helps its clause to hold.
    polarity: bool,
    /// Whether it had that value a frame ago.
    was_satisfied: bool,
    /// Its signals, with the count that each is, and its value a frame ago.
    values: Vec<(Signal<Quantity>, Quantity, f64)>,
    onset: Option<FailureOnset>,
}

impl<'a> OnsetMonitor<'a> {
    pub fn new(condition: &'a Condition) -> Self {
        let mut monitor = OnsetMonitor { condition, parts: Vec::new() };
        for (index, clause) in condition.clauses.iter().enumerate() {
            monitor.add_parts(index, &clause.formula, true);
        }
        monitor
    }

    fn add_parts(&mut self, clause: usize, formula: &'a ConditionFormula, polarity: bool) {
        let mut counts = Vec::new();
        formula.visit_variables(&mut |&signal| {
            let count =
                signal.variable(&self.condition.registers).filter(|one| one.is_cumulative());
            counts.push(count.map(|count| (signal, count, 0.0)));
        });
        if let Some(values) = counts.into_iter().collect() {
            let was_satisfied = formula.holds(&|_| 0.0) == polarity;
            self.parts.push(Subformula {
                clause,
                formula,
                polarity,
                was_satisfied,
                values,
                onset: None,
            });
            return;
        }
        match formula {
            Formula::Not(inner) => self.add_parts(clause, inner, !polarity),
            Formula::And(parts) | Formula::Or(parts) => {
                for part in parts {
                    self.add_parts(clause, part, polarity);
                }
            }
            Formula::Implies(_, conclusion) => self.add_parts(clause, conclusion, polarity),
            _ => {}
        }
    }

    /// Must be called for every frame, from the first.
    pub fn observe(&mut self, now: &Snapshot, read: &impl Fn(Signal<Quantity>) -> f64) {
        for part in &mut self.parts {
            let mut changed = None;
            for (signal, count, value) in &mut part.values {
                let current = read(*signal);
                if std::mem::replace(value, current) != current {
                    changed.get_or_insert(*count);
                }
            }
            let Some(quantity) = changed else { continue };
            let is_satisfied = part.formula.holds(read) == part.polarity;
            if is_satisfied != part.was_satisfied {
                part.onset =
                    (!is_satisfied).then(|| FailureOnset::new(now.frame(), quantity, now.calls()));
            }
            part.was_satisfied = is_satisfied;
        }
    }

    /// The earliest onset among the counts that are wrong now, in the clauses that have failed.
    pub fn earliest(&self, has_failed: impl Fn(usize) -> bool) -> Option<FailureOnset> {
        let parts = self.parts.iter().filter(|part| has_failed(part.clause));
        parts.filter_map(|part| part.onset).min_by_key(|onset| onset.frame)
    }
}
