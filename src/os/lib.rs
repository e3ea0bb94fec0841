//! Threads, child processes and interrupts, for the command line and the prover.

pub mod child;
pub mod interrupt;
pub mod solver;
pub mod threads;
