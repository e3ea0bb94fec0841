//! SIMD masks, numbers and vectors of sixteen lanes.
//!
//! A plain `f32` or `bool` implements the same traits with one lane. So the simulator is written
//! once, generic over [`Real`], and drives either the engine or the scalar model.
//!
//! # Inlining
//!
//! Everything is `#[cfg_attr(optimised, inline(always))]`: here, in the rules, and in the simulator's
//! frame loop. Only code that is inlined into `Simd::vectorize` is compiled for the instruction set
//! that was picked at run time. That affects speed alone, since `fearless_simd` enables the target
//! features around each intrinsic.
//!
//! The build script sets `optimised` at every opt-level but 0. There, LLVM gives each temporary a
//! stack slot of its own, so inlining everything would make a stack frame of over 1 MiB.

mod arithmetic;
mod mask;
mod numbers;
mod vector;

use followspec_spec::fields::Value;

pub use arithmetic::clamp;
pub use mask::{Blend, LaneMask, Mask};
pub use numbers::{Compare, Ints, Numeric, Real, Reals};
pub use vector::{Axis, Pairs, Vector, Vectors};

/// How many lanes a SIMD value has.
pub const LANES: usize = 16;

/// Reads and writes a single lane. That is slow, so it is for rare events and for I/O.
pub trait LaneAccess {
    /// What one lane holds.
    type Scalar;

    fn get_lane(&self, lane: usize) -> Self::Scalar;
    fn set_lane(&mut self, lane: usize, value: Self::Scalar);
}

/// One component of the value in each of the first N lanes.
pub fn lanes_to_f64<C: LaneAccess<Scalar: Into<Value>>, const N: usize>(
    column: &C,
    component: usize,
) -> [f64; N] {
    std::array::from_fn(|lane| value_to_f64(column.get_lane(lane).into(), component))
}

/// One component of a value. A flag is 0 or 1.
#[cfg_attr(optimised, inline(always))]
pub fn value_to_f64(value: Value, component: usize) -> f64 {
    match value {
        Value::Flag(flag) => flag.into(),
        Value::Integer(integer) => integer.into(),
        Value::Tag(tag) => (tag as u8).into(),
        Value::Number(number) => number.into(),
        Value::Pair(pair) => pair[component].into(),
        Value::Vector(vector) => vector[component].into(),
    }
}
