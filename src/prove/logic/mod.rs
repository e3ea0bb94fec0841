//! Circuits over Booleans and 32-bit words, and a satisfiability procedure for them that drives an
//! SMT solver. Nothing here is specific to followers.

mod abstraction;
mod candidate;
mod circuit;
mod gate;
pub mod random;
mod refine;
mod simplify;
mod smtlib;
mod solver;

pub use abstraction::{Abstraction, Lemma, lemmas};
pub use circuit::{Circuit, Node, Wire};
pub use gate::{BitwiseOp, FloatOp, Gate, SIGN_BIT};
pub use refine::{Query, QueryResult, solve};
pub use smtlib::to_smtlib;
pub use solver::{NO_MODEL, Solver, SolverResponse};
