//! Circuits over Booleans and 32-bit words, a satisfiability procedure for them that drives an SMT
//! solver, and a model checker for sequential circuits. Nothing here is specific to followers.

mod abstraction;
mod candidate;
mod circuit;
mod gate;
mod induction;
pub mod random;
mod refine;
mod simplify;
mod smtlib;
mod solver;
mod transition;

pub use abstraction::{Abstraction, Lemma, lemmas, without_uninterpreted_sort};
pub use circuit::{Circuit, Node, Wire};
pub use gate::{BitwiseOp, FloatOp, Gate, SIGN_BIT};
pub use induction::{InductiveProof, Reachability, check_reachability, shortest_trace};
pub use refine::{Query, QueryResult, solve, solve_exactly};
pub use smtlib::to_smtlib;
pub use solver::{NO_MODEL, Prover, ProverSummary, Solver, SolverResponse};
pub use transition::{Constraint, Trace, TransitionSystem, Unrolling};
