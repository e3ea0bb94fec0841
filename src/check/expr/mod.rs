//! The language in which users say what should hold, of one call or of a run.
//!
//! With the help of `lexer`, `parser` reads the text into a tree. Then `checker` asks a
//! [`NameResolver`] what each name means, and makes a [`Formula`]: plain typed data, in which vectors
//! have been taken apart into their numbers. `evaluate` says whether a formula holds, and
//! `distance` how near it comes.

mod checker;
mod distance;
mod evaluate;
mod expression;
mod formula;
mod functions;
mod lexer;
mod limits;
mod mention;
mod mistake;
mod operators;
mod parser;
mod premise;
mod syntax;
mod typed;
mod uncertain;
mod vocabulary;

pub use distance::BranchDistances;
pub use expression::{Clause, Expression};
pub use formula::{Formula, IntTerm, Operator, Relation, Term};
pub use limits::{MAX_BYTES, MAX_COPIES, MAX_DEPTH};
pub use mention::NameRef;
pub use mistake::ExprError;
pub use premise::Premise;
pub use vocabulary::{Binding, NameResolver};
