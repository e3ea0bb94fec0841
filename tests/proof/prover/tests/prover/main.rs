//! The prover's own parts. The tests that need z3 are ignored unless asked for.

mod flow;
mod instructions;
mod lanes;
#[path = "../../../../circuits/random.rs"]
mod random;
mod run;
mod solving;
