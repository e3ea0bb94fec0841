//! The state of an expression that uses past-time temporal logic.
//!
//! The type checker replaces each temporal operator with a *register*: a value that is computed at
//! every step from that step's variables and its own earlier state. What is left of the expression
//! is an ordinary [`Formula`] over variables and registers.

use super::formula::Formula;

/// What a formula reads at a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal<V> {
    Variable(V),
    /// An index into the expression's registers.
    Register(usize),
}

/// A register reads only those that come before it in its expression.
#[derive(Clone, Debug, PartialEq)]
pub enum Register<V> {
    First,
    /// The signal a step earlier. At the first step, the signal itself.
    Previous(Signal<V>),
    /// `kept since start`. `once(P)` is `true since P`.
    Since {
        kept: Formula<Signal<V>>,
        start: Formula<Signal<V>>,
    },
    /// The formula holds now, and has held for this long. `recently(P)` is `not held(not P)`, with
    /// `not P` taken to have held before the first step.
    Held {
        formula: Formula<Signal<V>>,
        seconds: f64,
        held_before_start: bool,
    },
}

impl<V: Copy> Signal<V> {
    /// The signal inside any `previous(…)`, and how many of those enclose it.
    pub fn undelayed(mut self, registers: &[Register<V>]) -> (Signal<V>, usize) {
        let mut steps_ago = 0;
        while let Signal::Register(index) = self
            && let Register::Previous(inner) = registers[index]
        {
            (self, steps_ago) = (inner, steps_ago + 1);
        }
        (self, steps_ago)
    }

    /// The variable whose value it is, now or at an earlier step.
    pub fn variable(self, registers: &[Register<V>]) -> Option<V> {
        match self.undelayed(registers).0 {
            Signal::Variable(variable) => Some(variable),
            Signal::Register(_) => None,
        }
    }
}
