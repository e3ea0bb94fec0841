//! The expression language in which users write properties of a call and conditions on a run, such
//! as `fired(jump.wall) implies after.velocity.y > 0`.
//!
//! [`Expression::parse`] runs the front end:
//!
//! 1. `parser`, a recursive-descent parser, pulls tokens from `lexer` and builds the tree in `ast`.
//! 2. `typecheck` resolves names through a [`NameResolver`], checks types, and lowers the tree to a
//!    [`Formula`], in which vector operations have been expanded into scalar ones (`operand`), and
//!    temporal operators have become registers (`temporal`).
//!
//! Three interpreters then work on a formula: `eval` computes its truth value, `branch_distance`
//! how far it is from changing, and `three_valued` its truth value when some variables are
//! uncertain. A [`Monitor`] uses them to update the registers from step to step.
//!
//! The language has no names of its own. Its types are generic over `V`, the resolver's handle for
//! a variable, and each interpreter takes a function `read` that returns a variable's value.

mod ast;
mod branch_distance;
mod error;
mod eval;
mod expression;
mod formula;
mod lexer;
mod limits;
mod monitor;
mod operand;
mod parser;
mod premise;
mod resolver;
mod temporal;
#[cfg(test)]
mod test_support;
mod three_valued;
mod typecheck;

pub use branch_distance::Robustness;
pub use error::ExprError;
pub use expression::{Clause, Expression};
pub use formula::{Formula, IntTerm, Operator, Relation, Term};
pub use monitor::{Monitor, Observation, Valuation};
pub use premise::{BrokenImplication, Premise, PremiseMonitor};
pub use resolver::{Binding, NameRef, NameResolver};
pub use temporal::{Register, Signal};
pub use three_valued::kleene_fold;
