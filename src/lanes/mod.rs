//! Numbers, vectors and flags, sixteen at a time.
//!
//! Everything is `#[inline(always)]`, here and in the rules: only code that is inlined into
//! [`Simd::vectorize`] is compiled for the instruction set that was picked at run time.

use std::ops::{Add, BitAnd, BitOr, Mul, Not, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x8, i32x16};

pub const LANES: usize = 16;
pub type Reals<S> = f32x16<S>;
pub type Ints<S> = i32x16<S>;

/// One bit a lane: a flag, or the lanes in which a rule fires. The high half is always zero; with a
/// `u16`, LLVM loads more than it has just stored, and the processor stalls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mask(pub u32);

/// For each byte of a mask, its bits widened to whole lanes. Blending through this table, which
/// LLVM cannot see into, stops it from making masked stores: those are slow on AMD processors.
static WIDENED: [[i32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut i = 0;
    while i < 256 * 8 {
        table[i / 8][i % 8] = -(((i / 8) >> (i % 8)) as i32 & 1);
        i += 1;
    }
    table
};

impl Mask {
    pub const NONE: Mask = Mask(0);
    pub const ALL: Mask = Mask((1 << LANES) - 1);

    #[inline(always)]
    pub fn all_if(flag: bool) -> Mask {
        if flag { Mask::ALL } else { Mask::NONE }
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self != Mask::NONE
    }

    #[inline(always)]
    pub fn has(self, lane: usize) -> bool {
        (self.0 >> lane) & 1 == 1
    }

    /// `yes` in this mask's lanes, and `no` in the others.
    #[inline(always)]
    pub fn pick<T: Blend>(self, yes: T, mut no: T) -> T {
        no.set(self, yes);
        no
    }

    /// Makes the flag true in those lanes.
    #[inline(always)]
    pub fn raise(&mut self, lanes: Mask) {
        *self = *self | lanes;
    }

    /// Makes the flag false in those lanes.
    #[inline(always)]
    pub fn clear(&mut self, lanes: Mask) {
        self.0 &= !lanes.0;
    }

    #[inline(always)]
    fn widen<S: Simd>(self, simd: S) -> Ints<S> {
        let [low, high, ..] = self.0.to_le_bytes();
        let low = i32x8::load_array_ref(simd, &WIDENED[usize::from(low)]);
        low.combine(i32x8::load_array_ref(simd, &WIDENED[usize::from(high)]))
    }
}

impl BitAnd for Mask {
    type Output = Mask;
    #[inline(always)]
    fn bitand(self, other: Mask) -> Mask {
        Mask(self.0 & other.0)
    }
}

impl BitOr for Mask {
    type Output = Mask;
    #[inline(always)]
    fn bitor(self, other: Mask) -> Mask {
        Mask(self.0 | other.0)
    }
}

impl Not for Mask {
    type Output = Mask;
    #[inline(always)]
    fn not(self) -> Mask {
        Mask(self.0 ^ Mask::ALL.0)
    }
}

/// Assignment in some lanes only.
pub trait Blend {
    fn set(&mut self, lanes: Mask, value: Self);
}

impl Blend for Mask {
    #[inline(always)]
    fn set(&mut self, lanes: Mask, value: Mask) {
        self.0 ^= (self.0 ^ value.0) & lanes.0;
    }
}

impl<S: Simd> Blend for Ints<S> {
    #[inline(always)]
    fn set(&mut self, lanes: Mask, value: Self) {
        *self ^= (*self ^ value) & lanes.widen(self.simd);
    }
}

impl<S: Simd> Blend for Reals<S> {
    #[inline(always)]
    fn set(&mut self, lanes: Mask, value: Self) {
        *self = lanes.pick::<Ints<S>>(value.bitcast(), self.bitcast()).bitcast();
    }
}

impl<S: Simd> Blend for Vectors<S> {
    #[inline(always)]
    fn set(&mut self, lanes: Mask, value: Self) {
        self.x.set(lanes, value.x);
        self.y.set(lanes, value.y);
        self.z.set(lanes, value.z);
    }
}

/// What reals and integers have in common. The other side of a comparison may be one number.
pub trait Numbers<S: Simd, T>: Sized {
    fn above(self, other: impl SimdInto<Self, S>) -> Mask;
    fn below(self, other: impl SimdInto<Self, S>) -> Mask;
    fn at_most(self, other: impl SimdInto<Self, S>) -> Mask;
    fn equals(self, other: impl SimdInto<Self, S>) -> Mask;
    /// Assigns one number to those lanes.
    fn fill(&mut self, lanes: Mask, value: T);
}

macro_rules! numbers {
    ($($lanes:ident of $number:ty),+) => {$(
        impl<S: Simd> Numbers<S, $number> for $lanes<S> {
            #[inline(always)]
            fn above(self, other: impl SimdInto<Self, S>) -> Mask {
                Mask(self.simd_gt(other).to_bitmask() as u32)
            }
            #[inline(always)]
            fn below(self, other: impl SimdInto<Self, S>) -> Mask {
                Mask(self.simd_lt(other).to_bitmask() as u32)
            }
            #[inline(always)]
            fn at_most(self, other: impl SimdInto<Self, S>) -> Mask {
                Mask(self.simd_le(other).to_bitmask() as u32)
            }
            #[inline(always)]
            fn equals(self, other: impl SimdInto<Self, S>) -> Mask {
                Mask(self.simd_eq(other).to_bitmask() as u32)
            }
            #[inline(always)]
            fn fill(&mut self, lanes: Mask, value: $number) {
                self.set(lanes, Self::splat(self.simd, value));
            }
        }
    )+};
}
numbers!(Reals of f32, Ints of i32);

/// Unity's clamp. The lower bound wins, and NaN passes through.
#[inline(always)]
pub fn clamp<S: Simd>(value: Reals<S>, low: f32, high: impl SimdInto<Reals<S>, S>) -> Reals<S> {
    let (low, high) = (Reals::splat(value.simd, low), high.simd_into(value.simd));
    value.simd_lt(low).select(low, value.simd_gt(high).select(high, value))
}

#[derive(Clone, Copy)]
pub struct Vectors<S: Simd> {
    pub x: Reals<S>,
    pub y: Reals<S>,
    pub z: Reals<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        x: impl SimdInto<Reals<S>, S>,
        y: impl SimdInto<Reals<S>, S>,
        z: impl SimdInto<Reals<S>, S>,
    ) -> Self {
        Vectors { x: x.simd_into(simd), y: y.simd_into(simd), z: z.simd_into(simd) }
    }

    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Vectors::new(simd, 0.0, 0.0, 0.0)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Reals<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn flat_squared(self) -> Reals<S> {
        self.x * self.x + self.z * self.z
    }

    /// Unity's `normalized`, given the vector's squared length.
    #[inline(always)]
    pub fn unit(self, squared_length: Reals<S>) -> Self {
        let length = squared_length.sqrt();
        let long = length.simd_gt(1e-5);
        let zero = Reals::splat(length.simd, 0.0);
        Vectors {
            x: long.select(self.x / length, zero),
            y: long.select(self.y / length, zero),
            z: long.select(self.z / length, zero),
        }
    }

    /// Unity's `Lerp`, for a share that is already clamped.
    #[inline(always)]
    pub fn toward(self, target: Self, share: impl SimdInto<Reals<S>, S>) -> Self {
        self + (target - self) * share
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Vectors { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Vectors { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd, T: SimdInto<Reals<S>, S>> Mul<T> for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        let factor: Reals<S> = factor.simd_into(self.x.simd);
        Vectors { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// The x and z of a vector.
#[derive(Clone, Copy)]
pub struct Pairs<S: Simd> {
    pub x: Reals<S>,
    pub z: Reals<S>,
}
