//! Decomposes a formula into atomic constraints on the calls of a history, for the hill climber.
//!
//! At each disjunction one branch is chosen at random, so the result is a random term of the formula's
//! disjunctive normal form. A temporal operator is unrolled on the way: `P since Q` is a disjunction
//! over the call at which Q held.

use std::collections::HashMap;

use followspec_calls::Step;
use followspec_calls::generator::{RandomSource, Rng};

use crate::expr::{Formula, Operator, Register, Signal, Term};
use crate::property::CallVariable;

pub type CallFormula = Formula<Signal<CallVariable>>;
pub type CallTerm = Term<Signal<CallVariable>>;

/// A variable of one call of a history, with the index of that call.
pub type StepVariable = (usize, CallVariable);

/// A literal: a flag or a comparison, with the truth value that it should have at one call.
pub struct Constraint<'a> {
    pub formula: &'a CallFormula,
    registers: &'a [Register<CallVariable>],
    step: usize,
    pub truth: bool,
    /// Scales the cost of leaving it unmet.
    pub weight: f64,
    /// The variables that it reads, without duplicates.
    pub variables: Vec<StepVariable>,
}

impl<'a> Constraint<'a> {
    fn locate(&self, signal: Signal<CallVariable>) -> StepVariable {
        let (Signal::Variable(variable), steps_ago) = signal.undelayed(self.registers) else {
            unreachable!("the other temporal operators have been unrolled")
        };
        (self.step.saturating_sub(steps_ago), variable)
    }

    /// The environment in which its formula and terms are evaluated.
    pub fn env(&self, steps: &[Step]) -> impl Fn(Signal<CallVariable>) -> f64 {
        move |signal| {
            let (step, variable) = self.locate(signal);
            variable.read(&steps[step])
        }
    }

    pub fn is_met(&self, steps: &[Step]) -> bool {
        self.formula.holds(&self.env(steps)) == self.truth
    }

    pub fn reads_only_inputs(&self) -> bool {
        self.variables.iter().all(|(_, variable)| variable.is_input())
    }

    /// The last call that it reads.
    pub fn last_step(&self) -> usize {
        self.variables.iter().map(|&(step, _)| step).max().unwrap_or(0)
    }

    /// The subterms whose zeros are critical points of the constraint: the argument of an `abs`,
    /// each component of a `length`, and a divisor.
    pub fn critical_terms(&self) -> Vec<&'a CallTerm> {
        let mut terms: Vec<&CallTerm> = Vec::new();
        let mut collect = |term: &'a CallTerm| match term {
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

/// Collects the constraints of one episode.
pub struct Decomposer<'a, 'r> {
    registers: &'a [Register<CallVariable>],
    rng: &'r mut Rng,
    pub constraints: Vec<Constraint<'a>>,
    /// The truth value that has been asked of a register at a call.
    asked: HashMap<(usize, usize), bool>,
    /// Some choice has asked the impossible, such as `first` of the second call.
    pub is_contradictory: bool,
}

impl<'a, 'r> Decomposer<'a, 'r> {
    pub fn new(registers: &'a [Register<CallVariable>], rng: &'r mut Rng) -> Self {
        let (constraints, asked) = (Vec::new(), HashMap::new());
        Decomposer { registers, rng, constraints, asked, is_contradictory: false }
    }

    pub fn chance(&mut self, out_of_32: u32) -> bool {
        self.rng.chance(out_of_32)
    }

    /// Adds constraints that together give the formula this truth value at this call.
    pub fn require(&mut self, formula: &'a CallFormula, step: usize, truth: bool, weight: f64) {
        let rng = &mut *self.rng;
        let parts: Vec<(&CallFormula, bool)> = match (formula, truth) {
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
            (Formula::Flag(signal), _) => match signal.undelayed(self.registers) {
                (Signal::Register(index), steps_ago) => {
                    return self.unroll(index, step.saturating_sub(steps_ago), truth, weight);
                }
                _ => return self.add_literal(formula, step, truth, weight),
            },
            _ => return self.add_literal(formula, step, truth, weight),
        };
        for (part, truth) in parts {
            self.require(part, step, truth, weight);
        }
    }

    fn unroll(&mut self, register: usize, step: usize, truth: bool, weight: f64) {
        if let Some(asked) = self.asked.insert((register, step), truth) {
            self.is_contradictory |= asked != truth;
            return;
        }
        let (kept, start) = match &self.registers[register] {
            Register::Since { kept, start } => (kept, start),
            Register::First => return self.is_contradictory |= truth != (step == 0),
            Register::Previous(_) | Register::Held { .. } => {
                unreachable!("delays have been removed, and calls have no clock")
            }
        };
        // The call at which `start` held, or else the one at which `kept` did not.
        let pivot = self.rng.index(step + 1);
        if truth {
            self.require(start, pivot, true, weight);
            (pivot + 1..=step).for_each(|later| self.require(kept, later, true, weight));
        } else if *kept == Formula::Constant(true) || self.rng.chance(12) {
            (0..=step).for_each(|any| self.require(start, any, false, weight));
        } else {
            self.require(kept, pivot, false, weight);
            (pivot..=step).for_each(|later| self.require(start, later, false, weight));
        }
    }

    fn add_literal(&mut self, formula: &'a CallFormula, step: usize, truth: bool, weight: f64) {
        self.is_contradictory |= *formula == Formula::Constant(!truth);
        let (registers, variables) = (self.registers, Vec::new());
        let mut constraint = Constraint { formula, registers, step, truth, weight, variables };
        formula.visit_variables(&mut |&signal| {
            let variable = constraint.locate(signal);
            if !constraint.variables.contains(&variable) {
                constraint.variables.push(variable);
            }
        });
        self.constraints.push(constraint);
    }
}
