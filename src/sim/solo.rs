//! One variant, on the model's own structs.

use std::convert::Infallible;

use super::leader::View;
use super::physics::{Body, Terrain};
use super::real::Point;
use super::stage::{Link, Stage, number};
use crate::scenario::Kind;
use crate::spec::{Call, Effects, Entity, Following, Reading, Rule, Rules, Tag, World};

/// Makes a call on an entity in place.
pub trait Make {
    type Error;
    fn make(
        &mut self,
        call: Call,
        reading: Reading,
        me: &mut Entity,
        world: &World,
    ) -> Result<(Effects, Rules), Self::Error>;
    /// The last call that was made is the one that counts.
    fn keep(&mut self, _who: usize) {}
}

/// The model, and nothing else.
pub struct Bare;

impl Make for Bare {
    type Error = Infallible;

    #[inline]
    fn make(
        &mut self,
        call: Call,
        reading: Reading,
        me: &mut Entity,
        world: &World,
    ) -> Result<(Effects, Rules), Infallible> {
        let mut rules = Rules::default();
        Ok((call.run(me, world, reading, &mut rules), rules))
    }
}

pub struct Solo<M> {
    pub maker: M,
    reading: Reading,
    world: World,
    /// Each with the last answer to its ray, which is the best guess at the next.
    followers: Vec<(Entity, bool)>,
    last: (Effects, Rules),
}

impl<M> Solo<M> {
    pub fn new(maker: M, reading: Reading, followers: usize) -> Self {
        let followers = vec![(Entity::default(), true); followers];
        Solo { maker, reading, world: World::default(), followers, last: Default::default() }
    }
}

impl<M: Make> Stage for Solo<M> {
    type Real = f32;
    type Error = M::Error;

    fn begin_frame(&mut self, frame: u32) {
        self.world.frame = frame as i32;
    }

    fn show_leader(&mut self, view: &View<f32>) {
        let player = self.world.player.get_or_insert_default();
        (player.position, player.flip) = (view.position.into(), view.flip);
        player.sprite_right = view.sprite_right.into();
        self.world.camera.position = view.camera_position.into();
    }

    fn paused(&self) -> bool {
        self.world.pause
    }

    #[inline]
    fn call(
        &mut self,
        call: Call,
        who: usize,
        link: Link,
        terrain: &Terrain<f32>,
    ) -> Result<(), M::Error> {
        let Some(leader) = &self.world.player else {
            unreachable!("the leader is shown before any call")
        };
        let place = |who: Option<usize>| {
            who.map_or((leader.position, leader.flip), |it| {
                (self.followers[it].0.position, self.followers[it].0.flip)
            })
        };
        let tag = match link.follows {
            None => Tag::Player,
            Some((_, Kind::Other)) => Tag::Untagged,
            Some(_) => Tag::PFollower,
        };
        let (goal, last_member) = (place(link.follows.map(|it| it.0)).0, place(link.last_member));
        let (world, (me, guess)) = (&mut self.world, &mut self.followers[who]);
        (world.last_member.position, world.last_member.flip) = last_member;
        (world.following, world.probe_hit) = (Some(Following::new(goal, tag)), *guess);

        // The call decides where the ray starts, yet is given its answer: so guess, and check.
        let before = (call != Call::FixedUpdate).then_some(*me);
        self.last = self.maker.make(call, self.reading, me, world)?;
        if let (Some(origin), Some(before)) = (self.last.0.probe, &before)
            && terrain.ray_hits(&origin.into()) != *guess
        {
            (*me, world.probe_hit, *guess) = (*before, !*guess, !*guess);
            self.last = self.maker.make(call, self.reading, me, world)?;
        }
        self.maker.keep(who);
        Ok(())
    }

    fn fired(&self, rule: Rule) -> bool {
        self.last.1.contains(rule)
    }

    fn jumped(&self) -> bool {
        self.last.0.jumped
    }

    fn body(&self, who: usize) -> Body<f32> {
        let Entity { position, velocity, kinematic, gravity, collider, onground, .. } =
            self.followers[who].0;
        Body {
            position: position.into(),
            velocity: velocity.into(),
            kinematic,
            gravity,
            collider,
            onground,
        }
    }

    fn detector(&self, who: usize) -> (bool, Point<f32>) {
        let me = &self.followers[who].0;
        (me.detect, me.detect_forward.into())
    }

    fn set_body(&mut self, who: usize, body: &Body<f32>, sensed: bool, hitwall: bool) {
        let me = &mut self.followers[who].0;
        (me.position, me.velocity, me.onground) =
            (body.position.into(), body.velocity.into(), body.onground);
        if sensed {
            me.hitwall = hitwall;
        }
    }

    fn entity(&self, who: usize, _: usize) -> Entity {
        self.followers[who].0
    }

    fn put_entity(&mut self, who: usize, _: usize, entity: &Entity) {
        self.followers[who].0 = *entity;
    }

    fn world(&self, _: usize) -> World {
        self.world
    }

    fn put_world(&mut self, _: usize, world: &World) {
        self.world = *world;
    }

    fn read(&self, who: usize, field: usize, axis: usize, into: &mut [f64]) {
        into[0] = number((Entity::FIELDS[field].get)(&self.followers[who].0), axis);
    }
}
