//! How the leader moves in each physics step, and where that puts the camera.

use super::body::{Body, STEP};
use super::physics;
use super::terrain::Terrain;
use followspec_engine::lanes::{Blend, LaneMask, Real, Vector};

const FLIGHT_SHARE: f32 = 0.05;
/// A walk straight across the camera's right is not toward it, whatever the cosine rounds to.
const SIDEWAYS: f32 = 1e-4;

pub struct LeaderBody<R: Real> {
    pub body: Body<R>,
    pub flip: R::Mask,
    /// The scenario has made it `parented`; or a moving box has.
    pub is_attached: R::Mask,
    rides: R::Mask,
    /// The direction of the walk: flat, and of length 1 or 0.
    pub heading: Vector<R>,
    pub speed: R,
    /// It flies where it has no gravity, and then makes for this height.
    pub flight_height: R,
    pub camera_offset: Vector<R>,
    pub camera_right: Vector<R>,
}

/// What the followers' world says of the leader's body.
pub struct Pose<R: Real> {
    pub position: Vector<R>,
    pub flip: R::Mask,
    pub parented: R::Mask,
    pub sprite_right: Vector<R>,
    pub camera_position: Vector<R>,
}

impl<R: Real> LeaderBody<R> {
    pub fn new(zero: R) -> Self {
        let origin = Vector::splat(zero);
        LeaderBody {
            body: Body {
                position: origin,
                velocity: origin,
                kinematic: R::Mask::NONE,
                gravity: R::Mask::ALL,
                collider: R::Mask::ALL,
                onground: R::Mask::NONE,
            },
            flip: R::Mask::NONE,
            is_attached: R::Mask::NONE,
            rides: R::Mask::NONE,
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
        self.flip.set(lanes & rightward.abs().above(SIDEWAYS), rightward.above(0.0));

        // The climb is a velocity for this step alone, so that a ceiling stops it.
        let flying = lanes & !body.gravity;
        body.velocity.y.set(flying, (self.flight_height - body.position.y) * (FLIGHT_SHARE / STEP));
        physics::advance(body, terrain, lanes);
        body.velocity.y.fill(flying, 0.0);
        self.rides.set(lanes, terrain.carries(body));
    }

    /// Senses the ground, where the leader was put somewhere or the ground has changed.
    #[cfg_attr(optimised, inline(always))]
    pub fn sense_ground(&mut self, terrain: &mut Terrain<R>, lanes: R::Mask) {
        terrain.find_near(&self.body);
        terrain.sense_ground(&mut self.body, lanes);
        self.rides.set(lanes, terrain.carries(&self.body));
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn pose(&self) -> Pose<R> {
        let camera_left = Vector::splat(self.camera_right.x.splat_like(0.0)) - self.camera_right;
        Pose {
            position: self.body.position,
            flip: self.flip,
            parented: self.is_attached | self.rides,
            sprite_right: self.flip.select(camera_left, self.camera_right),
            camera_position: self.body.position + self.camera_offset,
        }
    }
}
