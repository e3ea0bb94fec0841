//! The small operations that several rules share.

use fearless_simd::prelude::*;

use super::step::{Kernel, Raycast};
use crate::lanes::{Blend, Compare, Ints, LaneMask, Mask, Numeric, Reals, Vectors, clamp};
use followspec_spec::Erratum;

/// How far to the right a point appears, and how deep in the picture it lies.
struct OnScreen<S: Simd> {
    x: Reals<S>,
    depth: Reals<S>,
}

impl<'a, S: Simd, R: Raycast<S>> Kernel<'a, S, R> {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn back(&self) -> &'a Vectors<S> {
        let camera = &self.world.scene.camera;
        if self.reading.has(Erratum::CameraLevel) { &camera.level_forward } else { &camera.forward }
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn face(&mut self, lanes: Mask, point: Vectors<S>) {
        let own = self.on_screen(self.me.position);
        let target = self.on_screen(point);
        let silent = !(self.me.talking | self.world.scene.message);
        self.me.flip.set(lanes, own.x.below(target.x));
        self.me.backsprite.set(lanes & silent, (target.depth - 0.5).above(own.depth));
    }

    #[cfg_attr(optimised, inline(always))]
    fn on_screen(&self, point: Vectors<S>) -> OnScreen<S> {
        let camera = &self.world.scene.camera;
        let seen = point - camera.position;
        let depth = seen.dot(camera.forward);
        let x = seen.dot(camera.right) / depth;
        OnScreen { x: depth.simd_eq(0.0).select(x.splat_like(0.0), x), depth }
    }

    /// The part of a stop that does not concern the animation.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn stand(&mut self, lanes: Mask) {
        self.me.velocity.x.fill(lanes, 0.0);
        self.me.velocity.z.fill(lanes, 0.0);
        self.forget_pace(lanes);
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn forget_pace(&mut self, lanes: Mask) {
        self.me.deltavelocity.x.fill(lanes, 0.0);
        self.me.deltavelocity.z.fill(lanes, 0.0);
    }

    /// The other part of a stop.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn settle(&mut self, lanes: Mask, state: Ints<S>) {
        let me = &mut *self.me;
        let rested = me.animstate.simd_eq(me.walkstate).select(me.basestate, me.animstate);
        let next = state.simd_gt(-1).select(state.min(9999), rested);
        me.animstate.set(lanes & !me.overrideanim, next);
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn end_force_move(&mut self, lanes: Mask) {
        self.me.forcemove.clear(lanes);
        self.me.forcemoving.clear(lanes);
    }

    /// Closes in on the target by a share for each sixtieth of a second.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn glide(&mut self, lanes: Mask, target: Vectors<S>, rate: f32) {
        let share = clamp(self.world.scene.framestep * rate, 0.0, 1.0);
        self.me.position.set(lanes, self.me.position.lerp(target, share));
    }
}
