//! Runs IR on unknown input, down both sides of every branch, and merges the states where the
//! sides meet. What comes out is a wire for each bit of the result.
//!
//! Every loop must have a known length.

mod binary;
mod builtins;
mod execute;
mod flow;
mod guard;
mod memory;
mod rows;
mod state;

pub use rows::{BitVector, BitVectorOps, constant};
pub use state::{Memory, SymbolicExecutor};
