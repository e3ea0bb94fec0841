//! The `temp.*` rules of `follow`: a temporary follower, in the lanes that have a player.

use fearless_simd::prelude::*;

use super::Remaining;
use crate::kernel::{Kernel, Raycast};
use crate::lanes::{Blend, LaneMask, Mask, Numeric, Reals, Vectors};
use followspec_spec::{Erratum, Rule};

impl<S: Simd, R: Raycast<S>> Kernel<'_, S, R> {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn temp(&mut self, lanes: Mask) -> Remaining {
        let player = &self.world.player;
        let shielded = lanes & player.shield;
        let rest = lanes & !player.shield;
        let flies = rest & player.flying;
        let on_foot = rest & !player.flying;
        self.fire(Rule::TempShield, shielded);
        if self.fire(Rule::TempFly, flies) {
            self.ride(flies);
        }
        self.fire(Rule::TempDefault, on_foot);
        Remaining { carried: Mask::NONE, shielded, on_foot }
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn temp_shield_offset(&self) -> Vectors<S> {
        self.world.player.sprite_right * 0.75 + *self.back() * 0.5
    }

    #[cfg_attr(optimised, inline(always))]
    fn ride(&mut self, lanes: Mask) {
        let carrier = &self.world.scene.last_member;
        let flipped =
            self.observed(Erratum::TempFlySide).select(carrier.flip, self.world.player.flip);
        let mut offset = Vectors::new(self.simd, 0.35, 0.75, 0.1);
        offset.x.fill(flipped, -0.35);

        let me = &mut *self.me;
        let stack_level: Reals<S> = (me.tempfollowerid + 1).to_float();
        me.position.set(lanes, carrier.position + offset * stack_level);
        me.animstate.set(lanes, me.basestate);
        me.flip.set(lanes, carrier.flip);
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn temp_finish(&mut self, lanes: Mask) {
        let player = &self.world.player;
        let digs = lanes & (player.digging | player.startdig);
        self.fire(Rule::TempFinish, lanes);
        self.me.gravity.raise(lanes);
        self.me.nodigpart.raise(lanes);
        self.me.digging.set(lanes, digs);
        if self.fire(Rule::TempDig, digs) {
            self.me.position.set(digs, player.position + *self.back() * 0.1);
        }
    }
}
