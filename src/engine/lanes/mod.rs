//! Numbers, vectors and flags, sixteen at a time.
//!
//! A plain `f32` or `bool` is the same thing with one lane. So the simulator is written once, in
//! the engine's words, and runs around either implementation.
//!
//! Everything is `#[cfg_attr(optimised, inline(always))]`, here, in the rules and in the simulator's
//! frame loop: only code that is inlined into `Simd::vectorize` is compiled for the instruction set
//! that was picked at run time. That affects speed alone, since `fearless_simd` enables the target
//! features around each intrinsic.
//!
//! The build script sets `optimised` at every opt-level but 0. There, LLVM gives each temporary a
//! stack slot of its own, so inlining everything would make a stack frame of over 1 MiB.

mod arithmetic;
mod column;
mod flags;
mod numbers;
mod readout;
mod real;
mod vector;

pub use arithmetic::clamp;
pub use column::{LANES, LaneAccess};
pub use flags::{Blend, LaneMask, Mask};
pub use numbers::{Compare, Ints, Numeric, Reals};
pub use readout::{lanes_to_f64, value_to_f64};
pub use real::Real;
pub use vector::{Axis, Pairs, Vector, Vectors};
