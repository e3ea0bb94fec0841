//! Everyone and everything in a simulation, and the ways to change them in one lane.

use super::leader::LeaderBody;
use super::links::Link;
use super::physics;
use super::terrain::Terrain;
use super::troupe::{Backend, FlagsOf};
use followspec_engine::lanes::{LANES, LaneAccess};
use followspec_scenario::{CameraAngles, FollowTarget, FollowerKind, Scenario, Setup};
use followspec_spec::{Entity, Player, Tag, Vec3, World, chain};

pub struct Scene<'a, T: Backend> {
    pub scenario: &'a Scenario,
    /// The frame that is running, or else the last that has run.
    pub frame: u32,
    pub backend: T,
    pub leader: LeaderBody<T::Real>,
    pub terrain: Terrain<T::Real>,
    /// One for each follower.
    pub links: Vec<Link<FlagsOf<T>>>,
}

impl<'a, T: Backend> Scene<'a, T> {
    /// A scene whose lanes have yet to be set up.
    pub fn new(scenario: &'a Scenario, troupe: T) -> Self {
        let followers = &scenario.setup.followers;
        let last_member = followers.iter().rposition(|one| one.kind == FollowerKind::Party);
        let last_member = last_member.map_or(FollowTarget::Leader, FollowTarget::Follower);
        Scene {
            scenario,
            frame: 0,
            leader: LeaderBody::new(troupe.zero()),
            terrain: Terrain::new(troupe.zero(), scenario.floor, scenario.setup.boxes.len()),
            links: vec![Link::new(last_member); followers.len()],
            backend: troupe,
        }
    }

    /// Sets up all but the followers.
    pub fn set_up(&mut self, lane: usize, setup: &Setup) {
        for (index, &solid) in setup.boxes.iter().enumerate() {
            self.terrain.put_solid(index, lane, solid);
        }
        let mut world = setup.world;
        world.framestep = self.scenario.fps.framestep();
        self.backend.put_world(lane, &world);
        self.edit_player(lane, |player| *player = setup.leader);
        self.turn_camera(lane, setup.camera);
    }

    /// One physics step.
    #[cfg_attr(optimised, inline(always))]
    pub fn move_bodies(&mut self) {
        let lanes = !self.backend.paused();
        if self.terrain.has_moving_boxes() {
            self.move_boxes(lanes);
        }
        self.leader.step(&mut self.terrain, lanes);
        self.show_leader();
        for (who, link) in self.links.iter().enumerate() {
            let lanes = lanes & link.present;
            let mut body = self.backend.body(who);
            physics::advance(&mut body, &mut self.terrain, lanes);
            let hitwall = self.terrain.touches(&body, &self.backend.detector(who));
            self.backend.set_body(who, &body);
            self.backend.set_hitwall(who, lanes, hitwall);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn move_boxes(&mut self, lanes: FlagsOf<T>) {
        self.terrain.carry(&mut self.leader.body, lanes);
        for (who, link) in self.links.iter().enumerate() {
            let mut body = self.backend.body(who);
            self.terrain.carry(&mut body, lanes & link.present);
            self.backend.set_body(who, &body);
        }
        self.terrain.move_boxes(lanes);
    }

    /// Brings the followers' world up to date with the leader's body.
    #[cfg_attr(optimised, inline(always))]
    pub fn show_leader(&mut self) {
        self.backend.show_leader(&self.leader.pose());
    }

    /// Gives the follower its place in one lane's chain.
    pub fn link(&mut self, lane: usize, who: usize, present: bool, follows: Option<FollowTarget>) {
        let link = &mut self.links[who];
        link.present.set_lane(lane, present);
        link.untie(lane);
        let Some(followed) = follows else { return };
        let tag = match followed {
            FollowTarget::Leader => Tag::Player,
            FollowTarget::Follower(ahead) => self.scenario.setup.followers[ahead].kind.tag(),
        };
        link.tie(lane, followed, tag);
    }

    /// The leader as the operations on the chain see it, but for what only a roster knows.
    pub fn leader_in(&self, lane: usize) -> chain::Leader {
        let player = self.backend.world(lane).player.unwrap_or_default();
        let mut leader = chain::Leader::default();
        leader.position = self.leader.body.position.get_lane(lane);
        leader.digging = player.digging;
        leader.startdig = player.startdig;
        leader.flying = player.flying;
        leader.shield = player.shield;
        leader.switchcooldown = player.switchcooldown;
        leader
    }

    /// Takes what an operation may have changed.
    pub fn put_leader(&mut self, lane: usize, leader: &chain::Leader) {
        self.edit_player(lane, |player| {
            player.digging = leader.digging;
            player.startdig = leader.startdig;
            player.flying = leader.flying;
            player.shield = leader.shield;
            player.switchcooldown = leader.switchcooldown;
        });
    }

    pub fn is_cooling_down(&self, lane: usize) -> bool {
        self.backend.read_player::<LANES>(Player::switchcooldown, 0)[lane] > 0.0
    }

    pub fn turn_camera(&mut self, lane: usize, angles: CameraAngles) {
        let (sin_yaw, cos_yaw) = sine_and_cosine(angles.yaw);
        let (sin_pitch, cos_pitch) = sine_and_cosine(angles.pitch);
        let level = Vec3::new(sin_yaw, 0.0, cos_yaw);
        let right = Vec3::new(cos_yaw, 0.0, 0.0 - sin_yaw);
        self.leader.camera_offset.set_lane(lane, Vec3::Y * 2.25 - level * 8.25);
        self.leader.camera_right.set_lane(lane, right);
        self.edit_world(lane, |world| {
            world.camera.level_forward = level;
            world.camera.right = right;
            world.camera.forward = level * cos_pitch - Vec3::Y * sin_pitch;
        });
    }

    pub fn edit_world(&mut self, lane: usize, edit: impl FnOnce(&mut World)) {
        let mut world = self.backend.world(lane);
        edit(&mut world);
        self.backend.put_world(lane, &world);
    }

    /// Edits the leader: both its body, and what the followers' world says of it.
    pub fn edit_player(&mut self, lane: usize, edit: impl FnOnce(&mut Player)) {
        let mut world = self.backend.world(lane);
        let player = world.player.get_or_insert_default();
        player.position = self.leader.body.position.get_lane(lane);
        player.parented = self.leader.is_attached.get_lane(lane);
        edit(player);
        self.leader.is_attached.set_lane(lane, player.parented);
        self.leader.body.position.set_lane(lane, player.position);
        self.leader.flip.set_lane(lane, player.flip);
        self.backend.put_world(lane, &world);
    }

    pub fn edit_entity(&mut self, lane: usize, who: usize, edit: impl FnOnce(&mut Entity)) {
        let mut entity = self.backend.entity(who, lane);
        edit(&mut entity);
        self.backend.put_entity(who, lane, &entity);
    }
}

/// With libm, so that a scenario gives the same bits on every machine.
fn sine_and_cosine(degrees: f32) -> (f32, f32) {
    let (sine, cosine) = libm::sincos(f64::from(degrees).to_radians());
    (sine as f32, cosine as f32)
}
