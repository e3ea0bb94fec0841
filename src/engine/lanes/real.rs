//! What the simulator needs of a real number, whether it has sixteen lanes or one.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;

use super::column::LANES;
use super::flags::Mask;
use super::numbers::{Compare, Numeric, Reals};

/// [`Reals`], or an `f32` where there is one lane.
pub trait Real:
    Numeric<Scalar = f32>
    + Compare<Self>
    + Compare<f32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    const LANES: usize;

    fn abs(self) -> Self;

    /// Where the first of every pair is below the second. It is faster than joining flags with `&`.
    fn all_below<const N: usize>(pairs: [(Self, Self); N]) -> Self::Mask;
    fn all_at_most<const N: usize>(pairs: [(Self, Self); N]) -> Self::Mask;

    /// Does the work with the instructions that numbers of this kind use.
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T;
}

impl<S: Simd> Real for Reals<S> {
    const LANES: usize = LANES;

    #[cfg_attr(optimised, inline(always))]
    fn abs(self) -> Self {
        self.simd.abs_f32x16(self)
    }

    #[cfg_attr(optimised, inline(always))]
    fn all_below<const N: usize>(pairs: [(Self, Self); N]) -> Mask {
        let mut all = pairs[0].0.simd_lt(pairs[0].1);
        for &(first, second) in &pairs[1..] {
            all &= first.simd_lt(second);
        }
        Mask::from_bits(all.to_bitmask())
    }

    #[cfg_attr(optimised, inline(always))]
    fn all_at_most<const N: usize>(pairs: [(Self, Self); N]) -> Mask {
        let mut all = pairs[0].0.simd_le(pairs[0].1);
        for &(first, second) in &pairs[1..] {
            all &= first.simd_le(second);
        }
        Mask::from_bits(all.to_bitmask())
    }

    #[cfg_attr(optimised, inline(always))]
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        self.simd.vectorize(work)
    }
}

impl Real for f32 {
    const LANES: usize = 1;

    #[cfg_attr(optimised, inline(always))]
    fn abs(self) -> f32 {
        f32::abs(self)
    }

    #[cfg_attr(optimised, inline(always))]
    fn all_below<const N: usize>(pairs: [(f32, f32); N]) -> bool {
        pairs.iter().all(|(first, second)| first < second)
    }

    #[cfg_attr(optimised, inline(always))]
    fn all_at_most<const N: usize>(pairs: [(f32, f32); N]) -> bool {
        pairs.iter().all(|(first, second)| first <= second)
    }

    #[cfg_attr(optimised, inline(always))]
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}
