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

pub use aim::Aim;
pub use bisect::bisect;
pub use borderline::{by_rounding, is_borderline, is_fit_for_ports};
pub use domain::{alternatives, is_place};
pub use error_bound::{ErrorBound, widened};
pub use lever::Lever;
pub use recipe::{Climate, Recipe, any_call, plain_case};
pub use shrink::{Keep, shrink};
pub use source::{Random, Source};
