//! The SIMD backend: sixteen lanes, stored as structs of arrays and run by the engine.
//!
//! Each lane is a whole scene. The followers of one chain cannot be spread over the lanes, because
//! they read each other's results within a frame.

use fearless_simd::prelude::*;
use followspec_engine::block::{Entities, Results, Worlds, Zeroed};
use followspec_engine::kernel::{Kernel, Raycast};
use followspec_engine::lanes::{Ints, LaneAccess, LaneMask, Mask, Reals, Vectors};
use followspec_scenario::{Character, Scenario};
use followspec_spec::{Call, Entity, Reading, Rule, Tag, World};

use super::{Backend, ChainLink};
use crate::physics::{Body, GroundProbe, Pose, Terrain};

pub struct SimdBackend<S: Simd> {
    simd: S,
    reading: Reading,
    world: Worlds<S>,
    followers: Vec<Entities<S>>,
    results: Results<S>,
}

impl<S: Simd> SimdBackend<S> {
    pub fn new(simd: S, scenario: &Scenario) -> Self {
        SimdBackend {
            simd,
            reading: scenario.reading,
            world: Worlds::zeroed(simd),
            followers: vec![Entities::zeroed(simd); scenario.setup.followers.len()],
            results: Results::zeroed(simd),
        }
    }

    /// Writes the follower's view of the chain into the `World`.
    #[cfg_attr(optimised, inline(always))]
    fn sync_chain(&mut self, who: usize, link: &ChainLink<Mask>) {
        self.world.goal = self.goal(who, link);
        self.world.has_goal = Mask::NONE;
        self.world.goal_in_chain = Mask::NONE;
        for entry in &link.targets {
            self.world.has_goal.raise(entry.lanes);
            if entry.tag == Tag::Player || entry.tag == Tag::PFollower {
                self.world.goal_in_chain.raise(entry.lanes);
            }
        }
        // Only flight looks at the last member.
        if self.world.player.flying.any() {
            self.world.scene.last_member.position = self.position(link.last_member);
            self.world.scene.last_member.flip = match link.last_member {
                Character::Leader => self.world.player.flip,
                Character::Follower(last) => self.followers[last].flip,
            };
        }
    }
}

impl<S: Simd> Raycast<S> for GroundProbe<'_, Reals<S>> {
    #[cfg_attr(optimised, inline(always))]
    fn hits(&self, origin: &Vectors<S>) -> Mask {
        GroundProbe::hits(self, origin)
    }
}

impl<S: Simd> Backend for SimdBackend<S> {
    type Real = Reals<S>;

    #[cfg_attr(optimised, inline(always))]
    fn zero(&self) -> Reals<S> {
        Reals::splat(self.simd, 0.0)
    }

    #[cfg_attr(optimised, inline(always))]
    fn begin_frame(&mut self, frame: u32) {
        self.world.scene.frame = Ints::splat(self.simd, frame as i32);
    }

    #[cfg_attr(optimised, inline(always))]
    fn set_leader_pose(&mut self, pose: &Pose<Reals<S>>) {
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
        link: &ChainLink<Mask>,
        terrain: &Terrain<Reals<S>>,
    ) {
        if call == Call::LateUpdate {
            self.sync_chain(who, link);
        }
        self.results.fired = [Mask::NONE; _];
        let mut kernel = Kernel {
            simd: self.simd,
            reading: self.reading,
            me: &mut self.followers[who],
            world: &self.world,
            results: &mut self.results,
            ray: GroundProbe { terrain, who },
        };
        if call == Call::LateUpdate {
            self.simd.vectorize(
                #[cfg_attr(optimised, inline(always))]
                || kernel.late_update(link.present),
            );
        } else {
            self.simd.vectorize(
                #[cfg_attr(optimised, inline(always))]
                || kernel.fixed_update(link.present),
            );
        }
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
    fn position(&self, of: Character) -> Vectors<S> {
        match of {
            Character::Leader => self.world.player.position,
            Character::Follower(who) => self.followers[who].position,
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
            detect: me.detect,
            detect_forward: me.detect_forward,
            onground: me.onground,
            hitwall: me.hitwall,
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn set_body(&mut self, who: usize, body: &Body<Reals<S>>) {
        let me = &mut self.followers[who];
        me.position = body.position;
        me.velocity = body.velocity;
        me.onground = body.onground;
        me.hitwall = body.hitwall;
    }

    #[cfg_attr(optimised, inline(always))]
    fn deltavelocity(&self, who: usize) -> [Reals<S>; 2] {
        let me = &self.followers[who];
        [me.deltavelocity.x, me.deltavelocity.z]
    }

    #[cfg_attr(optimised, inline(always))]
    fn jumpcooldown(&self, who: usize) -> Reals<S> {
        self.followers[who].jumpcooldown
    }

    fn read_entity<const N: usize>(&self, who: usize, field: usize, component: usize) -> [f64; N] {
        self.followers[who].read(field, component)
    }

    fn read_player<const N: usize>(&self, field: usize, component: usize) -> [f64; N] {
        self.world.player.read(field, component)
    }

    fn read_world<const N: usize>(&self, field: usize) -> [f64; N] {
        self.world.scene.read(field, 0)
    }

    fn entity(&self, who: usize, lane: usize) -> Entity {
        self.followers[who].get_lane(lane)
    }

    fn set_entity(&mut self, who: usize, lane: usize, entity: &Entity) {
        self.followers[who].set_lane(lane, *entity);
    }

    fn world(&self, lane: usize) -> World {
        let mut world = self.world.scene.get_lane(lane);
        world.player = Some(self.world.player.get_lane(lane));
        world
    }

    fn set_world(&mut self, lane: usize, world: &World) {
        self.world.set_lane(lane, world);
    }
}
