//! How followers move in Bug Fables, written twice.
//!
//! - [`spec`] is the reference model: plain code that makes one call on one entity.
//! - [`engine`] makes the same calls on many entities at once, in SIMD lanes, and gives the same
//!   answers bit for bit.
//! - `testing` holds a port in Rust against the model, runs scenarios, and generates calls for
//!   proptest, quickcheck and fuzzers.
//!
//! Depend on this crate with `default-features = false` to leave the command line out.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod engine;
mod lanes;
#[cfg(feature = "workbench")]
pub mod testing;
pub use followspec_spec as spec;

// The workbench: what the command line, the tests and the fuzzers are built on. It is not public
// API, and any release may change it. It has no files, processes, threads or colours of its own.
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod call;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod cases;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod explain;
#[cfg(feature = "arbitrary")]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod json;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod judge;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod language;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod parallel;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod play;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod port;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod property;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod prove;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod record;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod reference;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod render;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod report;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod saved;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod scenario;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod sim;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod steering;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod text;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod verdict;
#[cfg(feature = "workbench")]
#[doc(hidden)]
pub mod verify;
