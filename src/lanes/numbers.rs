//! A real number or an integer in every lane.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x8, i32x16};

use super::column::{Column, LANES};
use super::flags::{Blend, Flags, Mask};

pub type Reals<S> = f32x16<S>;
pub type Ints<S> = i32x16<S>;

/// What reals and integers have in common.
pub trait Numbers: Blend + Column {
    /// The number, in as many lanes as this has.
    fn like(self, number: Self::One) -> Self;

    /// Assigns one number to those lanes.
    #[inline(always)]
    fn fill(&mut self, lanes: Self::Flags, number: Self::One) {
        self.set(lanes, self.like(number));
    }
}

/// The other side of a comparison is a number for each lane, or one number for all.
pub trait Compare<Other>: Blend {
    fn above(self, other: Other) -> Self::Flags;
    fn below(self, other: Other) -> Self::Flags;
    fn at_most(self, other: Other) -> Self::Flags;
    fn equals(self, other: Other) -> Self::Flags;
}

/// [`Reals`], or an `f32` where there is one lane.
pub trait Real:
    Numbers<One = f32>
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

    /// Does the work with the instructions that numbers of this kind use.
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T;
}

/// For each byte of a mask, its bits widened to whole lanes. Blending through this table, which
/// LLVM cannot see into, stops it from making masked stores: those are slow on AMD processors.
static WIDENED: [[i32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut cell = 0;
    while cell < 256 * 8 {
        let byte = cell / 8;
        let bit = cell % 8;
        table[byte][bit] = if (byte >> bit) & 1 == 1 { -1 } else { 0 };
        cell += 1;
    }
    table
};

#[inline(always)]
fn widened<S: Simd>(simd: S, mask: Mask) -> Ints<S> {
    let [low, high, ..] = mask.bits().to_le_bytes();
    let low = i32x8::load_array_ref(simd, &WIDENED[usize::from(low)]);
    let high = i32x8::load_array_ref(simd, &WIDENED[usize::from(high)]);
    low.combine(high)
}

impl<S: Simd> Blend for Ints<S> {
    type Flags = Mask;

    #[inline(always)]
    fn set(&mut self, lanes: Mask, value: Self) {
        *self ^= (*self ^ value) & widened(self.simd, lanes);
    }
}

impl<S: Simd> Blend for Reals<S> {
    type Flags = Mask;

    #[inline(always)]
    fn set(&mut self, lanes: Mask, value: Self) {
        *self = lanes.pick::<Ints<S>>(value.bitcast(), self.bitcast()).bitcast();
    }
}

macro_rules! sixteen_lanes {
    ($lanes:ident of $number:ty) => {
        impl<S: Simd> Column for $lanes<S> {
            type One = $number;

            #[inline(always)]
            fn get(&self, lane: usize) -> $number {
                self[lane]
            }

            #[inline(always)]
            fn put(&mut self, lane: usize, number: $number) {
                self[lane] = number;
            }
        }

        impl<S: Simd> Numbers for $lanes<S> {
            #[inline(always)]
            fn like(self, number: $number) -> Self {
                Self::splat(self.simd, number)
            }
        }

        impl<S: Simd, Other: SimdInto<Self, S>> Compare<Other> for $lanes<S> {
            #[inline(always)]
            fn above(self, other: Other) -> Mask {
                Mask::from_bits(self.simd_gt(other).to_bitmask())
            }

            #[inline(always)]
            fn below(self, other: Other) -> Mask {
                Mask::from_bits(self.simd_lt(other).to_bitmask())
            }

            #[inline(always)]
            fn at_most(self, other: Other) -> Mask {
                Mask::from_bits(self.simd_le(other).to_bitmask())
            }

            #[inline(always)]
            fn equals(self, other: Other) -> Mask {
                Mask::from_bits(self.simd_eq(other).to_bitmask())
            }
        }
    };
}
sixteen_lanes!(Reals of f32);
sixteen_lanes!(Ints of i32);

impl<S: Simd> Real for Reals<S> {
    const LANES: usize = LANES;

    #[inline(always)]
    fn abs(self) -> Self {
        self.simd.abs_f32x16(self)
    }

    #[inline(always)]
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        self.simd.vectorize(work)
    }
}

impl Numbers for f32 {
    #[inline(always)]
    fn like(self, number: f32) -> f32 {
        number
    }
}

impl Compare<f32> for f32 {
    #[inline(always)]
    fn above(self, other: f32) -> bool {
        self > other
    }

    #[inline(always)]
    fn below(self, other: f32) -> bool {
        self < other
    }

    #[inline(always)]
    fn at_most(self, other: f32) -> bool {
        self <= other
    }

    #[inline(always)]
    fn equals(self, other: f32) -> bool {
        self == other
    }
}

impl Real for f32 {
    const LANES: usize = 1;

    #[inline(always)]
    fn abs(self) -> f32 {
        f32::abs(self)
    }

    #[inline(always)]
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}
