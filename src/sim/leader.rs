//! How the leader moves in each physics step, and where that puts the camera.

use super::physics::{Body, STEP, Terrain};
use super::real::{Flag, Point, Real};

const FLIGHT_SHARE: f32 = 0.05;
/// A walk straight across the camera's right is not toward it, whatever the cosine rounds to.
const SIDEWAYS: f32 = 1e-4;

pub struct Leader<R: Real> {
    pub body: Body<R>,
    pub flip: R::Flag,
    /// The x and z of the walk, of length 1 or 0.
    pub heading: [R; 2],
    pub ground_speed: R,
    pub air_speed: R,
    /// It flies where it has no gravity, and then makes for this height.
    pub flight_height: R,
    pub camera_offset: Point<R>,
    pub camera_right: Point<R>,
}

/// What the followers' world says of the leader.
pub struct View<R: Real> {
    pub position: Point<R>,
    pub flip: R::Flag,
    pub sprite_right: Point<R>,
    pub camera_position: Point<R>,
}

impl<R: Real> Leader<R> {
    pub fn new(zero: R) -> Self {
        let (no, yes, point) = (R::Flag::NONE, !R::Flag::NONE, [zero; 3]);
        Leader {
            body: Body {
                position: point,
                velocity: point,
                kinematic: no,
                gravity: yes,
                collider: yes,
                onground: no,
            },
            flip: no,
            heading: [zero; 2],
            ground_speed: zero,
            air_speed: zero,
            flight_height: zero,
            camera_offset: point,
            camera_right: point,
        }
    }

    #[inline(always)]
    pub fn step(&mut self, terrain: &mut Terrain<R>, lanes: R::Flag) {
        let (body, mut speed) = (&mut self.body, self.air_speed);
        speed.take(body.onground, self.ground_speed);
        let [x, z] = [self.heading[0] * speed, self.heading[1] * speed];
        body.velocity[0].take(lanes, x);
        body.velocity[2].take(lanes, z);

        let rightward = x * self.camera_right[0] + z * self.camera_right[2];
        let turns = lanes & speed.like(SIDEWAYS).less(rightward.size());
        self.flip = turns.pick(speed.like(0.0).less(rightward), self.flip);

        // The climb is a velocity for this step alone, so that a ceiling stops it.
        let flying = lanes & !body.gravity;
        body.velocity[1]
            .take(flying, (self.flight_height - body.position[1]) * (FLIGHT_SHARE / STEP));
        terrain.advance(body, lanes);
        body.velocity[1].take(flying, speed.like(0.0));
    }

    #[inline(always)]
    pub fn view(&self) -> View<R> {
        let (mut sprite_right, mut camera_position) = (self.camera_right, self.body.position);
        for axis in 0..3 {
            let right = self.camera_right[axis];
            sprite_right[axis].take(self.flip, right.like(0.0) - right);
            camera_position[axis] = camera_position[axis] + self.camera_offset[axis];
        }
        View { position: self.body.position, flip: self.flip, sprite_right, camera_position }
    }
}
