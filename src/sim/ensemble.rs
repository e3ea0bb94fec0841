//! Sixteen variants at once, which never leave the engine's lanes.
//!
//! A lane is a variant, never a member of one chain: those read each other within a frame.

use std::convert::Infallible;

use fearless_simd::prelude::*;

use super::body::{Body, Detector};
use super::leader::Pose;
use super::links::Link;
use super::terrain::Terrain;
use super::troupe::Backend;
use followspec_engine::block::{Entities, Results, Worlds, Zeroed};
use followspec_engine::lanes::{Blend, Ints, LaneAccess, LaneMask, Mask, Reals, Vectors};
use followspec_engine::step::{Kernel, Raycast};
use followspec_scenario::FollowTarget;
use followspec_spec::{Call, Entity, Reading, Rule, Tag, World};

pub struct SimdBackend<S: Simd> {
    simd: S,
    reading: Reading,
    world: Worlds<S>,
    followers: Vec<Entities<S>>,
    results: Results<S>,
}

impl<S: Simd> SimdBackend<S> {
    pub fn new(simd: S, reading: Reading, followers: usize) -> Self {
        SimdBackend {
            simd,
            reading,
            world: Worlds::zeroed(simd),
            followers: vec![Entities::zeroed(simd); followers],
            results: Results::zeroed(simd),
        }
    }

    /// Makes the world say what the follower sees of the chain.
    #[cfg_attr(optimised, inline(always))]
    fn show_chain(&mut self, who: usize, link: &Link<Mask>) {
        self.world.goal = self.goal(who, link);
        self.world.has_goal = Mask::NONE;
        self.world.goal_in_chain = Mask::NONE;
        for tie in &link.ties {
            self.world.has_goal.raise(tie.lanes);
            if tie.tag == Tag::Player || tie.tag == Tag::PFollower {
                self.world.goal_in_chain.raise(tie.lanes);
            }
        }
        // Only flight looks at the last member.
        if self.world.player.flying.any() {
            self.world.scene.last_member.position = self.position(link.last_member);
            self.world.scene.last_member.flip = match link.last_member {
                FollowTarget::Leader => self.world.player.flip,
                FollowTarget::Follower(last) => self.followers[last].flip,
            };
        }
    }
}

impl<S: Simd> Raycast<S> for &Terrain<Reals<S>> {
    #[cfg_attr(optimised, inline(always))]
    fn hits(&self, origin: &Vectors<S>) -> Mask {
        self.ray_hits(origin)
    }
}

impl<S: Simd> Backend for SimdBackend<S> {
    type Real = Reals<S>;
    type Error = Infallible;

    #[cfg_attr(optimised, inline(always))]
    fn zero(&self) -> Reals<S> {
        Reals::splat(self.simd, 0.0)
    }

    #[cfg_attr(optimised, inline(always))]
    fn begin_frame(&mut self, frame: u32) {
        self.world.scene.frame = Ints::splat(self.simd, frame as i32);
    }

    #[cfg_attr(optimised, inline(always))]
    fn show_leader(&mut self, pose: &Pose<Reals<S>>) {
        self.world.player.position = pose.position;
        self.world.player.flip = pose.flip;
        self.world.player.parented = pose.parented;
        self.world.player.sprite_right = pose.sprite_right;
        self.world.scene.camera.position = pose.camera_position;
    }

    #[cfg_attr(optimised, inline(always))]
    fn paused(&self) -> Mask {
        self.world.scene.pause
    }

    #[cfg_attr(optimised, inline(always))]
    fn call(
        &mut self,
        call: Call,
        who: usize,
        link: &Link<Mask>,
        terrain: &Terrain<Reals<S>>,
    ) -> Result<(), Infallible> {
        if call == Call::LateUpdate {
            self.show_chain(who, link);
        }
        self.results.fired = [Mask::NONE; _];
        let mut step = Kernel {
            simd: self.simd,
            reading: self.reading,
            me: &mut self.followers[who],
            world: &self.world,
            results: &mut self.results,
            ray: terrain,
        };
        if call == Call::LateUpdate {
            self.simd.vectorize(
                #[cfg_attr(optimised, inline(always))]
                || step.late_update(link.present),
            );
        } else {
            self.simd.vectorize(
                #[cfg_attr(optimised, inline(always))]
                || step.fixed_update(link.present),
            );
        }
        Ok(())
    }

    #[cfg_attr(optimised, inline(always))]
    fn fired(&self, rule: Rule) -> Mask {
        self.results.fired[rule as usize]
    }

    #[cfg_attr(optimised, inline(always))]
    fn jumped(&self) -> Mask {
        self.fired(Rule::JumpProbe) | self.fired(Rule::JumpWall)
    }

    #[cfg_attr(optimised, inline(always))]
    fn position(&self, of: FollowTarget) -> Vectors<S> {
        match of {
            FollowTarget::Leader => self.world.player.position,
            FollowTarget::Follower(who) => self.followers[who].position,
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn body(&self, who: usize) -> Body<Reals<S>> {
        let me = &self.followers[who];
        Body {
            position: me.position,
            velocity: me.velocity,
            kinematic: me.kinematic,
            gravity: me.gravity,
            collider: me.collider,
            onground: me.onground,
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn detector(&self, who: usize) -> Detector<Reals<S>> {
        let me = &self.followers[who];
        Detector { exists: me.detect, forward: me.detect_forward }
    }

    #[cfg_attr(optimised, inline(always))]
    fn set_body(&mut self, who: usize, body: &Body<Reals<S>>) {
        let me = &mut self.followers[who];
        me.position = body.position;
        me.velocity = body.velocity;
        me.onground = body.onground;
    }

    #[cfg_attr(optimised, inline(always))]
    fn set_hitwall(&mut self, who: usize, lanes: Mask, hitwall: Mask) {
        self.followers[who].hitwall.set(lanes, hitwall);
    }

    fn read_entity<const N: usize>(&self, who: usize, field: usize, component: usize) -> [f64; N] {
        self.followers[who].read(field, component)
    }

    fn read_player<const N: usize>(&self, field: usize, component: usize) -> [f64; N] {
        self.world.player.read(field, component)
    }

    fn entity(&self, who: usize, lane: usize) -> Entity {
        self.followers[who].get_lane(lane)
    }

    fn put_entity(&mut self, who: usize, lane: usize, entity: &Entity) {
        self.followers[who].set_lane(lane, *entity);
    }

    fn world(&self, lane: usize) -> World {
        let mut world = self.world.scene.get_lane(lane);
        world.player = Some(self.world.player.get_lane(lane));
        world
    }

    fn put_world(&mut self, lane: usize, world: &World) {
        self.world.set_lane(lane, world);
    }
}
