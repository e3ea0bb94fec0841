//! How followers move in Bug Fables, written twice.
//!
//! - [`spec`] is the reference model: plain code that makes one call on one entity.
//! - [`engine`] makes the same calls on many entities at once, in SIMD lanes, and gives the same
//!   answers bit for bit.
//!
//! Depend on this crate with `default-features = false` to leave the command line out.

pub mod engine;
pub use followspec_spec as spec;
