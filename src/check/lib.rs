//! Checks of calls, and of histories of calls.
//!
//! - [`expr`] is the expression language in which users write conditions.
//! - [`property`] evaluates users' properties of a call, and [`laws`] the built-in ones. Both count
//!   their results in a [`tally::Tally`]. [`histories`] carries their state along a run or a log.
//! - [`search`] looks for calls and histories that satisfy a condition or break a property.
//! - [`verify`] is differential testing of the engine against the model.
//! - [`conformance`] compares a log of the game, or a port, with the model.
//!
//! Invariant: this crate opens no file, starts no thread or process, and reads no clock. Callers
//! pass in readers, ports and workers, so the same code runs in the browser. A check that tested
//! nothing is reported as not judged, and never as passed.

pub mod conformance;
pub mod expr;
pub mod histories;
mod invariants;
pub mod laws;
pub mod property;
pub mod search;
pub mod tally;
pub mod verify;
