//! Symbolic execution of LLVM IR with state merging: both sides of every branch are run, and their
//! states are merged where they join. The result is a wire for each bit of the output.
//!
//! Loops are fully unrolled, so every trip count must be a constant.

mod binary;
mod bit_vector;
mod builtins;
mod control_flow;
mod instruction;
mod memory;
mod path_condition;
mod state;

pub use bit_vector::{BitVector, BitVectorOps, constant};
pub use state::{Memory, SymbolicExecutor};
