//! Generating and shrinking calls, for property-based and differential testing. The entry points are
//! [`CaseGenerator`] and [`shrink()`].
//!
//! This code learns about the model only by tracing calls and perturbing their inputs. It knows no
//! rule by name, so a new rule needs no change here.
//!
//! A seed gives the same calls on every machine. Adding, removing or reordering a random draw
//! changes every seeded result, and the meaning of the fuzzers' seed corpus.

#[cfg(any(feature = "arbitrary", feature = "proptest", feature = "quickcheck"))]
pub mod arbitrary;
mod boundary;
mod cases;
mod domain;
mod histories;
mod random;
mod root_finding;
mod sampler;
mod shrink;

pub use boundary::BoundarySolver;
pub use cases::{CaseGenerator, Distribution, baseline_case, random_call};
pub use domain::{FloatInput, discrete_variations, is_position, map_positions};
pub use histories::{history_size, random_history, shrink_history};
pub use random::{RandomSource, Rng};
pub use root_finding::{find_root, nearby_floats};
pub use shrink::{ShrinkOptions, case_size, shortest, shrink};
