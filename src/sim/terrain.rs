//! The floor and the boxes, and what a body senses of them.

use super::body::{Body, Detector, STEP};
use super::obstacle::{GROUND_MARGIN, Obstacle};
use followspec_engine::lanes::{Axis, Blend, LaneAccess, LaneMask, Real, Vector};
use followspec_scenario::Solid;

const RAY_LENGTH: f32 = 2.5;
/// The wall detector reaches less than this beyond a body.
const SENSOR_REACH: f32 = 0.75;

pub struct Terrain<R: Real> {
    pub floor: R::Mask,
    obstacles: Vec<Obstacle<R>>,
    /// Which of them move in any lane, in the file's order.
    moving: Vec<usize>,
    /// What the body in hand could touch in this step.
    near: Vec<Near<R::Mask>>,
}

struct Near<F> {
    obstacle: usize,
    lanes: F,
}

impl<R: Real> Terrain<R> {
    pub fn new(zero: R, floor: bool, boxes: usize) -> Self {
        Terrain {
            floor: R::Mask::splat(floor),
            obstacles: vec![Obstacle::new(zero); boxes],
            moving: Vec::new(),
            near: Vec::with_capacity(boxes),
        }
    }

    pub fn solid(&self, index: usize, lane: usize) -> Solid {
        self.obstacles[index].get_lane(lane)
    }

    pub fn put_solid(&mut self, index: usize, lane: usize, solid: Solid) {
        let obstacle = &mut self.obstacles[index];
        obstacle.set_lane(lane, solid);
        match self.moving.binary_search(&index) {
            Err(place) if obstacle.moves.any() => self.moving.insert(place, index),
            Ok(place) if !obstacle.moves.any() => _ = self.moving.remove(place),
            _ => {}
        }
    }

    pub fn has_moving_boxes(&self) -> bool {
        !self.moving.is_empty()
    }

    /// Where the body stands on a box that moves.
    #[cfg_attr(optimised, inline(always))]
    pub fn carries(&self, body: &Body<R>) -> R::Mask {
        let mut carried = R::Mask::NONE;
        for &index in &self.moving {
            carried.raise(self.obstacles[index].carries(body));
        }
        carried
    }

    /// Moves the body as far as the box under it is about to move. Of two, the first counts.
    #[cfg_attr(optimised, inline(always))]
    pub fn carry(&self, body: &mut Body<R>, mut lanes: R::Mask) {
        for &index in &self.moving {
            let obstacle = &self.obstacles[index];
            let carried = lanes & obstacle.carries(body);
            body.position.set(carried, body.position + obstacle.velocity * STEP);
            lanes.clear(carried);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn move_boxes(&mut self, lanes: R::Mask) {
        for &index in &self.moving {
            self.obstacles[index].step(lanes);
        }
    }

    /// Takes the body in hand: finds what it could touch in this step.
    #[cfg_attr(optimised, inline(always))]
    pub fn find_near(&mut self, body: &Body<R>) {
        let mut reach = body.velocity;
        for axis in Axis::ALL {
            reach[axis] = reach[axis].abs() * STEP + SENSOR_REACH;
        }
        let from = body.position - reach;
        let to = body.position + reach;

        self.near.clear();
        for (index, obstacle) in self.obstacles.iter().enumerate() {
            let Obstacle { low, high, .. } = obstacle;
            let mut lanes = body.collider & R::all_below([(low.x, to.x), (from.x, high.x)]);
            if lanes.any() {
                let others = [(low.z, to.z), (from.z, high.z), (low.y, to.y), (from.y, high.y)];
                lanes = lanes & R::all_below(others);
                if lanes.any() {
                    self.near.push(Near { obstacle: index, lanes });
                }
            }
        }
    }

    /// Each obstacle that the body in hand could touch, with the lanes in which it could.
    #[cfg_attr(optimised, inline(always))]
    pub fn near(&self) -> impl Iterator<Item = (&Obstacle<R>, R::Mask)> {
        self.near.iter().map(|near| (&self.obstacles[near.obstacle], near.lanes))
    }

    /// Sets `onground` of the body in hand.
    #[cfg_attr(optimised, inline(always))]
    pub fn sense_ground(&self, body: &mut Body<R>, lanes: R::Mask) {
        let mut supported = self.floor & body.position.y.abs().at_most(GROUND_MARGIN);
        for (obstacle, near) in self.near() {
            supported.raise(near & obstacle.is_under(&body.position));
        }
        body.onground.set(lanes, supported & body.collider & body.velocity.y.at_most(0.0));
    }

    /// Whether a box touches the wall detector of the body in hand.
    #[cfg_attr(optimised, inline(always))]
    pub fn touches(&self, body: &Body<R>, detector: &Detector<R>) -> R::Mask {
        let mut touches = R::Mask::NONE;
        for (Obstacle { min, max, .. }, near) in self.near() {
            // 0.8 wide, 0.7 high and 0.3 deep, in the upright box that holds it however it is turned.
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

    /// Whether a ray straight down finds the floor or a box's top. It misses a box that it starts in.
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
