//! Circuits of flags and 32-bit words, and the search for an input that makes a flag true. Nothing
//! here knows of followers.

mod circuit;
mod climb;
mod compose;
mod detail;
mod gate;
mod lemmas;
mod question;
pub mod random;
mod reasons;
mod script;
mod search;
mod simplify;
mod solver;

pub use circuit::{Circuit, Node, Wire};
pub use detail::Abstraction;
pub use gate::{BitwiseOp, FloatOp, Gate, SIGN_BIT};
pub use lemmas::{Lemma, lemmas};
pub use question::Query;
pub use script::to_smtlib;
pub use search::{QueryResult, solve};
pub use solver::{NO_MODEL, Solver, SolverResponse};
