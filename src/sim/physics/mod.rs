//! The physics: upright capsules among axis-aligned boxes, stepped as PhysX steps them in Unity.
//! docs/simulator.md describes it, and tests/agreement/physx.rs compares it with real PhysX.
//!
//! This file has a body and the order of a step. [`terrain`] has the boxes, [`broad_phase`] finds
//! those near a body, [`sensors`] has the triggers and raycasts, [`contact`] is the narrow phase,
//! [`solver`] moves a body, and [`leader`] turns the controls into a velocity. The speeds of jumps
//! and abilities are in `script::controls`.
//!
//! The code is generic over `Real`, so a change here applies to both backends. Branch only on
//! `mask.any()`, to skip work, and assign with `set(mask, value)`: a lane's result must not depend
//! on the other lanes. Every function on this path is inlined, for the reason given in
//! [`followspec_engine::lanes`].

mod broad_phase;
mod contact;
mod leader;
mod sensors;
mod solver;
mod terrain;

use followspec_engine::lanes::{Compare, LaneMask, Real, Vector};
use followspec_scenario::Character;

use crate::backend::{Backend, MaskOf};
use crate::scene::Scene;
pub use leader::{Leader, Pose};
pub use sensors::GroundProbe;
use sensors::{Detector, Supports};
use solver::Solver;
pub use terrain::Terrain;

/// The length of a physics step, in seconds.
const TIME_STEP: f32 = 0.02;
/// A follower whose `deltavelocity` is shorter than this may be at rest.
const REST_SPEED: f32 = 0.2;

/// The part of a character that physics knows: an upright capsule, with its position at its feet.
#[derive(Clone, Copy)]
pub struct Body<R: Real> {
    pub position: Vector<R>,
    pub velocity: Vector<R>,
    pub kinematic: R::Mask,
    pub gravity: R::Mask,
    pub collider: R::Mask,
    /// Whether it has a wall detector.
    pub detect: R::Mask,
    pub detect_forward: Vector<R>,
    pub onground: R::Mask,
    pub hitwall: R::Mask,
}

/// What physics keeps from one step to the next, besides the bodies and the terrain.
pub struct PhysicsState<R: Real> {
    leader: GroundState<R::Mask>,
    followers: Vec<GroundState<R::Mask>>,
    solver: Solver<R>,
}

/// How one body stands on the ground.
#[derive(Clone)]
struct GroundState<M> {
    supports: Supports<M>,
    /// A body has friction only while it is at rest.
    is_at_rest: M,
}

impl<R: Real> PhysicsState<R> {
    pub fn new(followers: usize) -> Self {
        let state = GroundState { supports: Supports::new(), is_at_rest: R::Mask::NONE };
        PhysicsState {
            followers: vec![state.clone(); followers],
            leader: state,
            solver: Solver::new(),
        }
    }
}

impl<B: Backend> Scene<'_, B> {
    /// Gives every sensor its first reading, before the first frame.
    pub fn init_sensors(&mut self) {
        let Scene { backend, leader, terrain, physics, links, .. } = self;
        let all = LaneMask::ALL;
        terrain.find_candidates(Character::Leader, &leader.body.position, all);
        sensors::sense(
            &mut leader.body,
            &Detector::LEADER,
            &mut physics.leader.supports,
            terrain,
            all,
        );
        for (who, (link, state)) in links.iter().zip(&mut physics.followers).enumerate() {
            let mut body = backend.body(who);
            terrain.find_candidates(Character::Follower(who), &body.position, link.present);
            sensors::sense(
                &mut body,
                &Detector::FOLLOWER,
                &mut state.supports,
                terrain,
                link.present,
            );
            backend.set_body(who, &body);
        }
    }

    /// Moves the boxes, the leader and the followers by one step, in the lanes that are not paused.
    ///
    /// A body is sensed before it moves, as PhysX does with triggers. Bodies never meet each other,
    /// so each takes its whole step in turn.
    #[cfg_attr(optimised, inline(always))]
    pub fn step_physics(&mut self) {
        let lanes = !self.backend.paused();
        self.terrain.move_boxes(lanes);
        self.step_leader(lanes);
        self.sync_leader();
        for who in 0..self.links.len() {
            self.step_follower(who, lanes);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn step_follower(&mut self, who: usize, unpaused: MaskOf<B>) {
        let Scene { backend, terrain, physics, links, .. } = self;
        let GroundState { supports, is_at_rest } = &mut physics.followers[who];
        let present = links[who].present;
        let lanes = unpaused & present;
        if present != LaneMask::ALL {
            supports.clear(!present); // A guest who returns does so somewhere else.
        }
        let mut body = backend.body(who);
        supports.carry(&mut body.position, terrain, lanes);
        terrain.find_candidates(Character::Follower(who), &body.position, lanes);
        sensors::sense(&mut body, &Detector::FOLLOWER, supports, terrain, lanes);
        physics.solver.step(&mut body, *is_at_rest, terrain, lanes);
        backend.set_body(who, &body);
    }

    /// Chooses who has friction in the next frame's steps. This ends a frame.
    #[cfg_attr(optimised, inline(always))]
    pub fn choose_friction(&mut self) {
        let Scene { backend, leader, physics, .. } = self;
        physics.leader.is_at_rest = leader.body.onground & !leader.is_walking();
        for (who, state) in physics.followers.iter_mut().enumerate() {
            let [x, z] = backend.deltavelocity(who);
            state.is_at_rest = backend.body(who).onground
                & (x * x + z * z).below(REST_SPEED * REST_SPEED)
                & backend.jumpcooldown(who).at_most(0.0);
        }
    }
}
