//! The leader's character controller: walking, stopping at a wall, flight, facing, and the camera
//! that trails it.
//!
//! Its inputs (`heading`, `speed`, `push`, `flight_height`) are set by `script::controls`.

use followspec_engine::lanes::{Blend, Compare, LaneMask, Numeric, Real, Vector};
use followspec_scenario::Character;
use followspec_spec::Vec3;

use super::sensors::{self, Detector};
use super::{Body, GroundState, TIME_STEP};
use crate::backend::{Backend, MaskOf};
use crate::scene::Scene;

/// The fraction of the remaining height that a flying leader climbs in each step.
const FLIGHT_EASING: f32 = 0.05;
/// A rightward speed below this is rounding error, and does not turn the sprite.
const FLIP_EPSILON: f32 = 1e-4;

pub struct Leader<R: Real> {
    pub body: Body<R>,
    pub flip: R::Mask,
    /// The leader is `parented` if the scenario says so, or if it stands on a moving box.
    pub parented_by_scenario: R::Mask,
    on_moving_box: R::Mask,
    /// The direction of the walk: horizontal, and of length 1 or 0.
    pub heading: Vector<R>,
    pub speed: R,
    /// A velocity at which a belt or the wind shifts it, besides its own.
    pub push: Vector<R>,
    /// The last frame at whose end it was `onground`.
    pub grounded_at: R,
    /// The height that it eases toward in flight, which is wherever its body has no gravity.
    pub flight_height: R,
    pub camera_offset: Vector<R>,
    pub camera_right: Vector<R>,
}

/// The parts of the followers' `World` that depend on the leader's body.
pub struct Pose<R: Real> {
    pub position: Vector<R>,
    pub flip: R::Mask,
    pub parented: R::Mask,
    pub sprite_right: Vector<R>,
    pub camera_position: Vector<R>,
}

impl<R: Real> Leader<R> {
    pub fn new(zero: R) -> Self {
        let origin = Vector::splat(zero);
        Leader {
            body: Body {
                position: origin,
                velocity: origin,
                kinematic: R::Mask::NONE,
                gravity: R::Mask::ALL,
                collider: R::Mask::ALL,
                detect: R::Mask::ALL,
                detect_forward: Vector::splat_like(zero, Vec3::Z),
                onground: R::Mask::NONE,
                hitwall: R::Mask::NONE,
            },
            flip: R::Mask::NONE,
            parented_by_scenario: R::Mask::NONE,
            on_moving_box: R::Mask::NONE,
            heading: origin,
            speed: zero,
            push: origin,
            grounded_at: zero.splat_like(f32::NEG_INFINITY),
            flight_height: zero,
            camera_offset: origin,
            camera_right: origin,
        }
    }

    /// Whether the controls ask it to walk. A wall may still stop it.
    #[cfg_attr(optimised, inline(always))]
    pub fn is_walking(&self) -> R::Mask {
        (self.heading.flat_squared() * self.speed).above(0.0)
    }

    /// Notes whether it ends this frame on the ground, for a jump just after an edge.
    #[cfg_attr(optimised, inline(always))]
    pub fn end_frame(&mut self, frame: u32) {
        self.grounded_at.fill(self.body.onground, frame as f32);
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn pose(&self) -> Pose<R> {
        let camera_left = Vector::splat(self.camera_right.x.splat_like(0.0)) - self.camera_right;
        Pose {
            position: self.body.position,
            flip: self.flip,
            parented: self.parented_by_scenario | self.on_moving_box,
            sprite_right: self.flip.select(camera_left, self.camera_right),
            camera_position: self.body.position + self.camera_offset,
        }
    }
}

impl<B: Backend> Scene<'_, B> {
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn step_leader(&mut self, lanes: MaskOf<B>) {
        let Scene { leader, terrain, physics, .. } = self;
        let GroundState { supports, is_at_rest } = &mut physics.leader;
        let body = &mut leader.body;

        let movable = lanes & !body.kinematic;
        supports.carry(&mut body.position, terrain, movable);
        body.position.set(movable, body.position + leader.push * TIME_STEP);
        terrain.find_candidates(Character::Leader, &body.position, lanes);

        let walk = leader.heading * leader.speed;
        body.velocity.x.set(lanes, walk.x);
        body.velocity.z.set(lanes, walk.z);
        // The game stops the leader at a wall, but lets it slide along one that faces +x or +z.
        if (lanes & body.hitwall).any() {
            let slides = sensors::wall_faces_positive(&body.position, &leader.heading, terrain);
            body.velocity.x.fill(lanes & body.hitwall & !slides, 0.0);
            body.velocity.z.fill(lanes & body.hitwall & !slides, 0.0);
        }
        body.detect_forward.set(lanes & leader.heading.flat_squared().above(0.0), leader.heading);
        let rightward = walk.x * leader.camera_right.x + walk.z * leader.camera_right.z;
        leader.flip.set(lanes & rightward.abs().above(FLIP_EPSILON), rightward.above(0.0));

        // The climb is a velocity for this step alone, so that a ceiling stops it.
        let flying = lanes & !body.gravity;
        let climb = (leader.flight_height - body.position.y) * (FLIGHT_EASING / TIME_STEP);
        body.velocity.y.set(flying, climb);
        sensors::sense(body, &Detector::LEADER, supports, terrain, lanes);
        physics.solver.step(body, *is_at_rest, terrain, lanes);
        body.velocity.y.fill(flying, 0.0);
        leader.on_moving_box.set(lanes, supports.moving(terrain));
    }
}
