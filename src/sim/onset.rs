//! When a count went wrong. `Kabbu.jumps == 0` is judged on the last frame, but the frame that
//! explains it is that of the first jump.

use super::ledger::FollowerCall;
use followspec_check::expr::Formula;
use followspec_scenario::{Condition, Quantity, Variable};
use followspec_spec::Call;

/// The frame on which a count went wrong, and the call that made it so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FailureOnset {
    pub frame: u32,
    pub who: Option<usize>,
    /// If the count is of rules.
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

/// Watches the largest parts of a condition that ask only about counts and peaks.
pub struct OnsetMonitor<'a> {
    parts: Vec<Part<'a>>,
}

struct Part<'a> {
    clause: usize,
    formula: &'a Formula<Variable>,
    /// The truth value that helps its clause to hold, and whether it had that a frame ago.
    wanted: bool,
    was_right: bool,
    /// Its variables, with their values a frame ago.
    values: Vec<(Variable, f64)>,
    onset: Option<FailureOnset>,
}

impl<'a> OnsetMonitor<'a> {
    pub fn new(condition: &'a Condition) -> Self {
        let mut monitor = OnsetMonitor { parts: Vec::new() };
        for (index, clause) in condition.clauses.iter().enumerate() {
            monitor.add_parts(index, &clause.formula, true);
        }
        monitor
    }

    fn add_parts(&mut self, clause: usize, formula: &'a Formula<Variable>, wanted: bool) {
        let mut values = Vec::new();
        formula.visit_variables(&mut |&variable| values.push((variable, 0.0)));
        if values.iter().all(|(variable, _)| variable.quantity.is_cumulative()) {
            let was_right = formula.holds(&|_| 0.0) == wanted;
            self.parts.push(Part { clause, formula, wanted, was_right, values, onset: None });
            return;
        }
        match formula {
            Formula::Not(inner) => self.add_parts(clause, inner, !wanted),
            Formula::And(parts) | Formula::Or(parts) => {
                for part in parts {
                    self.add_parts(clause, part, wanted);
                }
            }
            Formula::Implies(_, conclusion) => self.add_parts(clause, conclusion, wanted),
            _ => {}
        }
    }

    /// Takes in a frame and its calls. It must see every one from the first.
    pub fn observe(&mut self, frame: u32, calls: &[FollowerCall], read: &impl Fn(Variable) -> f64) {
        for part in &mut self.parts {
            let mut changed = None;
            for (variable, value) in &mut part.values {
                let now = read(*variable);
                if std::mem::replace(value, now) != now {
                    changed.get_or_insert(variable.quantity);
                }
            }
            let Some(quantity) = changed else { continue };
            let is_right = part.formula.holds(read) == part.wanted;
            if is_right != part.was_right {
                part.onset = (!is_right).then(|| FailureOnset::new(frame, quantity, calls));
            }
            part.was_right = is_right;
        }
    }

    /// The earliest among the counts that are wrong now, in the clauses that have failed.
    pub fn earliest(&self, has_failed: impl Fn(usize) -> bool) -> Option<FailureOnset> {
        let parts = self.parts.iter().filter(|part| has_failed(part.clause));
        parts.filter_map(|part| part.onset).min_by_key(|onset| onset.frame)
    }
}
