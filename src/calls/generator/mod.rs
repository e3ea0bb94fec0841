//! Generating and shrinking calls, for property-based and differential testing.
//!
//! | module | job |
//! |---|---|
//! | `cases` | [`CaseGenerator`], the entry point: random calls, some with boundary values |
//! | `sampler` | A random value for every field of one call |
//! | `domain` | The inputs of a call, and the values that each takes in play |
//! | `boundary` | Solves for the input that puts one of the model's comparisons on its limit |
//! | `root_finding` | Bisection and Newton's method on `f32` |
//! | `shrink` | Greedy shrinking of a call |
//! | `rounding` | Decides whether rounding can explain a different answer |
//! | `random` | The source of random choices |
//! | `arbitrary` | Adapters for proptest, quickcheck and `arbitrary` |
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
mod random;
mod root_finding;
mod rounding;
mod sampler;
mod shrink;

pub use boundary::BoundarySolver;
pub use cases::{CaseGenerator, Distribution, baseline_case, random_call};
pub use domain::{FloatInput, discrete_variations, is_position, map_positions};
pub use random::{RandomSource, Rng};
pub use root_finding::{find_root, nearby_floats};
pub use rounding::{
    ErrorBound, is_borderline, is_robust_to_rounding, max_tolerance, outcome_by_rounding,
};
pub use shrink::{ShrinkOptions, shortest, shrink};
