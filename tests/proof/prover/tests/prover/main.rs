//! The prover's own parts. The tests that need z3 are ignored unless asked for.

mod flow;
mod instructions;
mod lanes;
mod run;
mod solving;
