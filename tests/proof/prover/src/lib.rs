//! Proves the laws, and that the engine is equivalent to the model, from the LLVM IR of both.
//!
//! `ir` parses the compiler's output, and `symbolic` turns it into a circuit by symbolic execution.
//! `tasks` lists the theorems, which `followspec-prove` decides, as it does for `followspec prove`.

pub mod engine;
pub mod errata;
pub mod ir;
pub mod model;
mod symbolic;
pub mod tasks;
pub mod translate;
