//! Lane masks, and masked assignment (blending), which is how SIMD code does without branches.

use std::ops::{BitAnd, BitOr, Not};

use super::{LANES, LaneAccess};

/// One bit for each lane: a boolean field, or the lanes in which a rule fires.
///
/// The high half is always zero. With a `u16`, LLVM loads more bytes than it has just stored, which
/// defeats store forwarding and stalls the processor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mask(u32);

/// Masked assignment: `set` changes only the lanes of the mask.
pub trait Blend: Copy {
    type Mask: LaneMask;

    fn set(&mut self, lanes: Self::Mask, value: Self);
}

/// A [`Mask`], or a `bool` where there is one lane.
pub trait LaneMask:
    Blend<Mask = Self>
    + LaneAccess<Scalar = bool>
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
    fn splat(flag: bool) -> Self {
        if flag { Self::ALL } else { Self::NONE }
    }

    /// True in this lane, and in no other.
    fn only(lane: usize) -> Self {
        let mut flags = Self::NONE;
        flags.set_lane(lane, true);
        flags
    }

    #[cfg_attr(optimised, inline(always))]
    fn any(self) -> bool {
        self != Self::NONE
    }

    /// `yes` in the lanes where the flag is true, and `no` in the others.
    #[cfg_attr(optimised, inline(always))]
    fn select<T: Blend<Mask = Self>>(self, yes: T, mut no: T) -> T {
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
        let mut remaining = self.bits();
        std::iter::from_fn(move || {
            if remaining == 0 {
                return None;
            }
            let lane = remaining.trailing_zeros();
            remaining &= remaining - 1;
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

impl LaneMask for Mask {
    const NONE: Mask = Mask(0);
    const ALL: Mask = Mask((1 << LANES) - 1);

    #[cfg_attr(optimised, inline(always))]
    fn bits(self) -> u32 {
        self.0
    }
}

impl Blend for Mask {
    type Mask = Mask;

    #[cfg_attr(optimised, inline(always))]
    fn set(&mut self, lanes: Mask, value: Mask) {
        self.0 ^= (self.0 ^ value.0) & lanes.0;
    }
}

impl LaneAccess for Mask {
    type Scalar = bool;

    #[cfg_attr(optimised, inline(always))]
    fn get_lane(&self, lane: usize) -> bool {
        (self.0 >> lane) & 1 == 1
    }

    #[cfg_attr(optimised, inline(always))]
    fn set_lane(&mut self, lane: usize, flag: bool) {
        self.set(Mask(1 << lane), Mask::splat(flag));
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

impl LaneMask for bool {
    const NONE: bool = false;
    const ALL: bool = true;

    #[cfg_attr(optimised, inline(always))]
    fn bits(self) -> u32 {
        self.into()
    }
}

/// Implements the lane traits for a scalar, as a value with one lane.
macro_rules! impl_scalar {
    ($type:ty) => {
        impl Blend for $type {
            type Mask = bool;

            #[cfg_attr(optimised, inline(always))]
            fn set(&mut self, is_chosen: bool, value: $type) {
                if is_chosen {
                    *self = value;
                }
            }
        }

        impl LaneAccess for $type {
            type Scalar = $type;

            #[cfg_attr(optimised, inline(always))]
            fn get_lane(&self, _lane: usize) -> $type {
                *self
            }

            #[cfg_attr(optimised, inline(always))]
            fn set_lane(&mut self, _lane: usize, value: $type) {
                *self = value;
            }
        }
    };
}
impl_scalar!(bool);
impl_scalar!(f32);
