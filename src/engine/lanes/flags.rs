//! A flag in every lane, and assignment in only the lanes where one is true.

use std::ops::{BitAnd, BitOr, Not};

use super::column::{Column, LANES};

/// One bit a lane: a flag, or the lanes in which a rule fires. The high half is always zero; with a
/// `u16`, LLVM loads more than it has just stored, and the processor stalls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mask(u32);

/// Assignment in some lanes only.
pub trait Blend: Copy {
    type Flags: Flags;

    fn set(&mut self, lanes: Self::Flags, value: Self);
}

/// A [`Mask`], or a `bool` where there is one lane.
pub trait Flags:
    Blend<Flags = Self>
    + Column<One = bool>
    + PartialEq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
{
    const NONE: Self;
    const ALL: Self;

    /// Bit n is the flag of lane n.
    fn bits(self) -> u32;

    #[cfg_attr(optimised, inline(always))]
    fn all_if(flag: bool) -> Self {
        if flag { Self::ALL } else { Self::NONE }
    }

    /// True in this lane, and in no other.
    fn only(lane: usize) -> Self {
        let mut flags = Self::NONE;
        flags.put(lane, true);
        flags
    }

    #[cfg_attr(optimised, inline(always))]
    fn any(self) -> bool {
        self != Self::NONE
    }

    /// `yes` in the lanes where the flag is true, and `no` in the others.
    #[cfg_attr(optimised, inline(always))]
    fn pick<T: Blend<Flags = Self>>(self, yes: T, mut no: T) -> T {
        no.set(self, yes);
        no
    }

    /// Makes the flag true in those lanes.
    #[cfg_attr(optimised, inline(always))]
    fn raise(&mut self, lanes: Self) {
        *self = *self | lanes;
    }

    /// Makes the flag false in those lanes.
    #[cfg_attr(optimised, inline(always))]
    fn clear(&mut self, lanes: Self) {
        *self = *self & !lanes;
    }

    /// The lanes in which the flag is true.
    #[cfg_attr(optimised, inline(always))]
    fn lanes(self) -> impl Iterator<Item = usize> {
        let mut left = self.bits();
        std::iter::from_fn(move || {
            if left == 0 {
                return None;
            }
            let lane = left.trailing_zeros();
            left &= left - 1;
            Some(lane as usize)
        })
    }
}

impl Mask {
    /// From a SIMD comparison, which sets no bit beyond its lanes.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn from_bits(bits: u64) -> Mask {
        Mask(bits as u32)
    }
}

impl Flags for Mask {
    const NONE: Mask = Mask(0);
    const ALL: Mask = Mask((1 << LANES) - 1);

    #[cfg_attr(optimised, inline(always))]
    fn bits(self) -> u32 {
        self.0
    }
}

impl Blend for Mask {
    type Flags = Mask;

    #[cfg_attr(optimised, inline(always))]
    fn set(&mut self, lanes: Mask, value: Mask) {
        self.0 ^= (self.0 ^ value.0) & lanes.0;
    }
}

impl Column for Mask {
    type One = bool;

    #[cfg_attr(optimised, inline(always))]
    fn get(&self, lane: usize) -> bool {
        (self.0 >> lane) & 1 == 1
    }

    #[cfg_attr(optimised, inline(always))]
    fn put(&mut self, lane: usize, flag: bool) {
        self.set(Mask(1 << lane), Mask::all_if(flag));
    }
}

impl BitAnd for Mask {
    type Output = Mask;

    #[cfg_attr(optimised, inline(always))]
    fn bitand(self, other: Mask) -> Mask {
        Mask(self.0 & other.0)
    }
}

impl BitOr for Mask {
    type Output = Mask;

    #[cfg_attr(optimised, inline(always))]
    fn bitor(self, other: Mask) -> Mask {
        Mask(self.0 | other.0)
    }
}

impl Not for Mask {
    type Output = Mask;

    #[cfg_attr(optimised, inline(always))]
    fn not(self) -> Mask {
        Mask(self.0 ^ Mask::ALL.0)
    }
}

impl Flags for bool {
    const NONE: bool = false;
    const ALL: bool = true;

    #[cfg_attr(optimised, inline(always))]
    fn bits(self) -> u32 {
        self.into()
    }
}

/// Makes a plain value a column of one lane.
macro_rules! one_lane {
    ($type:ty) => {
        impl Blend for $type {
            type Flags = bool;

            #[cfg_attr(optimised, inline(always))]
            fn set(&mut self, is_chosen: bool, value: $type) {
                if is_chosen {
                    *self = value;
                }
            }
        }

        impl Column for $type {
            type One = $type;

            #[cfg_attr(optimised, inline(always))]
            fn get(&self, _lane: usize) -> $type {
                *self
            }

            #[cfg_attr(optimised, inline(always))]
            fn put(&mut self, _lane: usize, value: $type) {
                *self = value;
            }
        }
    };
}
one_lane!(bool);
one_lane!(f32);
