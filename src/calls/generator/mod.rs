//! Making calls to order, and finding out what a call depends on.
//!
//! All of it watches the model through its observer, or changes inputs and looks at the outcome.
//! None of it knows a rule by name.

mod aim;
#[cfg(any(feature = "arbitrary", feature = "proptest", feature = "quickcheck"))]
pub mod arbitrary;
mod bisect;
mod borderline;
mod domain;
mod draw;
mod error_bound;
mod generate;
mod lever;
mod recipe;
mod shrink;
mod source;

pub use aim::BoundarySolver;
pub use bisect::bisect;
pub use borderline::{is_borderline, is_robust_to_rounding, outcome_by_rounding};
pub use domain::{discrete_variations, is_position};
pub use error_bound::{ErrorBound, max_tolerance};
pub use lever::FloatInput;
pub use recipe::{CaseGenerator, Distribution, baseline_case, random_call};
pub use shrink::{ShrinkOptions, shrink};
pub use source::{RandomSource, Rng};
