//! Everyone and everything in a simulation, and the ways to change them in one lane.

use super::leader::Leader;
use super::links::Link;
use super::physics;
use super::terrain::Terrain;
use super::troupe::{FlagsOf, Troupe};
use crate::lanes::Column;
use crate::scenario::{Angles, Followed, FollowerKind, Scenario, Setup};
use crate::spec::{Entity, Player, Tag, Vec3, World};

pub struct Scene<'a, T: Troupe> {
    pub scenario: &'a Scenario,
    pub troupe: T,
    pub leader: Leader<T::Real>,
    pub terrain: Terrain<T::Real>,
    /// One for each follower.
    pub links: Vec<Link<FlagsOf<T>>>,
}

impl<'a, T: Troupe> Scene<'a, T> {
    /// A scene whose lanes have yet to be set up.
    pub fn new(scenario: &'a Scenario, troupe: T) -> Self {
        let followers = &scenario.setup.followers;
        let last_member = followers.iter().rposition(|one| one.kind == FollowerKind::Party);
        let last_member = last_member.map_or(Followed::Leader, Followed::Follower);
        Scene {
            scenario,
            leader: Leader::new(troupe.zero()),
            terrain: Terrain::new(troupe.zero(), scenario.floor, scenario.setup.boxes.len()),
            links: vec![Link::new(last_member); followers.len()],
            troupe,
        }
    }

    pub fn set_up(&mut self, lane: usize, setup: &Setup) {
        for (who, follower) in setup.followers.iter().enumerate() {
            self.troupe.put_entity(who, lane, &setup.starting(who, self.scenario.reading));
            self.tie(lane, who, follower.follows);
        }
        for (index, &solid) in setup.boxes.iter().enumerate() {
            self.terrain.put_solid(index, lane, solid);
        }
        let mut world = setup.world;
        world.framestep = self.scenario.fps.framestep();
        self.troupe.put_world(lane, &world);
        self.edit_player(lane, |player| *player = setup.leader);
        self.turn_camera(lane, setup.camera);
    }

    /// One physics step.
    #[inline(always)]
    pub fn move_bodies(&mut self) {
        let lanes = !self.troupe.paused();
        self.leader.step(&mut self.terrain, lanes);
        self.show_leader();
        for who in 0..self.links.len() {
            let mut body = self.troupe.body(who);
            physics::advance(&mut body, &mut self.terrain, lanes);
            let hitwall = self.terrain.touches(&body, &self.troupe.detector(who));
            self.troupe.set_body(who, &body);
            self.troupe.set_hitwall(who, lanes, hitwall);
        }
    }

    /// Brings the followers' world up to date with the leader's body.
    #[inline(always)]
    pub fn show_leader(&mut self) {
        self.troupe.show_leader(&self.leader.pose());
    }

    pub fn tie(&mut self, lane: usize, who: usize, followed: Followed) {
        let tag = match followed {
            Followed::Leader => Tag::Player,
            Followed::Follower(ahead) => self.scenario.setup.followers[ahead].kind.tag(),
        };
        self.links[who].tie(lane, followed, tag);
    }

    pub fn turn_camera(&mut self, lane: usize, angles: Angles) {
        let (sin_yaw, cos_yaw) = sine_and_cosine(angles.yaw);
        let (sin_pitch, cos_pitch) = sine_and_cosine(angles.pitch);
        let level = Vec3::new(sin_yaw, 0.0, cos_yaw);
        let right = Vec3::new(cos_yaw, 0.0, 0.0 - sin_yaw);
        self.leader.camera_offset.put(lane, Vec3::Y * 2.25 - level * 8.25);
        self.leader.camera_right.put(lane, right);
        self.edit_world(lane, |world| {
            world.camera.level_forward = level;
            world.camera.right = right;
            world.camera.forward = level * cos_pitch - Vec3::Y * sin_pitch;
        });
    }

    pub fn edit_world(&mut self, lane: usize, edit: impl FnOnce(&mut World)) {
        let mut world = self.troupe.world(lane);
        edit(&mut world);
        self.troupe.put_world(lane, &world);
    }

    /// Edits the leader: both its body, and what the followers' world says of it.
    pub fn edit_player(&mut self, lane: usize, edit: impl FnOnce(&mut Player)) {
        let mut world = self.troupe.world(lane);
        let player = world.player.get_or_insert_default();
        player.position = self.leader.body.position.get(lane);
        edit(player);
        self.leader.body.position.put(lane, player.position);
        self.leader.flip.put(lane, player.flip);
        self.troupe.put_world(lane, &world);
    }

    pub fn edit_entity(&mut self, lane: usize, who: usize, edit: impl FnOnce(&mut Entity)) {
        let mut entity = self.troupe.entity(who, lane);
        edit(&mut entity);
        self.troupe.put_entity(who, lane, &entity);
    }
}

/// With libm, so that a scenario gives the same bits on every machine.
fn sine_and_cosine(degrees: f32) -> (f32, f32) {
    let (sine, cosine) = libm::sincos(f64::from(degrees).to_radians());
    (sine as f32, cosine as f32)
}
