//! Proves the laws, and that the engine is the model, from the LLVM IR of both.
//!
//! `ir` reads the compiler's output, and `machine` runs it on unknown input, which gives a circuit.
//! The search for an input that breaks something is `followspec_prove`, as in the installed program.

pub mod agenda;
pub mod engine;
pub mod errata;
pub mod ir;
pub mod machine;
pub mod model;
pub mod samples;
pub mod translate;
