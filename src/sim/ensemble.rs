//! Sixteen variants at once, which never leave the engine's lanes.
//!
//! A lane is a variant, never a member of one chain: those read each other within a frame.

use std::convert::Infallible;

use fearless_simd::prelude::*;

use super::leader::View;
use super::physics::{Body, Terrain};
use super::real::Point;
use super::stage::{Link, Stage, number};
use crate::engine::block::{Column, Entities, Results, Worlds};
use crate::engine::step::{Ray, Step};
use crate::lanes::{Blend, Ints, Mask, Reals, Vectors};
use crate::scenario::Kind;
use crate::spec::{Call, Entity, Reading, Rule, World};

pub struct Ensemble<S: Simd> {
    simd: S,
    reading: Reading,
    world: Worlds<S>,
    followers: Vec<Entities<S>>,
    results: Results<S>,
}

impl<S: Simd> Ensemble<S> {
    pub fn new(simd: S, reading: Reading, followers: usize) -> Self {
        let followers = vec![Column::blank(simd); followers];
        Ensemble {
            simd,
            reading,
            world: Worlds::blank(simd),
            followers,
            results: Results::blank(simd),
        }
    }
}

#[inline(always)]
fn point<S: Simd>(it: &Vectors<S>) -> Point<Reals<S>> {
    [it.x, it.y, it.z]
}

#[inline(always)]
fn vectors<S: Simd>(&[x, y, z]: &Point<Reals<S>>) -> Vectors<S> {
    Vectors { x, y, z }
}

impl<S: Simd> Ray<S> for &Terrain<Reals<S>> {
    #[inline(always)]
    fn hits(&self, origin: &Vectors<S>) -> Mask {
        self.ray_hits(&point(origin))
    }
}

impl<S: Simd> Stage for Ensemble<S> {
    type Real = Reals<S>;
    type Error = Infallible;

    #[inline(always)]
    fn begin_frame(&mut self, frame: u32) {
        self.world.scene.frame = Ints::splat(self.simd, frame as i32);
    }

    #[inline(always)]
    fn show_leader(&mut self, view: &View<Reals<S>>) {
        let player = &mut self.world.player;
        (player.position, player.flip) = (vectors(&view.position), view.flip);
        player.sprite_right = vectors(&view.sprite_right);
        self.world.scene.camera.position = vectors(&view.camera_position);
    }

    #[inline(always)]
    fn paused(&self) -> Mask {
        self.world.scene.pause
    }

    #[inline(always)]
    fn call(
        &mut self,
        call: Call,
        who: usize,
        link: Link,
        ray: &Terrain<Reals<S>>,
    ) -> Result<(), Infallible> {
        let Ensemble { simd, reading, ref mut world, ref mut followers, ref mut results } = *self;
        // Each call gets a function of its own: all in one, an unoptimised build overflows its stack.
        results.fired = [Mask::NONE; _];
        if call == Call::FixedUpdate {
            let mut step = Step { simd, reading, me: &mut followers[who], world, results, ray };
            simd.vectorize(
                #[inline(always)]
                || step.fixed_update(Mask::ALL),
            );
            return Ok(());
        }
        let leader = &world.player;
        world.goal = *link.follows.map_or(&leader.position, |it| &followers[it.0].position);
        world.goal_in_chain = Mask::all_if(!matches!(link.follows, Some((_, Kind::Other))));
        world.has_goal = Mask::ALL;
        // Only flight looks at the last member.
        if leader.flying.any() {
            let last = link.last_member.map(|it| &followers[it]);
            world.scene.last_member.position = *last.map_or(&leader.position, |it| &it.position);
            world.scene.last_member.flip = last.map_or(leader.flip, |it| it.flip);
        }
        let mut step = Step { simd, reading, me: &mut followers[who], world, results, ray };
        simd.vectorize(
            #[inline(always)]
            || step.late_update(Mask::ALL),
        );
        Ok(())
    }

    #[inline(always)]
    fn fired(&self, rule: Rule) -> Mask {
        self.results.fired[rule as usize]
    }

    #[inline(always)]
    fn jumped(&self) -> Mask {
        self.fired(Rule::JumpProbe) | self.fired(Rule::JumpWall)
    }

    #[inline(always)]
    fn body(&self, who: usize) -> Body<Reals<S>> {
        let Entities { ref position, ref velocity, kinematic, gravity, collider, onground, .. } =
            self.followers[who];
        Body {
            position: point(position),
            velocity: point(velocity),
            kinematic,
            gravity,
            collider,
            onground,
        }
    }

    #[inline(always)]
    fn detector(&self, who: usize) -> (Mask, Point<Reals<S>>) {
        let me = &self.followers[who];
        (me.detect, point(&me.detect_forward))
    }

    #[inline(always)]
    fn set_body(&mut self, who: usize, body: &Body<Reals<S>>, lanes: Mask, hitwall: Mask) {
        let me = &mut self.followers[who];
        (me.position, me.velocity) = (vectors(&body.position), vectors(&body.velocity));
        me.onground = body.onground;
        me.hitwall.set(lanes, hitwall);
    }

    fn entity(&self, who: usize, lane: usize) -> Entity {
        self.followers[who].get(lane)
    }

    fn put_entity(&mut self, who: usize, lane: usize, entity: &Entity) {
        self.followers[who].put(lane, entity);
    }

    fn world(&self, lane: usize) -> World {
        let mut world: World = self.world.scene.get(lane);
        world.player = Some(self.world.player.get(lane));
        world
    }

    fn put_world(&mut self, lane: usize, world: &World) {
        self.world.put(lane, world);
    }

    fn read(&self, who: usize, field: usize, axis: usize, into: &mut [f64]) {
        let read =
            Entities::reader(Entity::FIELDS[field].name).expect("the engine has every field");
        for (lane, slot) in into.iter_mut().enumerate() {
            *slot = number(read(&self.followers[who], lane), axis);
        }
    }
}
