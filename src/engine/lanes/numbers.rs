//! Sixteen `f32`s or `i32`s, and the traits that let generic code treat a scalar `f32` alike.

use std::ops::{Add, Div, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i8x32, i8x64, i32x16, mask8x64};

use super::mask::{Blend, LaneMask, Mask};
use super::{LANES, LaneAccess};

pub type Reals<S> = f32x16<S>;
pub type Ints<S> = i32x16<S>;

/// What reals and integers have in common.
pub trait Numeric: Blend + LaneAccess {
    /// Broadcasts the number to as many lanes as `self` has.
    fn splat_like(self, number: Self::Scalar) -> Self;

    /// Assigns one number to those lanes.
    #[cfg_attr(optimised, inline(always))]
    fn fill(&mut self, lanes: Self::Mask, number: Self::Scalar) {
        self.set(lanes, self.splat_like(number));
    }

    /// Like `fill`, for a mask that is usually empty. A predictable branch takes the mask off the
    /// dependency chain of later work.
    #[cfg_attr(optimised, inline(always))]
    fn fill_unlikely(&mut self, lanes: Self::Mask, number: Self::Scalar) {
        if lanes.any() {
            self.fill(lanes, number);
        }
    }
}

/// Lane-wise comparisons. `Other` is a number for each lane, or one scalar for all.
pub trait Compare<Other>: Blend {
    fn above(self, other: Other) -> Self::Mask;
    fn below(self, other: Other) -> Self::Mask;
    fn at_most(self, other: Other) -> Self::Mask;
    fn equals(self, other: Other) -> Self::Mask;
}

/// A lookup table that expands each bit of a mask's byte to four bytes of 0 or -1.
static EXPANDED_MASKS: [[i8; 32]; 256] = {
    let mut table = [[0; 32]; 256];
    let mut cell = 0;
    while cell < 256 * 32 {
        let byte = cell / 32;
        let offset = cell % 32;
        table[byte][offset] = if (byte >> (offset / 4)) & 1 == 1 { -1 } else { 0 };
        cell += 1;
    }
    table
};

impl<S: Simd> Blend for Ints<S> {
    type Mask = Mask;

    /// Blends byte by byte. LLVM would turn a blend of whole lanes into a masked store, and those
    /// are slow on AMD processors.
    #[cfg_attr(optimised, inline(always))]
    fn set(&mut self, lanes: Mask, value: Self) {
        let [low, high, ..] = lanes.bits().to_le_bytes();
        let low = i8x32::load_array_ref(self.simd, &EXPANDED_MASKS[usize::from(low)]);
        let high = i8x32::load_array_ref(self.simd, &EXPANDED_MASKS[usize::from(high)]);
        let chosen = mask8x64::from_vector(low.combine(high));
        *self = chosen.select(value.bitcast::<i8x64<S>>(), self.bitcast()).bitcast();
    }
}

impl<S: Simd> Blend for Reals<S> {
    type Mask = Mask;

    #[cfg_attr(optimised, inline(always))]
    fn set(&mut self, lanes: Mask, value: Self) {
        *self = lanes.select::<Ints<S>>(value.bitcast(), self.bitcast()).bitcast();
    }
}

macro_rules! impl_simd {
    ($lanes:ident of $number:ty) => {
        impl<S: Simd> LaneAccess for $lanes<S> {
            type Scalar = $number;

            #[cfg_attr(optimised, inline(always))]
            fn get_lane(&self, lane: usize) -> $number {
                self[lane]
            }

            #[cfg_attr(optimised, inline(always))]
            fn set_lane(&mut self, lane: usize, number: $number) {
                self[lane] = number;
            }
        }

        impl<S: Simd> Numeric for $lanes<S> {
            #[cfg_attr(optimised, inline(always))]
            fn splat_like(self, number: $number) -> Self {
                Self::splat(self.simd, number)
            }
        }

        impl<S: Simd, Other: SimdInto<Self, S>> Compare<Other> for $lanes<S> {
            #[cfg_attr(optimised, inline(always))]
            fn above(self, other: Other) -> Mask {
                Mask::from_bits(self.simd_gt(other).to_bitmask())
            }

            #[cfg_attr(optimised, inline(always))]
            fn below(self, other: Other) -> Mask {
                Mask::from_bits(self.simd_lt(other).to_bitmask())
            }

            #[cfg_attr(optimised, inline(always))]
            fn at_most(self, other: Other) -> Mask {
                Mask::from_bits(self.simd_le(other).to_bitmask())
            }

            #[cfg_attr(optimised, inline(always))]
            fn equals(self, other: Other) -> Mask {
                Mask::from_bits(self.simd_eq(other).to_bitmask())
            }
        }
    };
}
impl_simd!(Reals of f32);
impl_simd!(Ints of i32);

impl Numeric for f32 {
    #[cfg_attr(optimised, inline(always))]
    fn splat_like(self, number: f32) -> f32 {
        number
    }
}

impl Compare<f32> for f32 {
    #[cfg_attr(optimised, inline(always))]
    fn above(self, other: f32) -> bool {
        self > other
    }

    #[cfg_attr(optimised, inline(always))]
    fn below(self, other: f32) -> bool {
        self < other
    }

    #[cfg_attr(optimised, inline(always))]
    fn at_most(self, other: f32) -> bool {
        self <= other
    }

    #[cfg_attr(optimised, inline(always))]
    fn equals(self, other: f32) -> bool {
        self == other
    }
}

/// The float type that the simulator is generic over: [`Reals`], or an `f32` for one lane.
pub trait Real:
    Numeric<Scalar = f32>
    + Compare<Self>
    + Compare<f32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    const LANES: usize;

    fn abs(self) -> Self;
    fn square_root(self) -> Self;

    /// The maximum: `other` where it is greater, and otherwise `self`. Unlike a processor's own, it
    /// treats NaN and signed zeros alike everywhere.
    fn at_least(self, other: Self) -> Self;

    /// The lanes in which the first of every pair is below the second. It is faster than joining
    /// masks with `&`.
    fn all_below<const N: usize>(pairs: [(Self, Self); N]) -> Self::Mask;
    fn all_at_most<const N: usize>(pairs: [(Self, Self); N]) -> Self::Mask;

    /// Runs `work` with this type's target features enabled.
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T;
}

impl<S: Simd> Real for Reals<S> {
    const LANES: usize = LANES;

    #[cfg_attr(optimised, inline(always))]
    fn abs(self) -> Self {
        self.simd.abs_f32x16(self)
    }

    #[cfg_attr(optimised, inline(always))]
    fn square_root(self) -> Self {
        self.simd.sqrt_f32x16(self)
    }

    #[cfg_attr(optimised, inline(always))]
    fn at_least(self, other: Self) -> Self {
        other.simd_gt(self).select(other, self)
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
    fn square_root(self) -> f32 {
        f32::sqrt(self)
    }

    #[cfg_attr(optimised, inline(always))]
    fn at_least(self, other: f32) -> f32 {
        if other > self { other } else { self }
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
