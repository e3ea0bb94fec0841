//! Proofs of what holds of every call.
//!
//! The model is a circuit here, a [`Translation`] of its compiled code. A [`Conjecture`] adds wires
//! that say where it is broken, and `logic` has a solver look for an input that makes those true.

mod conjecture;
// Part of the build script, whose tests Cargo does not run.
#[cfg(test)]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod fingerprint;
mod formula;
mod layout;
pub mod logic;
mod property;
mod report;
mod samples;
mod smt_file;
mod theorem;
mod translation;

pub use conjecture::Conjecture;
pub use layout::{WordKind, WordSlot, symbolic_input};
pub use property::PropertyConjecture;
pub use report::ProveReport;
pub use samples::{decode_case, sample_case};
pub use smt_file::export_smtlib;
pub use theorem::{Counterexample, ProofResult, ProofStatus, prove};
pub use translation::{
    CallWires, MODEL_FINGERPRINT, StaleTranslationError, Translation, VerdictWires,
};
