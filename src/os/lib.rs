//! The operating-system services that the command line and the prover in tests/proof share: worker
//! threads, child processes, Ctrl-C handling, and z3 as a subprocess.
//!
//! Invariant: no child process outlives its handle, even on Ctrl-C, and no result depends on the
//! number of threads.

pub mod child;
pub mod interrupt;
pub mod portfolio;
pub mod solver;
pub mod threads;
