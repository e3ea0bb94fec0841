//! The `fixed_update` call: the `fixed.*` rules, which advance a force move and Leif's flight.

use fearless_simd::prelude::*;

use super::kernel::{Kernel, Raycast};
use crate::lanes::{Blend, Compare, LaneMask, Mask, Numeric, Reals, Vectors};
use followspec_spec::Rule;

impl<S: Simd, R: Raycast<S>> Kernel<'_, S, R> {
    #[cfg_attr(optimised, inline(always))]
    pub fn fixed_update(&mut self, lanes: Mask) {
        let world = self.world;
        self.fire(Rule::FixedPaused, lanes & world.scene.pause);
        let lanes = lanes & !world.scene.pause;

        let forced = lanes & self.me.forcemove;
        if forced.any() {
            let offset = self.me.forcetarget - self.me.position;
            let squared_length = offset.dot(offset);
            let distant =
                self.me.ignorey.select(offset.flat_squared().above(0.3), squared_length.above(0.3));
            if self.fire(Rule::FixedMove, forced & distant) {
                self.force_move(forced & distant, offset, squared_length);
            }
            if self.fire(Rule::FixedArrive, forced & !distant) {
                self.arrive(forced & !distant);
            }
        }

        let floating = lanes & self.me.leiffly & world.has_player & !world.scene.inevent;
        if self.fire(Rule::FixedLeif, floating) {
            let beside = world.player.position + world.player.sprite_right * 1.5;
            self.glide(floating, beside + world.scene.camera.level_forward * 0.2, 0.05);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn force_move(&mut self, lanes: Mask, offset: Vectors<S>, squared_length: Reals<S>) {
        self.face(lanes, self.me.forcetarget);
        let me = &mut *self.me;
        me.animstate.set(lanes & !me.overrideanim, me.forceanim);

        // A squared length needs no lower bound.
        let slowing =
            squared_length.simd_gt(1.0).select(squared_length.splat_like(1.0), squared_length);
        let velocity = offset.unit(squared_length) * me.speed * me.forcemultiplier * slowing;
        me.velocity.x.set(lanes, velocity.x);
        me.velocity.y.set(lanes & !(me.gravity | me.ignorey), velocity.y);
        me.velocity.z.set(lanes, velocity.z);
        me.deltavelocity.x.set(lanes, velocity.x);
        me.deltavelocity.z.set(lanes, velocity.z);
    }

    #[cfg_attr(optimised, inline(always))]
    fn arrive(&mut self, lanes: Mask) {
        self.me.forcemove.clear(lanes);
        self.me.ignorey.clear(lanes);
        self.stop_horizontal(lanes);
        self.stop_animation(lanes, self.me.forcestop);
    }
}
