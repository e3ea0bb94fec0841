//! The floor and the axis-aligned boxes: the broad phase, moving platforms, and the three sensors
//! (ground, wall detector and downward raycast).

use followspec_engine::lanes::{Axis, Blend, LaneAccess, LaneMask, Real, Vector};
use followspec_scenario::Solid;
use followspec_spec::Vec3;

use super::{BODY_HALF_WIDTH, BODY_HEIGHT, Body, TIME_STEP};

/// Feet within this distance of a surface stand on it.
const GROUND_MARGIN: f32 = 0.05;
const RAY_LENGTH: f32 = 2.5;
/// The broad phase's margin around a body. It must cover the wall detector.
const SENSOR_REACH: f32 = 0.75;
/// How far a box's lower and upper corners move when it is expanded by a body's size.
const EXPAND_LOW: Vec3 = Vec3::new(BODY_HALF_WIDTH, BODY_HEIGHT, BODY_HALF_WIDTH);
const EXPAND_HIGH: Vec3 = Vec3::new(BODY_HALF_WIDTH, 0.0, BODY_HALF_WIDTH);

pub struct Terrain<R: Real> {
    /// Whether there is an infinite floor at y = 0.
    pub floor: R::Mask,
    obstacles: Vec<Obstacle<R>>,
    /// The indices of the obstacles that move in any lane, in ascending order.
    moving: Vec<usize>,
    /// The result of the last [`Terrain::broad_phase`].
    candidates: Vec<Candidate<R::Mask>>,
}

/// An obstacle that a body could touch in this step, and the lanes in which it could.
struct Candidate<M> {
    obstacle: usize,
    lanes: M,
}

/// The trigger volume in front of a follower that sets `hitwall`.
pub struct WallDetector<R: Real> {
    pub exists: R::Mask,
    pub forward: Vector<R>,
}

impl<R: Real> Terrain<R> {
    pub fn new(zero: R, floor: bool, boxes: usize) -> Self {
        Terrain {
            floor: R::Mask::splat(floor),
            obstacles: vec![Obstacle::new(zero); boxes],
            moving: Vec::new(),
            candidates: Vec::with_capacity(boxes),
        }
    }

    pub fn solid(&self, index: usize, lane: usize) -> Solid {
        self.obstacles[index].get_lane(lane)
    }

    pub fn set_solid(&mut self, index: usize, lane: usize, solid: Solid) {
        let obstacle = &mut self.obstacles[index];
        obstacle.set_lane(lane, solid);
        match self.moving.binary_search(&index) {
            Err(at) if obstacle.moves.any() => self.moving.insert(at, index),
            Ok(at) if !obstacle.moves.any() => _ = self.moving.remove(at),
            _ => {}
        }
    }

    pub fn has_moving_boxes(&self) -> bool {
        !self.moving.is_empty()
    }

    /// The lanes in which the body stands on a moving box.
    #[cfg_attr(optimised, inline(always))]
    pub fn carries(&self, body: &Body<R>) -> R::Mask {
        let mut carried = R::Mask::NONE;
        for &index in &self.moving {
            carried.raise(self.obstacles[index].carries(body));
        }
        carried
    }

    /// Moves the body as far as the box under it is about to move. If it stands on two, the
    /// first one carries it.
    #[cfg_attr(optimised, inline(always))]
    pub fn carry(&self, body: &mut Body<R>, mut lanes: R::Mask) {
        for &index in &self.moving {
            let obstacle = &self.obstacles[index];
            let carried = lanes & obstacle.carries(body);
            body.position.set(carried, body.position + obstacle.velocity * TIME_STEP);
            lanes.clear(carried);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn move_boxes(&mut self, lanes: R::Mask) {
        for &index in &self.moving {
            self.obstacles[index].step(lanes);
        }
    }

    /// Finds the obstacles that the body could touch in this step. `candidates`, `sense_ground` and
    /// `detects_wall` look only at those, so they apply to the body that was last passed here.
    #[cfg_attr(optimised, inline(always))]
    pub fn broad_phase(&mut self, body: &Body<R>) {
        let mut reach = body.velocity;
        for axis in Axis::ALL {
            reach[axis] = reach[axis].abs() * TIME_STEP + SENSOR_REACH;
        }
        let from = body.position - reach;
        let to = body.position + reach;

        self.candidates.clear();
        for (index, obstacle) in self.obstacles.iter().enumerate() {
            let Obstacle { low, high, .. } = obstacle;
            let mut lanes = body.collider & R::all_below([(low.x, to.x), (from.x, high.x)]);
            if lanes.any() {
                let others = [(low.z, to.z), (from.z, high.z), (low.y, to.y), (from.y, high.y)];
                lanes = lanes & R::all_below(others);
                if lanes.any() {
                    self.candidates.push(Candidate { obstacle: index, lanes });
                }
            }
        }
    }

    /// The obstacles that passed the broad phase, each with the lanes in which it did.
    #[cfg_attr(optimised, inline(always))]
    pub fn candidates(&self) -> impl Iterator<Item = (&Obstacle<R>, R::Mask)> {
        self.candidates.iter().map(|near| (&self.obstacles[near.obstacle], near.lanes))
    }

    /// Updates the body's `onground`.
    #[cfg_attr(optimised, inline(always))]
    pub fn sense_ground(&self, body: &mut Body<R>, lanes: R::Mask) {
        let mut supported = self.floor & body.position.y.abs().at_most(GROUND_MARGIN);
        for (obstacle, near) in self.candidates() {
            supported.raise(near & obstacle.is_under(&body.position));
        }
        body.onground.set(lanes, supported & body.collider & body.velocity.y.at_most(0.0));
    }

    /// The lanes in which a box overlaps the body's wall detector.
    #[cfg_attr(optimised, inline(always))]
    pub fn detects_wall(&self, body: &Body<R>, detector: &WallDetector<R>) -> R::Mask {
        let mut touches = R::Mask::NONE;
        for (Obstacle { min, max, .. }, near) in self.candidates() {
            // The detector is 0.8 wide, 0.7 high and 0.3 deep. We test its bounding box.
            let along_x = detector.forward.x.abs();
            let along_z = detector.forward.z.abs();
            let half_size = Vector {
                x: along_x * 0.15 + along_z * 0.4,
                y: along_x.splat_like(0.35),
                z: along_z * 0.15 + along_x * 0.4,
            };
            let mut centre = body.position + detector.forward * 0.65;
            centre.y = body.position.y + 0.5;
            let from = centre - half_size;
            let to = centre + half_size;
            let overlaps = R::all_at_most([
                (min.x, to.x),
                (from.x, max.x),
                (min.y, to.y),
                (from.y, max.y),
                (min.z, to.z),
                (from.z, max.z),
            ]);
            touches.raise(near & overlaps);
        }
        touches & detector.exists
    }

    /// Casts a ray straight down at the floor and the boxes' tops. It ignores the box it is in.
    #[cfg_attr(optimised, inline(always))]
    pub fn ray_hits(&self, origin: &Vector<R>) -> R::Mask {
        let top = origin.y;
        let bottom = top - RAY_LENGTH;
        let mut hits = self.floor & top.splat_like(0.0).at_most(top) & bottom.at_most(0.0);
        for Obstacle { min, max, .. } in &self.obstacles {
            if hits == R::Mask::ALL {
                break;
            }
            hits.raise(R::all_at_most([
                (min.x, origin.x),
                (origin.x, max.x),
                (min.z, origin.z),
                (origin.z, max.z),
                (bottom, max.y),
                (max.y, top),
            ]));
        }
        hits
    }
}

/// One of the scenario's boxes, in every lane.
///
/// Collisions use the box expanded by a body's size (their Minkowski sum), so that a body is a
/// point at its feet. A blocked body is put exactly on a face, so rounding needs no margin.
#[derive(Clone, Copy)]
pub struct Obstacle<R: Real> {
    min: Vector<R>,
    max: Vector<R>,
    velocity: Vector<R>,
    moves: R::Mask,
    /// The corners of the expanded box.
    pub low: Vector<R>,
    pub high: Vector<R>,
}

impl<R: Real> Obstacle<R> {
    fn new(zero: R) -> Self {
        let origin = Vector::splat(zero);
        Obstacle {
            min: origin,
            max: origin,
            velocity: origin,
            moves: R::Mask::NONE,
            low: origin,
            high: origin,
        }
    }

    /// Whether the position is strictly within the expanded box, along both of the given axes.
    #[cfg_attr(optimised, inline(always))]
    pub fn spans(&self, position: &Vector<R>, [one, other]: [Axis; 2]) -> R::Mask {
        R::all_below([
            (self.low[one], position[one]),
            (position[one], self.high[one]),
            (self.low[other], position[other]),
            (position[other], self.high[other]),
        ])
    }

    /// Whether the position is strictly within the expanded box.
    #[cfg_attr(optimised, inline(always))]
    pub fn contains(&self, position: &Vector<R>) -> R::Mask {
        let is_level = R::all_below([(self.low.y, position.y), (position.y, self.high.y)]);
        is_level & self.spans(position, Axis::Y.others())
    }

    /// Whether feet at this position are on its top.
    #[cfg_attr(optimised, inline(always))]
    fn is_under(&self, feet: &Vector<R>) -> R::Mask {
        let is_level = (feet.y - self.max.y).abs().at_most(GROUND_MARGIN);
        self.spans(feet, Axis::Y.others()) & is_level
    }

    /// The lanes in which it moves and the body stands on it.
    #[cfg_attr(optimised, inline(always))]
    fn carries(&self, body: &Body<R>) -> R::Mask {
        let can_stand = body.collider & !body.kinematic & body.velocity.y.at_most(0.0);
        self.moves & can_stand & self.is_under(&body.position)
    }

    /// Moves by one physics step.
    #[cfg_attr(optimised, inline(always))]
    fn step(&mut self, lanes: R::Mask) {
        self.min.set(lanes & self.moves, self.min + self.velocity * TIME_STEP);
        self.max.set(lanes & self.moves, self.max + self.velocity * TIME_STEP);
        for axis in Axis::ALL {
            self.low[axis] = self.min[axis] - Vector::from(EXPAND_LOW)[axis];
            self.high[axis] = self.max[axis] + Vector::from(EXPAND_HIGH)[axis];
        }
    }
}

impl<R: Real> LaneAccess for Obstacle<R> {
    type Scalar = Solid;

    fn get_lane(&self, lane: usize) -> Solid {
        Solid {
            min: self.min.get_lane(lane),
            max: self.max.get_lane(lane),
            velocity: self.velocity.get_lane(lane),
        }
    }

    fn set_lane(&mut self, lane: usize, solid: Solid) {
        self.min.set_lane(lane, solid.min);
        self.max.set_lane(lane, solid.max);
        self.velocity.set_lane(lane, solid.velocity);
        self.moves.set_lane(lane, solid.velocity != Vec3::ZERO);
        self.low.set_lane(lane, solid.min - EXPAND_LOW);
        self.high.set_lane(lane, solid.max + EXPAND_HIGH);
    }
}
