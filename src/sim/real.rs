//! One number or sixteen, behind the same few operations.

use std::ops::{Add, BitAnd, BitOr, Mul, Not, Sub};

use fearless_simd::prelude::*;

use crate::lanes::{Blend, LANES, Mask, Numbers, Reals};

pub trait Flag: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    const NONE: Self;
    /// One bit for each lane.
    fn bits(self) -> u32;
    fn from_bits(bits: u32) -> Self;

    #[inline(always)]
    fn any(self) -> bool {
        self.bits() != 0
    }

    #[inline(always)]
    fn pick(self, yes: Self, no: Self) -> Self {
        (self & yes) | (!self & no)
    }

    fn has(self, lane: usize) -> bool {
        (self.bits() >> lane) & 1 == 1
    }

    fn put(&mut self, lane: usize, value: bool) {
        *self = Self::from_bits((self.bits() & !(1 << lane)) | (u32::from(value) << lane));
    }

    /// The lanes in which it is true.
    #[inline(always)]
    fn lanes(self) -> impl Iterator<Item = usize> {
        let rest =
            std::iter::successors(Some(self.bits()), |bits| Some(bits & bits.wrapping_sub(1)));
        rest.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
    }
}

pub trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    type Flag: Flag;
    const LANES: usize;
    /// The number, in as many lanes as this has.
    fn like(self, number: f32) -> Self;
    fn less(self, other: Self) -> Self::Flag;
    fn no_more(self, other: Self) -> Self::Flag;
    fn size(self) -> Self;
    /// Takes the value where the flag is true.
    fn take(&mut self, flag: Self::Flag, value: Self);
    fn lane(&self, lane: usize) -> f32;
    fn put(&mut self, lane: usize, number: f32);
}

/// x, y and z.
pub type Point<R> = [R; 3];

pub fn get_point<R: Real>(point: &Point<R>, lane: usize) -> crate::spec::Vec3 {
    [0, 1, 2].map(|axis| point[axis].lane(lane)).into()
}

pub fn put_point<R: Real>(point: &mut Point<R>, lane: usize, value: crate::spec::Vec3) {
    (0..3).for_each(|axis| point[axis].put(lane, value[axis]));
}

impl Flag for bool {
    const NONE: bool = false;
    #[inline(always)]
    fn bits(self) -> u32 {
        self.into()
    }
    #[inline(always)]
    fn from_bits(bits: u32) -> bool {
        bits & 1 == 1
    }
}

impl Real for f32 {
    type Flag = bool;
    const LANES: usize = 1;
    #[inline(always)]
    fn like(self, number: f32) -> f32 {
        number
    }
    #[inline(always)]
    fn less(self, other: f32) -> bool {
        self < other
    }
    #[inline(always)]
    fn no_more(self, other: f32) -> bool {
        self <= other
    }
    #[inline(always)]
    fn size(self) -> f32 {
        self.abs()
    }
    #[inline(always)]
    fn take(&mut self, flag: bool, value: f32) {
        if flag {
            *self = value;
        }
    }
    fn lane(&self, _: usize) -> f32 {
        *self
    }
    fn put(&mut self, _: usize, number: f32) {
        *self = number;
    }
}

impl Flag for Mask {
    const NONE: Mask = Mask::NONE;
    #[inline(always)]
    fn bits(self) -> u32 {
        self.0
    }
    #[inline(always)]
    fn from_bits(bits: u32) -> Mask {
        Mask(bits) & Mask::ALL
    }
}

impl<S: Simd> Real for Reals<S> {
    type Flag = Mask;
    const LANES: usize = LANES;
    #[inline(always)]
    fn like(self, number: f32) -> Self {
        Self::splat(self.simd, number)
    }
    #[inline(always)]
    fn less(self, other: Self) -> Mask {
        self.below(other)
    }
    #[inline(always)]
    fn no_more(self, other: Self) -> Mask {
        self.at_most(other)
    }
    #[inline(always)]
    fn size(self) -> Self {
        self.abs()
    }
    #[inline(always)]
    fn take(&mut self, flag: Mask, value: Self) {
        self.set(flag, value);
    }
    fn lane(&self, lane: usize) -> f32 {
        self[lane]
    }
    fn put(&mut self, lane: usize, number: f32) {
        self[lane] = number;
    }
}
