//! SMT proofs that a law or a property holds for every call, or for every history of calls.
//!
//! A [`Translation`] is the compiled model as a circuit. A [`Conjecture`] adds a wire that is true
//! where it is broken, and [`prove`] asks [`logic`] whether any input makes that wire true.
//! For a conjecture over time, the circuit is one step of a transition system.
//!
//! Invariant: no verdict is guessed. A proof needs `unsat` from the solver, and a counterexample is
//! confirmed on the compiled model. The crate does no I/O: the caller supplies the
//! [`logic::Prover`].

mod conjecture;
mod export;
// Part of the build script, whose tests Cargo does not run.
#[cfg(test)]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod fingerprint;
mod formula;
mod history;
mod layout;
pub mod logic;
mod proof;
mod property;
mod report;
mod translation;

pub use conjecture::{Conjecture, TemporalConjecture};
pub use export::export_smtlib;
pub use history::SymbolicStep;
pub use layout::{WordKind, WordSlot, decode_case, symbolic_input};
pub use proof::{Counterexample, Induction, ProofResult, ProofStatus, prove};
pub use property::PropertyConjecture;
pub use report::ProveReport;
pub use translation::{
    CallWires, MODEL_FINGERPRINT, StaleTranslationError, Translation, VerdictWires, sample_case,
};
