//! A real number or an integer in every lane.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i8x32, i8x64, i32x16, mask8x64};

use super::column::LaneAccess;
use super::flags::{Blend, LaneMask, Mask};

pub type Reals<S> = f32x16<S>;
pub type Ints<S> = i32x16<S>;

/// What reals and integers have in common.
pub trait Numeric: Blend + LaneAccess {
    /// The number, in as many lanes as this has.
    fn splat_like(self, number: Self::Scalar) -> Self;

    /// Assigns one number to those lanes.
    #[cfg_attr(optimised, inline(always))]
    fn fill(&mut self, lanes: Self::Mask, number: Self::Scalar) {
        self.set(lanes, self.splat_like(number));
    }

    /// The same, for lanes that are seldom any. Later work then need not wait to learn which.
    #[cfg_attr(optimised, inline(always))]
    fn fill_unlikely(&mut self, lanes: Self::Mask, number: Self::Scalar) {
        if lanes.any() {
            self.fill(lanes, number);
        }
    }
}

/// The other side of a comparison is a number for each lane, or one number for all.
pub trait Compare<Other>: Blend {
    fn above(self, other: Other) -> Self::Mask;
    fn below(self, other: Other) -> Self::Mask;
    fn at_most(self, other: Other) -> Self::Mask;
    fn equals(self, other: Other) -> Self::Mask;
}

/// For each byte of a mask, its bits widened to lanes of four bytes.
static WIDENED: [[i8; 32]; 256] = {
    let mut table = [[0; 32]; 256];
    let mut cell = 0;
    while cell < 256 * 32 {
        let byte = cell / 32;
        let place = cell % 32;
        table[byte][place] = if (byte >> (place / 4)) & 1 == 1 { -1 } else { 0 };
        cell += 1;
    }
    table
};

impl<S: Simd> Blend for Ints<S> {
    type Mask = Mask;

    /// It chooses byte by byte. LLVM would turn a choice of whole lanes into a masked store, and
    /// those are slow on AMD processors.
    #[cfg_attr(optimised, inline(always))]
    fn set(&mut self, lanes: Mask, value: Self) {
        let [low, high, ..] = lanes.bits().to_le_bytes();
        let low = i8x32::load_array_ref(self.simd, &WIDENED[usize::from(low)]);
        let high = i8x32::load_array_ref(self.simd, &WIDENED[usize::from(high)]);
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

macro_rules! sixteen_lanes {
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
sixteen_lanes!(Reals of f32);
sixteen_lanes!(Ints of i32);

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
