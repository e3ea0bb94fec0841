//! The kernel, which makes one call on one block of lanes.
//!
//! The rules are methods of [`Kernel`], written with predication: each takes a mask of the lanes in
//! which it applies, and leaves the others unchanged. Where the model branches, the engine splits a
//! mask. A branch on `mask.any()` only skips work that no lane needs.

use fearless_simd::prelude::*;

use super::block::{Entities, Results, Worlds};
use crate::lanes::{LaneMask, Mask, Vectors};
use followspec_spec::{Erratum, Reading, Rule};

/// The inputs and outputs of one call on one block.
pub struct Kernel<'a, S: Simd, R> {
    pub simd: S,
    pub reading: Reading,
    /// The entities that take the call, named as in the model.
    pub me: &'a mut Entities<S>,
    pub world: &'a Worlds<S>,
    pub results: &'a mut Results<S>,
    /// Answers the ground probe's raycast.
    pub ray: R,
}

/// Reports the lanes in which a ray, cast down from `origin`, hits the ground.
pub trait Raycast<S: Simd> {
    fn hits(&self, origin: &Vectors<S>) -> Mask;
}

/// Results that are known in advance, as `World::probe_hit` is.
impl<S: Simd> Raycast<S> for Mask {
    #[cfg_attr(optimised, inline(always))]
    fn hits(&self, _: &Vectors<S>) -> Mask {
        *self
    }
}

impl<S: Simd, R: Raycast<S>> Kernel<'_, S, R> {
    /// Records the lanes in which the rule fires, and returns whether there are any.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn fire(&mut self, rule: Rule, lanes: Mask) -> bool {
        self.results.fired[rule as usize] = lanes;
        lanes.any()
    }

    /// All lanes if the reading takes the observed side of the erratum, and otherwise none.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn observed(&self, erratum: Erratum) -> Mask {
        Mask::splat(self.reading.has(erratum))
    }
}
