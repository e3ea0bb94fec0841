//! The `party.*` rules of `follow`: a party member while the player digs, flies, shields or walks.

use fearless_simd::prelude::*;

use super::Remaining;
use crate::kernel::{Kernel, Raycast};
use crate::lanes::{Blend, Compare, LaneMask, Mask, Numeric, Reals, Vectors};
use followspec_spec::{Erratum, Rule};

impl<S: Simd, R: Raycast<S>> Kernel<'_, S, R> {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn party(&mut self, lanes: Mask) -> Remaining {
        let player = &self.world.player;
        let digs = lanes & (player.digging | player.startdig);
        let flies = lanes & !digs & player.flying;
        let rest = lanes & !(digs | flies);
        let shielded = rest & player.shield;
        let on_foot = rest & !player.shield;

        if self.fire(Rule::PartyDig, digs) {
            self.dig(digs);
        }
        if self.fire(Rule::PartyFly, flies) {
            self.fly(flies);
        }
        self.fire(Rule::PartyShield, shielded);
        if self.fire(Rule::PartyReturn, on_foot) {
            self.return_from_action(on_foot);
        }
        Remaining { carried: digs | flies, shielded, on_foot }
    }

    #[cfg_attr(optimised, inline(always))]
    fn dig(&mut self, lanes: Mask) {
        let keeps_falling = self.observed(Erratum::DigStop);
        let me = &mut *self.me;
        let world = self.world;
        me.velocity.y.fill(lanes & !keeps_falling, 0.0);
        let walking = !me.overrideanim & me.animstate.equals(me.walkstate);
        me.animstate.set(lanes & walking, me.basestate);

        let mut target = world.goal + world.scene.camera.forward * 0.5;
        if self.reading.has(Erratum::DigGlide) {
            target = me.position.lerp(target, 0.1);
        }
        me.position.set(lanes, target);
        me.spin.set(lanes, Vectors::new(self.simd, 0.0, 30.0, 0.0));
        me.scale.set(lanes, me.scale.lerp(Vectors::zero(self.simd), 0.075));
        me.kinematic.raise(lanes);
        me.backsprite.clear(lanes);
        me.gravity.clear(lanes);
        me.collider.clear(lanes);
        me.shadow.clear(lanes);
    }

    #[cfg_attr(optimised, inline(always))]
    fn fly(&mut self, lanes: Mask) {
        let beetle = lanes & self.me.animid.equals(1);
        let moth = lanes & !beetle;
        self.fire(Rule::PartyFlyBeetle, beetle);
        self.fire(Rule::PartyFlyMoth, moth);
        // Both characters get a pose of their own, so the stop's choice of one never shows.
        self.end_force_move(lanes);

        let overrides = self.observed(Erratum::FlyOverrides);
        let weightless = self.observed(Erratum::FlyGravity) | moth;
        if beetle.any() {
            self.me.position.set(beetle, self.world.player.position + *self.back() * 0.2);
        }
        let me = &mut *self.me;
        me.overrridejump.set(lanes, overrides);
        me.overrideanim.set(lanes, overrides | moth);
        me.gravity.clear(lanes & weightless);
        me.backsprite.clear(lanes);
        me.flip.set(lanes, self.world.player.flip);
        me.leiffly.raise(moth);
        me.animstate.fill(moth, 101);
        me.animstate.fill(beetle, 102);
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn party_shield_offset(&self) -> Vectors<S> {
        if self.reading.has(Erratum::ShieldOffset) {
            let n: Reals<S> = (self.me.animid + 1).to_float();
            self.world.player.sprite_right * 0.5 * n
                + self.world.scene.camera.level_forward * 0.2
                + Vectors::new(self.simd, 0.0, 0.0, n * 0.1)
        } else {
            let n: Reals<S> = self.me.animid.to_float();
            Vectors::new(self.simd, n * 0.5, 0.0, n * 0.2)
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn return_from_action(&mut self, lanes: Mask) {
        let me = &mut *self.me;
        me.leiffly.clear(lanes);
        me.kinematic.clear(lanes);
        me.overrideanim.clear(lanes);
        me.overrridejump.clear(lanes);
        me.shadow.raise(lanes);
        me.collider.raise(lanes);
        me.gravity.raise(lanes);
        me.scale.set(lanes, me.scale.lerp(Vectors::new(self.simd, 1.0, 1.0, 1.0), 0.1));
        let switch_over = self.world.player.switchcooldown.at_most(0.0);
        me.spin.set(lanes & switch_over, Vectors::zero(self.simd));
    }
}
