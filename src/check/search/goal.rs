//! What a search looks for, and how long a history that may need.

use super::decompose::{CallFormula, Constraint, Decomposer};
use crate::expr::{Formula, Register, Signal};
use crate::property::{CallExpression, CallVariable, Property};
use followspec_calls::generator::{RandomSource, Rng};

/// The weight of a required constraint. A preferred one weighs 1, so it cannot outweigh this.
pub const REQUIRED_WEIGHT: f64 = 1000.0;

/// An episode's work is quadratic in its constraints, so it takes a random window of this many.
const MAX_CONSTRAINTS: usize = 256;

/// How often a decomposition is drawn again because it contradicts itself.
const MAX_DRAWS: u32 = 32;

/// No more calls than this are thought necessary, however many temporal operators there are.
const MAX_LOOKBACK: usize = 64;

/// The histories that a search looks for, described by their last call. They have only that call
/// unless the expression uses time.
pub struct Goal {
    required: CallFormula,
    /// Half of the episodes try to satisfy this as well.
    preferred: CallFormula,
    /// Required of every call.
    restriction: Option<CallFormula>,
    registers: Vec<Register<CallVariable>>,
    /// How many earlier calls the expression can tell apart.
    lookback: usize,
}

impl Goal {
    fn new(expression: &CallExpression, required: CallFormula, preferred: CallFormula) -> Goal {
        let registers = expression.registers.clone();
        Goal { required, preferred, restriction: None, lookback: lookback(&registers), registers }
    }

    /// Calls that satisfy the condition.
    pub fn satisfying(condition: &CallExpression) -> Goal {
        Goal::new(condition, condition.formula(), Formula::Constant(true))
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
        Goal::new(expression, required, expression.formula().negated())
    }

    /// The same goal, among the calls that satisfy a condition, which must not use time.
    pub fn restricted_to(self, condition: &CallExpression) -> Goal {
        Goal { restriction: Some(condition.formula()), ..self }
    }

    /// The length of an episode's histories. It is usually just enough for the expression, and
    /// sometimes much more, since a timer takes many calls to run out.
    pub(super) fn random_length(&self, rng: &mut Rng) -> usize {
        if self.lookback == 0 {
            return 1;
        }
        let enough = self.lookback + 1;
        match rng.below(32) {
            0..14 => enough,
            14..24 => 1 + rng.index(enough),
            24..31 => enough + 1 + rng.index(3),
            _ => enough + 1 + rng.index(16),
        }
    }

    /// The constraints for one episode, on histories of this length.
    pub(super) fn constraints(&self, length: usize, rng: &mut Rng) -> Vec<Constraint<'_>> {
        let mut constraints = Vec::new();
        for _ in 0..if self.lookback == 0 { 1 } else { MAX_DRAWS } {
            let mut decomposer = Decomposer::new(&self.registers, rng);
            for (restriction, step) in self.restriction.iter().cycle().zip(0..length) {
                decomposer.require(restriction, step, true, REQUIRED_WEIGHT);
            }
            decomposer.require(&self.required, length - 1, true, REQUIRED_WEIGHT);
            if decomposer.chance(16) {
                decomposer.require(&self.preferred, length - 1, true, 1.0);
            }
            constraints = decomposer.constraints;
            if !decomposer.is_contradictory {
                break;
            }
        }
        if let Some(excess) = constraints.len().checked_sub(MAX_CONSTRAINTS) {
            constraints.drain(..rng.index(excess + 1));
            constraints.truncate(MAX_CONSTRAINTS);
        }
        constraints
    }
}

/// The deepest nesting of temporal operators, or else the number of `since`, which may each need a
/// call of their own.
fn lookback(registers: &[Register<CallVariable>]) -> usize {
    let mut depths: Vec<usize> = Vec::new();
    let mut sinces = 0;
    for register in registers {
        let mut inner = 0;
        let mut visit = |signal: &Signal<CallVariable>| {
            if let Signal::Register(index) = *signal {
                inner = inner.max(depths[index]);
            }
        };
        match register {
            Register::Previous(signal) => visit(signal),
            Register::Since { kept, start } => {
                sinces += 1;
                kept.visit_variables(&mut visit);
                start.visit_variables(&mut visit);
            }
            Register::First | Register::Held { .. } => {}
        }
        depths.push(inner + 1);
    }
    depths.into_iter().fold(sinces, usize::max).min(MAX_LOOKBACK)
}
