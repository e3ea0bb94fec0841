//! One call on one block of lanes.
//!
//! Each rule is a method of [`Kernel`] that takes the lanes in which it applies, and leaves the
//! others as they are. Where the model branches, the engine splits a mask.

use fearless_simd::prelude::*;

use super::block::{Entities, Results, Worlds};
use crate::lanes::{LaneMask, Mask, Vectors};
use followspec_spec::{Erratum, Reading, Rule};

pub struct Kernel<'a, S: Simd, R> {
    pub simd: S,
    pub reading: Reading,
    pub me: &'a mut Entities<S>,
    pub world: &'a Worlds<S>,
    pub results: &'a mut Results<S>,
    /// Answers the rays that are cast from these origins.
    pub ray: R,
}

/// Says in which lanes a ray finds ground.
pub trait Raycast<S: Simd> {
    fn hits(&self, origin: &Vectors<S>) -> Mask;
}

/// The answers, known beforehand.
impl<S: Simd> Raycast<S> for Mask {
    #[cfg_attr(optimised, inline(always))]
    fn hits(&self, _: &Vectors<S>) -> Mask {
        *self
    }
}

impl<S: Simd, R: Raycast<S>> Kernel<'_, S, R> {
    /// Notes the lanes in which the rule fires, and says whether there are any.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn fire(&mut self, rule: Rule, lanes: Mask) -> bool {
        self.results.fired[rule as usize] = lanes;
        lanes.any()
    }

    /// Every lane, if the reading takes the observed side of the erratum.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn observed(&self, erratum: Erratum) -> Mask {
        Mask::splat(self.reading.has(erratum))
    }
}
