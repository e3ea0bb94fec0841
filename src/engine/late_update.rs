//! The `late_update` call: the `late.*` rules, which run before and after `follow`.

use fearless_simd::prelude::*;

use super::kernel::{Kernel, Raycast};
use crate::lanes::{Blend, Compare, Ints, LaneMask, Mask, Numeric, clamp};
use followspec_spec::Rule;

impl<S: Simd, R: Raycast<S>> Kernel<'_, S, R> {
    #[cfg_attr(optimised, inline(always))]
    pub fn late_update(&mut self, lanes: Mask) {
        let paused = self.world.scene.pause;
        self.fire(Rule::LatePaused, lanes & paused);
        let lanes = lanes & !paused;

        self.failsafe(lanes & self.me.forcemove);
        let lanes = lanes & !self.follow(lanes);
        self.cooldowns(lanes);
        self.air(lanes & !self.me.overrideanim);
        self.limits(lanes);
        self.airtime(lanes);
    }

    #[cfg_attr(optimised, inline(always))]
    fn failsafe(&mut self, forced: Mask) {
        let me = &mut *self.me;
        let scene = &self.world.scene;
        let player = &self.world.player;
        let timer = me.forcetimer - scene.framestep;
        me.forcetimer.set(forced, timer);
        let busy = player.digging | player.flying | scene.minipause | scene.inevent | scene.message;
        let exempt = me.playerentity & self.world.has_player & !busy;
        let expired = forced & timer.at_most(0.0) & !me.digging & !exempt;
        if self.fire(Rule::LateFailsafe, expired) {
            self.me.position.set(expired, self.me.forcetarget);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn cooldowns(&mut self, lanes: Mask) {
        self.fire(Rule::LateCooldowns, lanes);
        let me = &mut *self.me;
        me.springcooldown.clear(lanes & (me.velocity.y.below(0.0) | me.onground));
        let cooled = me.jumpcooldown - self.world.scene.framestep;
        me.jumpcooldown.set(lanes & me.jumpcooldown.above(0.0), cooled);
    }

    #[cfg_attr(optimised, inline(always))]
    fn air(&mut self, lanes: Mask) {
        self.fire(Rule::LateAir, lanes);
        let me = &mut *self.me;
        let landed = lanes & me.onground & me.animstate.equals(3);
        let airborne = lanes & !(me.onground | me.overrridejump) & me.offgroundframes.above(3.0);
        let rising = Ints::splat(self.simd, 2);
        let falling = Ints::splat(self.simd, 3);
        me.animstate.set(landed, me.basestate);
        me.animstate.set(airborne, me.velocity.y.simd_gt(0.0).select(rising, falling));
    }

    #[cfg_attr(optimised, inline(always))]
    fn limits(&mut self, lanes: Mask) {
        self.fire(Rule::LateLimits, lanes);
        let velocity = &mut self.me.velocity;
        velocity.x.set(lanes, clamp(velocity.x, -10.0, 10.0));
        velocity.z.set(lanes, clamp(velocity.z, -10.0, 10.0));
        velocity.y.fill_unlikely(lanes & velocity.y.below(-20.0), -20.0);
        velocity.y.fill_unlikely(lanes & self.me.onground & velocity.y.below(-5.0), 0.0);
    }

    #[cfg_attr(optimised, inline(always))]
    fn airtime(&mut self, lanes: Mask) {
        self.fire(Rule::LateAirtime, lanes);
        let me = &mut *self.me;
        let scene = &self.world.scene;
        let frames = me.offgroundframes;
        let mut counted = frames + scene.framestep;
        counted.fill(me.onground | !frames.below(1000.0), 0.0);
        let draining = scene.inevent & me.onground & frames.above(0.0);
        me.offgroundframes.set(lanes & !scene.inevent, counted);
        me.offgroundframes.set(lanes & draining, frames - scene.framestep);
    }
}
