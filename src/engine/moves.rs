//! Operations that several rules share: facing a point, stopping, and gliding to a target.

use fearless_simd::prelude::*;

use super::kernel::{Kernel, Raycast};
use crate::lanes::{Blend, Compare, Ints, LaneMask, Mask, Numeric, Reals, Vectors, clamp};
use followspec_spec::Erratum;

/// A point projected by the camera: its horizontal screen position, and its depth.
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
        let relative = point - camera.position;
        let depth = relative.dot(camera.forward);
        let x = relative.dot(camera.right) / depth;
        OnScreen { x: depth.simd_eq(0.0).select(x.splat_like(0.0), x), depth }
    }

    /// The part of the model's `stop` that changes the velocity.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn stop_horizontal(&mut self, lanes: Mask) {
        self.me.velocity.x.fill(lanes, 0.0);
        self.me.velocity.z.fill(lanes, 0.0);
        self.clear_deltavelocity(lanes);
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn clear_deltavelocity(&mut self, lanes: Mask) {
        self.me.deltavelocity.x.fill(lanes, 0.0);
        self.me.deltavelocity.z.fill(lanes, 0.0);
    }

    /// The part of the model's `stop` that changes the animation.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn stop_animation(&mut self, lanes: Mask, state: Ints<S>) {
        let me = &mut *self.me;
        let idle = me.animstate.simd_eq(me.walkstate).select(me.basestate, me.animstate);
        let next = state.simd_gt(-1).select(state.min(9999), idle);
        me.animstate.set(lanes & !me.overrideanim, next);
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn end_force_move(&mut self, lanes: Mask) {
        self.me.forcemove.clear(lanes);
        self.me.forcemoving.clear(lanes);
    }

    /// Moves toward the target by the fraction `rate` for each sixtieth of a second.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn glide(&mut self, lanes: Mask, target: Vectors<S>, rate: f32) {
        let fraction = clamp(self.world.scene.framestep * rate, 0.0, 1.0);
        self.me.position.set(lanes, self.me.position.lerp(target, fraction));
    }
}
