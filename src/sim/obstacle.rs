//! A box in every lane.
//!
//! Each box is grown by a body's size, so that a body is a point at its feet. A blocked body is put
//! exactly on the grown box's face, which needs no margin against rounding.

use super::body::{Body, HALF_WIDTH, HEIGHT, STEP};
use followspec_engine::lanes::{Axis, Blend, LaneAccess, LaneMask, Real, Vector};
use followspec_scenario::Solid;
use followspec_spec::Vec3;

/// Feet within this of a surface stand on it.
pub const GROUND_MARGIN: f32 = 0.05;
const GROWTH_BELOW: Vec3 = Vec3::new(HALF_WIDTH, HEIGHT, HALF_WIDTH);
const GROWTH_ABOVE: Vec3 = Vec3::new(HALF_WIDTH, 0.0, HALF_WIDTH);

#[derive(Clone, Copy)]
pub struct Obstacle<R: Real> {
    pub min: Vector<R>,
    pub max: Vector<R>,
    pub velocity: Vector<R>,
    pub moves: R::Mask,
    /// The corners of the grown box.
    pub low: Vector<R>,
    pub high: Vector<R>,
}

impl<R: Real> Obstacle<R> {
    pub fn new(zero: R) -> Self {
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

    /// Whether the position is strictly within the grown box, along both axes.
    #[cfg_attr(optimised, inline(always))]
    pub fn spans(&self, position: &Vector<R>, [one, other]: [Axis; 2]) -> R::Mask {
        R::all_below([
            (self.low[one], position[one]),
            (position[one], self.high[one]),
            (self.low[other], position[other]),
            (position[other], self.high[other]),
        ])
    }

    /// Whether the position is strictly within the grown box.
    #[cfg_attr(optimised, inline(always))]
    pub fn holds(&self, position: &Vector<R>) -> R::Mask {
        let is_level = R::all_below([(self.low.y, position.y), (position.y, self.high.y)]);
        is_level & self.spans(position, Axis::Y.others())
    }

    /// Whether feet at this position are on its top.
    #[cfg_attr(optimised, inline(always))]
    pub fn is_under(&self, feet: &Vector<R>) -> R::Mask {
        let is_level = (feet.y - self.max.y).abs().at_most(GROUND_MARGIN);
        self.spans(feet, Axis::Y.others()) & is_level
    }

    /// Where it moves, with the body standing on it.
    #[cfg_attr(optimised, inline(always))]
    pub fn carries(&self, body: &Body<R>) -> R::Mask {
        let can_stand = body.collider & !body.kinematic & body.velocity.y.at_most(0.0);
        self.moves & can_stand & self.is_under(&body.position)
    }

    /// Moves by one physics step.
    #[cfg_attr(optimised, inline(always))]
    pub fn step(&mut self, lanes: R::Mask) {
        self.min.set(lanes & self.moves, self.min + self.velocity * STEP);
        self.max.set(lanes & self.moves, self.max + self.velocity * STEP);
        for axis in Axis::ALL {
            self.low[axis] = self.min[axis] - Vector::from(GROWTH_BELOW)[axis];
            self.high[axis] = self.max[axis] + Vector::from(GROWTH_ABOVE)[axis];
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
        self.low.set_lane(lane, solid.min - GROWTH_BELOW);
        self.high.set_lane(lane, solid.max + GROWTH_ABOVE);
    }
}
