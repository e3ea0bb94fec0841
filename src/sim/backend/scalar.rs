//! The scalar backend: one lane, stored in the model's own structs and run by the model.

use std::convert::Infallible;

use followspec_engine::lanes::{Vector, value_to_f64};
use followspec_scenario::{Character, Scenario};
use followspec_spec::{Call, Effects, Entity, Following, Player, Reading, Rule, Rules, World};

use super::{Backend, ChainLink};
use crate::physics::{Body, GroundProbe, Pose, Terrain};

/// The only lane of a [`ScalarBackend`].
pub const LANE: usize = 0;

pub struct ScalarBackend {
    reading: Reading,
    world: World,
    pub followers: Vec<Entity>,
    /// For each follower, whether its last raycast hit. That is the prediction for the next.
    last_ray_hit: Vec<bool>,
    last_call: CallOutput,
}

/// What a call produces besides the changed entity.
#[derive(Clone, Copy, Default)]
pub struct CallOutput {
    pub effects: Effects,
    pub rules: Rules,
}

impl ScalarBackend {
    pub fn new(scenario: &Scenario) -> Self {
        let followers = scenario.setup.followers.len();
        ScalarBackend {
            reading: scenario.reading,
            world: World::default(),
            followers: vec![Entity::default(); followers],
            last_ray_hit: vec![true; followers],
            last_call: CallOutput::default(),
        }
    }

    /// Prepares the `World` for a follower's call, and has `execute` make the call in place.
    ///
    /// A call chooses the origin of its raycast, yet takes the result as an input. So it runs
    /// speculatively: if the predicted result proves wrong, the entity is rolled back and `execute`
    /// runs a second time. Only the last execution counts.
    #[cfg_attr(optimised, inline(always))]
    pub fn call_with<E>(
        &mut self,
        call: Call,
        who: usize,
        link: &ChainLink<bool>,
        terrain: &Terrain<f32>,
        mut execute: impl FnMut(&mut Entity, &World) -> Result<CallOutput, E>,
    ) -> Result<(), E> {
        let target = link.targets.first();
        self.world.following =
            target.map(|entry| Following::new(self.position(entry.target).into(), entry.tag));
        self.world.last_member.position = self.position(link.last_member).into();
        self.world.last_member.flip = self.flip(link.last_member);

        let me = &mut self.followers[who];
        let prediction = &mut self.last_ray_hit[who];
        let before = if call == Call::FixedUpdate { None } else { Some(*me) };
        self.world.probe_hit = *prediction;
        self.last_call = execute(me, &self.world)?;
        if let Some(origin) = self.last_call.effects.probe
            && let Some(before) = &before
            && (GroundProbe { terrain, who }).hits(&origin.into()) != *prediction
        {
            *me = *before;
            *prediction = !*prediction;
            self.world.probe_hit = *prediction;
            self.last_call = execute(me, &self.world)?;
        }
        Ok(())
    }

    pub fn player(&self) -> &Player {
        self.world.player.as_ref().expect("the scene is set up with a leader")
    }

    fn flip(&self, of: Character) -> bool {
        match of {
            Character::Leader => self.player().flip,
            Character::Follower(who) => self.followers[who].flip,
        }
    }
}

impl Backend for ScalarBackend {
    type Real = f32;

    fn zero(&self) -> f32 {
        0.0
    }

    fn begin_frame(&mut self, frame: u32) {
        self.world.frame = frame as i32;
    }

    fn set_leader_pose(&mut self, pose: &Pose<f32>) {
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
    fn call(&mut self, call: Call, who: usize, link: &ChainLink<bool>, terrain: &Terrain<f32>) {
        let reading = self.reading;
        let Ok(()) = self.call_with::<Infallible>(
            call,
            who,
            link,
            terrain,
            #[cfg_attr(optimised, inline(always))]
            |me, world| {
                let mut rules = Rules::default();
                let effects = call.run(me, world, reading, &mut rules);
                Ok(CallOutput { effects, rules })
            },
        );
    }

    fn fired(&self, rule: Rule) -> bool {
        self.last_call.rules.contains(rule)
    }

    fn jumped(&self) -> bool {
        self.last_call.effects.jumped
    }

    fn position(&self, of: Character) -> Vector<f32> {
        match of {
            Character::Leader => self.player().position.into(),
            Character::Follower(who) => self.followers[who].position.into(),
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
            detect: me.detect,
            detect_forward: me.detect_forward.into(),
            onground: me.onground,
            hitwall: me.hitwall,
        }
    }

    fn set_body(&mut self, who: usize, body: &Body<f32>) {
        let me = &mut self.followers[who];
        me.position = body.position.into();
        me.velocity = body.velocity.into();
        me.onground = body.onground;
        me.hitwall = body.hitwall;
    }

    fn deltavelocity(&self, who: usize) -> [f32; 2] {
        self.followers[who].deltavelocity.into()
    }

    fn jumpcooldown(&self, who: usize) -> f32 {
        self.followers[who].jumpcooldown
    }

    fn read_entity<const N: usize>(&self, who: usize, field: usize, component: usize) -> [f64; N] {
        [value_to_f64((Entity::FIELDS[field].get)(&self.followers[who]), component); N]
    }

    fn read_player<const N: usize>(&self, field: usize, component: usize) -> [f64; N] {
        [value_to_f64((Player::FIELDS[field].get)(self.player()), component); N]
    }

    fn read_world<const N: usize>(&self, field: usize) -> [f64; N] {
        [value_to_f64((World::FIELDS[field].get)(&self.world), 0); N]
    }

    fn entity(&self, who: usize, _lane: usize) -> Entity {
        self.followers[who]
    }

    fn set_entity(&mut self, who: usize, _lane: usize, entity: &Entity) {
        self.followers[who] = *entity;
    }

    fn world(&self, _lane: usize) -> World {
        self.world
    }

    fn set_world(&mut self, _lane: usize, world: &World) {
        self.world = *world;
    }
}
