//! Every rule, erratum, law and quirk: its public id, and its entry.
//!
//! This is for looking things up; the behaviour is in the files beside this folder. All that the
//! tools know of the model is here as typed data. The prose is for people, and no tool reads it.

mod chain;
pub(crate) mod entries;
mod errata;
mod laws;
mod operations;
mod quirks;
mod rules;
mod sources;
mod thresholds;

pub use entries::{Input, Method, RuleKind, Stage};
pub use {
    chain::*, errata::*, laws::*, operations::*, quirks::*, rules::*, sources::*, thresholds::*,
};
