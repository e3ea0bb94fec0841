//! Proves the laws, and that the engine is the model, from the LLVM IR of both.
//!
//! `ir` reads the compiler's output, and `machine` runs it on unknown input, which gives a circuit.
//! The search for an input that breaks something is `followspec::prove`, as in the installed program.

pub mod agenda;
#[path = "../../../../src/cli/child.rs"]
pub mod child;
pub mod engine;
pub mod errata;
#[path = "../../../../src/cli/interrupt.rs"]
pub mod interrupt;
pub mod ir;
pub mod machine;
pub mod model;
pub mod samples;
#[path = "../../../../src/cli/solver.rs"]
pub mod solver;
pub mod translate;
