//! The default branch of `follow` (walk, stop, teleport, jump), for lanes that face their goal.

use fearless_simd::prelude::*;

use crate::kernel::{Kernel, Raycast};
use crate::lanes::{Blend, Compare, LaneMask, Mask, Numeric, Reals, Vectors, clamp};
use followspec_spec::{Erratum, Rule};

impl<S: Simd, R: Raycast<S>> Kernel<'_, S, R> {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn default_follow(&mut self, lanes: Mask) {
        self.clamp_rise(lanes);

        let even = (self.world.scene.frame & 1).equals(0);
        let deciding = lanes & self.observed(Erratum::FrameParity).select(!even, even);
        self.fire(Rule::DefaultRest, lanes & !deciding);
        if deciding.any() {
            self.decide(deciding);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn clamp_rise(&mut self, lanes: Mask) {
        let on_spring = self.me.springcooldown;
        let jumping = self.me.jumpcooldown.above(15.0);
        let launched =
            self.observed(Erratum::ClampGuard).select(on_spring | jumping, on_spring & jumping);
        self.fire(Rule::DefaultClamp, lanes & !launched);
        let me = &mut *self.me;
        me.velocity.y.set(lanes & !launched, clamp(me.velocity.y, -20.0, me.jumpheight));
    }

    #[cfg_attr(optimised, inline(always))]
    fn decide(&mut self, lanes: Mask) {
        let to_goal = self.world.goal - self.me.position;
        let squared_distance = to_goal.flat_squared();
        let close = self.close_move(lanes);
        let mut scale = Reals::splat(self.simd, 1.0);
        scale.fill(close, 0.5);

        self.teleport(lanes, squared_distance, to_goal.y.abs());

        let walking = lanes & squared_distance.above(self.me.followdistance * scale);
        if self.fire(Rule::DefaultStop, lanes & !walking) {
            self.brake(lanes & !walking);
        }
        if self.fire(Rule::DefaultWalk, walking) {
            self.walk(walking, squared_distance, close, scale);
            let probing = walking & self.me.detect;
            if self.fire(Rule::DefaultProbe, probing) {
                self.probe(probing);
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn close_move(&mut self, lanes: Mask) -> Mask {
        let scene = &self.world.scene;
        let player = &self.world.player;
        let eligible = lanes & self.world.has_player & !player.dashing;
        let forced = eligible & player.forceclosemove;
        let members = eligible & !forced & self.me.mainparty;
        let stealth = members & scene.stealth & scene.closemove;
        let parented = members & !stealth & player.parented;
        self.fire(Rule::CloseForced, forced);
        self.fire(Rule::CloseStealth, stealth);
        self.fire(Rule::CloseParented, parented);
        forced | stealth | parented
    }

    #[cfg_attr(optimised, inline(always))]
    fn teleport(&mut self, lanes: Mask, squared_distance: Reals<S>, height: Reals<S>) {
        let scene = &self.world.scene;
        let far = lanes & squared_distance.above(self.me.followlimit);
        let high = lanes & !far & !scene.minipause & height.above(scene.followerylimit);
        self.fire(Rule::TeleportFar, far);
        self.fire(Rule::TeleportHeight, high);
        let teleporting = far | high;
        if teleporting.any() {
            self.me.position.set(teleporting, self.world.goal + *self.back() * 0.1);
            self.me.velocity.set(teleporting, Vectors::zero(self.simd));
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn brake(&mut self, lanes: Mask) {
        self.end_force_move(lanes);
        let me = &mut *self.me;
        let halved = me.velocity * 0.5;
        me.velocity.x.set(lanes, halved.x);
        me.velocity.z.set(lanes, halved.z);
        let slow = halved.flat_squared().sqrt().at_most(0.1);
        me.animstate.set(lanes & slow & me.basestate.above(-1) & !me.overrideanim, me.basestate);
        let is_walking = me.animstate.equals(1);
        self.clear_deltavelocity(lanes & !is_walking);
    }

    #[cfg_attr(optimised, inline(always))]
    fn walk(&mut self, lanes: Mask, squared_distance: Reals<S>, close: Mask, scale: Reals<S>) {
        let steady = self.observed(Erratum::WalkSpeed).select(close, !close);
        let me = &mut *self.me;
        let scene = &self.world.scene;

        let target = self.world.goal + scene.camera.forward * me.followoffset * scale;
        let to_target = target - me.position;
        me.forcetarget.set(lanes, target + to_target.unit(to_target.dot(to_target)) * 0.4);

        let mut multiplier = (squared_distance - 1.0) * 0.5;
        multiplier.fill(steady, 1.25);
        me.forcemultiplier.set(lanes, multiplier);

        let mut timer = Reals::splat(self.simd, 250.0);
        timer.fill(scene.inevent, 375.0);
        timer.fill(!me.playerentity, 500.0);
        me.forcetimer.set(lanes, timer);

        me.forcemove.raise(lanes);
        me.ignorey.raise(lanes);
        me.forceanim.set(lanes, me.walkstate);
        me.forcestop.set(lanes, me.basestate);
    }

    #[cfg_attr(optimised, inline(always))]
    fn probe(&mut self, lanes: Mask) {
        let me = &mut *self.me;
        let to_goal = self.world.goal - me.position;
        let squared_distance = to_goal.flat_squared();
        let ahead = Vectors::new(self.simd, to_goal.x, 0.0, to_goal.z).unit(squared_distance);
        let is_zero = ahead.x.equals(0.0) & ahead.z.equals(0.0);
        me.detect_forward.set(lanes & !is_zero, ahead);
        let lift = Vectors::new(self.simd, 0.0, 0.3, 0.0);
        self.results.probe = me.position + me.detect_forward + lift;

        let grounded = lanes & me.onground;
        let wall_jump =
            me.hitwall & to_goal.y.abs().above(0.5) & squared_distance.above(me.followjump);
        let hit = self.ray.hits(&self.results.probe);
        let probe_jump = self.observed(Erratum::GapProbe).select(!hit, hit);
        self.fire(Rule::JumpProbe, grounded & probe_jump);
        self.fire(Rule::JumpWall, grounded & !probe_jump & wall_jump);
        let jumping = grounded & (probe_jump | wall_jump);
        if jumping.any() {
            self.jump(jumping);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn jump(&mut self, lanes: Mask) {
        let me = &mut *self.me;
        me.velocity.y.set(lanes, me.jumpheight);
        me.offgroundframes.fill(lanes, 20.0);
        me.jumpcooldown.fill(lanes, 30.0);
        me.kinematic.clear(lanes);
        me.gravity.raise(lanes);
        me.collider.raise(lanes);
    }
}
