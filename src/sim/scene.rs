//! The state of a simulation: the followers, the leader and the terrain, in every lane.
//!
//! [`crate::physics`] advances all lanes at once. The methods here edit one lane, for the setup and
//! for acts, and keep the leader's body consistent with the `World` that the followers see.

use followspec_calls::port::Parameters;
use followspec_engine::lanes::LaneAccess;
use followspec_scenario::{CameraAngles, Character, FollowerKind, Scenario, Setup};
use followspec_spec::{Entity, Player, Tag, Vec3, World};

use crate::backend::{Backend, ChainLink, MaskOf};
use crate::physics::{Leader, PhysicsState, Terrain};

const CAMERA_HEIGHT: f32 = 2.25;
/// How far the camera is behind the leader.
const CAMERA_DISTANCE: f32 = 8.25;

pub struct Scene<'a, B: Backend> {
    pub scenario: &'a Scenario,
    /// The frame that is running, or else the last that has run.
    pub frame: u32,
    /// Holds the followers and their `World`.
    pub backend: B,
    pub leader: Leader<B::Real>,
    pub terrain: Terrain<B::Real>,
    pub physics: PhysicsState<B::Real>,
    /// One for each follower.
    pub links: Vec<ChainLink<MaskOf<B>>>,
    /// One for each lane that has been initialised.
    pub parameters: Vec<Parameters>,
}

impl<'a, B: Backend> Scene<'a, B> {
    /// A scene whose lanes have yet to be initialised.
    pub fn new(scenario: &'a Scenario, backend: B) -> Self {
        let followers = &scenario.setup.followers;
        let last_member = followers.iter().rposition(|one| one.kind == FollowerKind::Party);
        let last_member = last_member.map_or(Character::Leader, Character::Follower);
        Scene {
            scenario,
            frame: 0,
            leader: Leader::new(backend.zero()),
            terrain: Terrain::new(backend.zero(), scenario),
            physics: PhysicsState::new(followers.len()),
            links: vec![ChainLink::new(last_member); followers.len()],
            parameters: Vec::new(),
            backend,
        }
    }

    /// Initialises everything in the lane but the followers. Lanes must come in order.
    pub fn init_lane(&mut self, lane: usize, setup: &Setup) {
        self.parameters.push(setup.parameters.clone());
        for (index, &solid) in setup.boxes.iter().enumerate() {
            if solid != self.scenario.setup.boxes[index] {
                self.terrain.set_solid(index, lane, solid);
            }
        }
        self.leader.body.velocity.y.set_lane(lane, setup.leader_vertical_velocity);
        let mut world = setup.world;
        world.framestep = self.scenario.fps.framestep();
        self.backend.set_world(lane, &world);
        self.edit_player(lane, |player| *player = setup.leader);
        self.set_camera(lane, setup.camera);
    }

    /// Copies the leader's pose into the followers' `World`, in every lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn sync_leader(&mut self) {
        self.backend.set_leader_pose(&self.leader.pose());
    }

    /// Sets whether the follower is present in the lane, and whom it follows there.
    pub fn link(&mut self, lane: usize, who: usize, present: bool, follows: Option<Character>) {
        let tag = |target| match target {
            Character::Leader => Tag::Player,
            Character::Follower(ahead) => self.scenario.setup.followers[ahead].kind.tag(),
        };
        self.links[who].present.set_lane(lane, present);
        self.links[who].set_target(lane, follows.map(|target| (target, tag(target))));
    }

    pub fn set_camera(&mut self, lane: usize, angles: CameraAngles) {
        let (sin_yaw, cos_yaw) = sin_cos(angles.yaw);
        let (sin_pitch, cos_pitch) = sin_cos(angles.pitch);
        let level = Vec3::new(sin_yaw, 0.0, cos_yaw);
        let right = Vec3::new(cos_yaw, 0.0, 0.0 - sin_yaw);
        self.leader.camera_offset.set_lane(lane, Vec3::Y * CAMERA_HEIGHT - level * CAMERA_DISTANCE);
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
        self.backend.set_world(lane, &world);
    }

    /// Edits the leader: both its body and the `Player` that the followers see.
    pub fn edit_player(&mut self, lane: usize, edit: impl FnOnce(&mut Player)) {
        let mut world = self.backend.world(lane);
        let player = world.player.get_or_insert_default();
        player.position = self.leader.body.position.get_lane(lane);
        player.parented = self.leader.parented_by_scenario.get_lane(lane);
        edit(player);
        self.leader.parented_by_scenario.set_lane(lane, player.parented);
        self.leader.body.position.set_lane(lane, player.position);
        self.leader.flip.set_lane(lane, player.flip);
        self.backend.set_world(lane, &world);
    }

    pub fn edit_entity(&mut self, lane: usize, who: usize, edit: impl FnOnce(&mut Entity)) {
        let mut entity = self.backend.entity(who, lane);
        edit(&mut entity);
        self.backend.set_entity(who, lane, &entity);
    }
}

/// Uses libm, so that a scenario gives the same bits on every machine.
fn sin_cos(degrees: f32) -> (f32, f32) {
    let (sine, cosine) = libm::sincos(f64::from(degrees).to_radians());
    (sine as f32, cosine as f32)
}
