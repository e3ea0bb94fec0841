//! The leader's character controller: walking, flight, facing, and the camera that trails it.
//!
//! Its inputs (`heading`, `speed`, `flight_height`) are set by `script::controls`.

use followspec_engine::lanes::{Blend, LaneMask, Real, Vector};

use super::{Body, TIME_STEP, Terrain, body};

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
                onground: R::Mask::NONE,
            },
            flip: R::Mask::NONE,
            parented_by_scenario: R::Mask::NONE,
            on_moving_box: R::Mask::NONE,
            heading: origin,
            speed: zero,
            flight_height: zero,
            camera_offset: origin,
            camera_right: origin,
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn step(&mut self, terrain: &mut Terrain<R>, lanes: R::Mask) {
        let body = &mut self.body;
        let walk = self.heading * self.speed;
        body.velocity.x.set(lanes, walk.x);
        body.velocity.z.set(lanes, walk.z);

        let rightward = walk.x * self.camera_right.x + walk.z * self.camera_right.z;
        self.flip.set(lanes & rightward.abs().above(FLIP_EPSILON), rightward.above(0.0));

        // The climb is a velocity for this step alone, so that a ceiling stops it.
        let flying = lanes & !body.gravity;
        body.velocity
            .y
            .set(flying, (self.flight_height - body.position.y) * (FLIGHT_EASING / TIME_STEP));
        body::step(body, terrain, lanes);
        body.velocity.y.fill(flying, 0.0);
        self.on_moving_box.set(lanes, terrain.carries(body));
    }

    /// Updates `onground` outside a step, after the leader or a box has been placed.
    #[cfg_attr(optimised, inline(always))]
    pub fn sense_ground(&mut self, terrain: &mut Terrain<R>, lanes: R::Mask) {
        terrain.broad_phase(&self.body);
        terrain.sense_ground(&mut self.body, lanes);
        self.on_moving_box.set(lanes, terrain.carries(&self.body));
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
