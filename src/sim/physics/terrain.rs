//! The floor and the axis-aligned boxes, some of which move.
//!
//! A moving box's position is a closed form of the time, so a box that is near nobody costs nothing
//! in a step.

use followspec_engine::lanes::{Blend, LaneAccess, LaneMask, Real, Vector};
use followspec_scenario::{Character, Scenario, Solid};
use followspec_spec::Vec3;

use super::TIME_STEP;
use super::broad_phase::{Aabb, BroadPhase};

/// The space around a body's feet that its capsule, its sensors and the leader's ray can touch.
const REACH: Aabb = Aabb { min: Vec3::new(-1.1, -0.1, -1.1), max: Vec3::new(1.1, 2.1, 1.1) };

pub struct Terrain<R: Real> {
    /// Whether everything below y = 0 is solid.
    pub floor: R::Mask,
    obstacles: Vec<Obstacle<R>>,
    /// False if no box has ever had a velocity, so that nobody needs carrying.
    pub has_moving_boxes: bool,
    /// How many steps have moved the boxes. A pause holds a lane back.
    steps: R,
    /// The most steps that a run can take.
    max_steps: f32,
    pub broad_phase: BroadPhase,
    /// The result of the last [`Terrain::find_candidates`].
    pub candidates: Vec<Candidate<R>>,
}

/// One of the scenario's boxes. Most are the same in every lane, and are stored only once.
enum Obstacle<R: Real> {
    Shared(Solid),
    PerLane(Box<Motion<R>>),
}

/// A box at a constant velocity, which was at `min` and `max` after `since` steps.
#[derive(Clone, Copy)]
pub struct Motion<R: Real> {
    min: Vector<R>,
    max: Vector<R>,
    since: R,
    pub velocity: Vector<R>,
    pub moves: R::Mask,
}

/// A box that is within a body's reach in some lanes.
pub struct Candidate<R: Real> {
    pub index: usize,
    pub lanes: R::Mask,
    pub min: Vector<R>,
    pub max: Vector<R>,
}

impl<R: Real> Terrain<R> {
    pub fn new(zero: R, scenario: &Scenario) -> Self {
        let boxes = &scenario.setup.boxes;
        let max_steps = scenario.fps.steps_by(scenario.frame_count()) as f32;
        let bounds = boxes.iter().map(|&solid| swept_bounds(solid, max_steps)).collect();
        Terrain {
            floor: R::Mask::splat(scenario.floor),
            obstacles: boxes.iter().copied().map(Obstacle::Shared).collect(),
            has_moving_boxes: boxes.iter().any(Solid::is_moving),
            steps: zero,
            max_steps,
            broad_phase: BroadPhase::new(bounds, scenario.setup.followers.len()),
            candidates: Vec::new(),
        }
    }

    /// The box as it is now.
    pub fn solid(&self, index: usize, lane: usize) -> Solid {
        let [min, max] = self.corners(index).map(|corner| corner.get_lane(lane));
        Solid { min, max, velocity: self.motion(index).velocity.get_lane(lane) }
    }

    pub fn set_solid(&mut self, index: usize, lane: usize, solid: Solid) {
        let mut motion = self.motion(index);
        motion.min.set_lane(lane, solid.min);
        motion.max.set_lane(lane, solid.max);
        motion.since.set_lane(lane, self.steps.get_lane(lane));
        motion.velocity.set_lane(lane, solid.velocity);
        motion.moves.set_lane(lane, solid.is_moving());
        self.has_moving_boxes |= motion.moves.any();
        self.obstacles[index] = Obstacle::PerLane(Box::new(motion));
        self.broad_phase.grow(index, swept_bounds(solid, self.max_steps));
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn move_boxes(&mut self, lanes: R::Mask) {
        self.steps.set(lanes, self.steps + 1.0);
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn motion(&self, index: usize) -> Motion<R> {
        match &self.obstacles[index] {
            Obstacle::PerLane(motion) => **motion,
            Obstacle::Shared(solid) => Motion {
                min: Vector::splat_like(self.steps, solid.min),
                max: Vector::splat_like(self.steps, solid.max),
                since: self.steps.splat_like(0.0),
                velocity: Vector::splat_like(self.steps, solid.velocity),
                moves: R::Mask::splat(solid.is_moving()),
            },
        }
    }

    /// The box's `min` and `max`, as they are now.
    #[cfg_attr(optimised, inline(always))]
    pub fn corners(&self, index: usize) -> [Vector<R>; 2] {
        let Motion { mut min, mut max, since, velocity, moves } = self.motion(index);
        if self.has_moving_boxes && moves.any() {
            let offset = velocity * ((self.steps - since) * TIME_STEP);
            min.set(moves, min + offset);
            max.set(moves, max + offset);
        }
        [min, max]
    }

    /// Finds the boxes within the reach of a body, for the sensors and the solver.
    #[cfg_attr(optimised, inline(always))]
    pub fn find_candidates(&mut self, body: Character, feet: &Vector<R>, lanes: R::Mask) {
        let from = *feet + Vector::splat_like(feet.x, REACH.min);
        let to = *feet + Vector::splat_like(feet.x, REACH.max);
        self.broad_phase.update(body, &from, &to, lanes);
        self.candidates.clear();
        for &index in self.broad_phase.neighbours(body) {
            let [min, max] = self.corners(index);
            let overlaps = R::all_below([
                (min.x, to.x),
                (from.x, max.x),
                (min.y, to.y),
                (from.y, max.y),
                (min.z, to.z),
                (from.z, max.z),
            ]);
            if (lanes & overlaps).any() {
                self.candidates.push(Candidate { index, lanes: lanes & overlaps, min, max });
            }
        }
    }
}

/// All the space that the box passes through in that many steps.
fn swept_bounds(solid: Solid, steps: f32) -> Aabb {
    let offset = solid.velocity * (steps * TIME_STEP);
    Aabb { min: solid.min.min(solid.min + offset), max: solid.max.max(solid.max + offset) }
}
