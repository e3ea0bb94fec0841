//! One variant, on the model's own structs.

use std::convert::Infallible;

use super::body::{Body, Detector};
use super::leader::Pose;
use super::links::Link;
use super::terrain::Terrain;
use super::troupe::Backend;
use followspec_engine::lanes::{Blend, Vector, value_to_f64};
use followspec_scenario::FollowTarget;
use followspec_spec::{Call, Effects, Entity, Following, Player, Reading, Rule, Rules, World};

/// A [`ScalarBackend`] has no other.
pub const LANE: usize = 0;

/// Whoever makes a [`ScalarBackend`]'s calls.
pub trait Executor {
    type Error;

    /// Makes the call on the entity, in place.
    fn perform(
        &mut self,
        who: usize,
        call: Call,
        reading: Reading,
        me: &mut Entity,
        world: &World,
    ) -> Result<CallOutput, Self::Error>;

    /// A call may be made twice. This says that the last one counts.
    fn keep(&mut self, _who: usize) {}
}

/// What a call leaves besides the changed entity.
#[derive(Clone, Copy, Default)]
pub struct CallOutput {
    pub effects: Effects,
    pub rules: Rules,
}

/// The model, with nobody watching.
pub struct ModelExecutor;

impl Executor for ModelExecutor {
    type Error = Infallible;

    #[inline]
    fn perform(
        &mut self,
        _who: usize,
        call: Call,
        reading: Reading,
        me: &mut Entity,
        world: &World,
    ) -> Result<CallOutput, Infallible> {
        let mut rules = Rules::default();
        let effects = call.run(me, world, reading, &mut rules);
        Ok(CallOutput { effects, rules })
    }
}

pub struct ScalarBackend<P> {
    pub executor: P,
    reading: Reading,
    world: World,
    pub followers: Vec<Entity>,
    /// For each follower, the last answer to its ray, which is the best guess at the next.
    guesses: Vec<bool>,
    last_call: CallOutput,
}

impl<P> ScalarBackend<P> {
    pub fn new(performer: P, reading: Reading, followers: usize) -> Self {
        ScalarBackend {
            executor: performer,
            reading,
            world: World::default(),
            followers: vec![Entity::default(); followers],
            guesses: vec![true; followers],
            last_call: CallOutput::default(),
        }
    }

    pub fn player(&self) -> &Player {
        self.world.player.as_ref().expect("the scene is set up with a leader")
    }

    fn flip(&self, of: FollowTarget) -> bool {
        match of {
            FollowTarget::Leader => self.player().flip,
            FollowTarget::Follower(who) => self.followers[who].flip,
        }
    }
}

impl<P: Executor> Backend for ScalarBackend<P> {
    type Real = f32;
    type Error = P::Error;

    fn zero(&self) -> f32 {
        0.0
    }

    fn begin_frame(&mut self, frame: u32) {
        self.world.frame = frame as i32;
    }

    fn show_leader(&mut self, pose: &Pose<f32>) {
        let player = self.world.player.get_or_insert_default();
        player.position = pose.position.into();
        player.flip = pose.flip;
        player.parented = pose.parented;
        player.sprite_right = pose.sprite_right.into();
        self.world.camera.position = pose.camera_position.into();
    }

    fn paused(&self) -> bool {
        self.world.pause
    }

    #[cfg_attr(optimised, inline(always))]
    fn call(
        &mut self,
        call: Call,
        who: usize,
        link: &Link<bool>,
        terrain: &Terrain<f32>,
    ) -> Result<(), P::Error> {
        let tie = link.ties.first();
        self.world.following =
            tie.map(|tie| Following::new(self.position(tie.followed).into(), tie.tag));
        self.world.last_member.position = self.position(link.last_member).into();
        self.world.last_member.flip = self.flip(link.last_member);

        // The call decides where the ray starts, yet is given its answer: so guess, and check.
        let me = &mut self.followers[who];
        let guess = &mut self.guesses[who];
        let before = if call == Call::FixedUpdate { None } else { Some(*me) };
        self.world.probe_hit = *guess;
        self.last_call = self.executor.perform(who, call, self.reading, me, &self.world)?;
        if let Some(origin) = self.last_call.effects.probe
            && let Some(before) = &before
            && terrain.ray_hits(&origin.into()) != *guess
        {
            *me = *before;
            *guess = !*guess;
            self.world.probe_hit = *guess;
            self.last_call = self.executor.perform(who, call, self.reading, me, &self.world)?;
        }
        self.executor.keep(who);
        Ok(())
    }

    fn fired(&self, rule: Rule) -> bool {
        self.last_call.rules.contains(rule)
    }

    fn jumped(&self) -> bool {
        self.last_call.effects.jumped
    }

    fn position(&self, of: FollowTarget) -> Vector<f32> {
        match of {
            FollowTarget::Leader => self.player().position.into(),
            FollowTarget::Follower(who) => self.followers[who].position.into(),
        }
    }

    fn body(&self, who: usize) -> Body<f32> {
        let me = &self.followers[who];
        Body {
            position: me.position.into(),
            velocity: me.velocity.into(),
            kinematic: me.kinematic,
            gravity: me.gravity,
            collider: me.collider,
            onground: me.onground,
        }
    }

    fn detector(&self, who: usize) -> Detector<f32> {
        let me = &self.followers[who];
        Detector { exists: me.detect, forward: me.detect_forward.into() }
    }

    fn set_body(&mut self, who: usize, body: &Body<f32>) {
        let me = &mut self.followers[who];
        me.position = body.position.into();
        me.velocity = body.velocity.into();
        me.onground = body.onground;
    }

    fn set_hitwall(&mut self, who: usize, is_sensed: bool, hitwall: bool) {
        self.followers[who].hitwall.set(is_sensed, hitwall);
    }

    fn read_entity<const N: usize>(&self, who: usize, field: usize, component: usize) -> [f64; N] {
        [value_to_f64((Entity::FIELDS[field].get)(&self.followers[who]), component); N]
    }

    fn read_player<const N: usize>(&self, field: usize, component: usize) -> [f64; N] {
        [value_to_f64((Player::FIELDS[field].get)(self.player()), component); N]
    }

    fn entity(&self, who: usize, _lane: usize) -> Entity {
        self.followers[who]
    }

    fn put_entity(&mut self, who: usize, _lane: usize, entity: &Entity) {
        self.followers[who] = *entity;
    }

    fn world(&self, _lane: usize) -> World {
        self.world
    }

    fn put_world(&mut self, _lane: usize, world: &World) {
        self.world = *world;
    }
}
