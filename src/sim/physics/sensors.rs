//! What a body senses: the triggers that set `onground` and `hitwall`, and the two raycasts.

use followspec_engine::lanes::{Axis, Blend, LaneMask, Real, Vector};
use followspec_scenario::Character;
use itertools::Either;

use super::terrain::{Candidate, Terrain};
use super::{Body, TIME_STEP};

/// The ground sensor is a disc around the feet.
const FEET_RADIUS: f32 = 0.375;
const FEET_HALF_HEIGHT: f32 = 0.05;
const PROBE_LENGTH: f32 = 2.5;
const WALL_RAY_LENGTH: f32 = 1.0;
/// The wall ray starts this far above the feet, so that it misses the box under them.
const WALL_RAY_HEIGHT: f32 = 0.001;

/// A wall detector: a box in front of a body, turned to its `detect_forward`.
pub struct Detector {
    half_width: f32,
    half_height: f32,
    half_depth: f32,
    /// Its centre, from the feet.
    up: f32,
    ahead: f32,
}

impl Detector {
    pub const FOLLOWER: Detector =
        Detector { half_width: 0.4, half_height: 0.35, half_depth: 0.15, up: 0.5, ahead: 0.65 };
    pub const LEADER: Detector =
        Detector { half_width: 0.175, half_height: 0.3, half_depth: 0.05, up: 0.75, ahead: 0.6 };

    /// The separating axis test, on the world's three axes and the detector's two.
    #[cfg_attr(optimised, inline(always))]
    fn overlaps<R: Real>(&self, body: &Body<R>, candidate: &Candidate<R>) -> R::Mask {
        let forward = flat_direction(body.detect_forward);
        let (along_x, along_z) = (forward.x.abs(), forward.z.abs());
        let half = (candidate.max - candidate.min) * 0.5;
        let mut offset = candidate.min + half - body.position - forward * self.ahead;
        offset.y = offset.y - self.up;
        let depth = offset.x * forward.x + offset.z * forward.z;
        let side = offset.x * forward.z - offset.z * forward.x;
        R::all_at_most([
            (offset.y.abs(), half.y + self.half_height),
            (offset.x.abs(), half.x + along_x * self.half_depth + along_z * self.half_width),
            (offset.z.abs(), half.z + along_z * self.half_depth + along_x * self.half_width),
            (depth.abs(), half.x * along_x + half.z * along_z + self.half_depth),
            (side.abs(), half.x * along_z + half.z * along_x + self.half_width),
        ])
    }
}

/// The horizontal unit vector of a direction, or +z if it has none.
#[cfg_attr(optimised, inline(always))]
fn flat_direction<R: Real>(mut direction: Vector<R>) -> Vector<R> {
    // The model writes only unit vectors, but a scenario or a port may give any.
    let squared = direction.flat_squared();
    let is_unnormalised = (squared - 1.0).abs().above(1e-4);
    if is_unnormalised.any() {
        direction
            .set(is_unnormalised, direction * (squared.splat_like(1.0) / squared.square_root()));
        direction.x.fill(squared.equals(0.0), 0.0);
        direction.z.fill(squared.equals(0.0), 1.0);
    }
    Vector { y: squared.splat_like(0.0), ..direction }
}

/// The boxes that a body's ground sensor touched when it was last sensed, each with its lanes.
#[derive(Clone)]
pub struct Supports<M>(Vec<(usize, M)>);

impl<M: LaneMask> Supports<M> {
    pub fn new() -> Self {
        Supports(Vec::new())
    }

    /// Moves a body as far as each of these boxes moves in a step.
    #[cfg_attr(optimised, inline(always))]
    pub fn carry<R: Real<Mask = M>>(
        &self,
        position: &mut Vector<R>,
        terrain: &Terrain<R>,
        lanes: M,
    ) {
        if !terrain.has_moving_boxes {
            return;
        }
        for &(index, touching) in &self.0 {
            let motion = terrain.motion(index);
            let carried = lanes & touching & motion.moves;
            if carried.any() {
                position.set(carried, *position + motion.velocity * TIME_STEP);
            }
        }
    }

    /// The lanes in which one of these boxes moves.
    #[cfg_attr(optimised, inline(always))]
    pub fn moving<R: Real<Mask = M>>(&self, terrain: &Terrain<R>) -> M {
        let mut moving = M::NONE;
        for &(index, touching) in &self.0 {
            moving.raise(touching & terrain.motion(index).moves);
        }
        moving
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn clear(&mut self, lanes: M) {
        if !self.0.is_empty() {
            self.0.retain_mut(|(_, touching)| {
                touching.clear(lanes);
                touching.any()
            });
        }
    }
}

/// Updates the body's `onground`, `hitwall` and supports, from the terrain's candidates.
#[cfg_attr(optimised, inline(always))]
pub fn sense<R: Real>(
    body: &mut Body<R>,
    detector: &Detector,
    supports: &mut Supports<R::Mask>,
    terrain: &Terrain<R>,
    lanes: R::Mask,
) {
    let mut onground = terrain.floor & body.position.y.at_most(FEET_HALF_HEIGHT);
    // A hard landing can sink a body far enough for its detector to touch the floor.
    let mut hitwall = terrain.floor & body.position.y.at_most(detector.half_height - detector.up);
    supports.clear(lanes);
    for candidate in &terrain.candidates {
        let touching = touches_feet(&body.position, candidate);
        if touching.any() {
            onground.raise(touching);
            supports.0.push((candidate.index, touching));
        }
        // The box that a body stands on is the usual candidate, and is too low to matter.
        let bottom = body.position.y + (detector.up - detector.half_height);
        let is_high_enough = candidate.lanes & bottom.at_most(candidate.max.y);
        if is_high_enough.any() {
            hitwall.raise(is_high_enough & detector.overlaps(body, candidate));
        }
    }
    body.onground.set(lanes, onground);
    body.hitwall.set(lanes, hitwall & body.detect);
}

#[cfg_attr(optimised, inline(always))]
fn touches_feet<R: Real>(feet: &Vector<R>, candidate: &Candidate<R>) -> R::Mask {
    let zero = Vector::splat(feet.x.splat_like(0.0));
    let gap = (candidate.min - *feet).at_least(*feet - candidate.max).at_least(zero);
    candidate.lanes
        & R::all_at_most([
            (gap.y, feet.y.splat_like(FEET_HALF_HEIGHT)),
            (gap.flat_squared(), feet.y.splat_like(FEET_RADIUS * FEET_RADIUS)),
        ])
}

/// Casts the leader's ray from its feet along its heading, at the terrain's candidates. Returns the
/// lanes in which the nearest face that it meets looks toward +x or +z.
#[cfg_attr(optimised, inline(always))]
pub fn wall_faces_positive<R: Real>(
    feet: &Vector<R>,
    heading: &Vector<R>,
    terrain: &Terrain<R>,
) -> R::Mask {
    let zero = feet.y.splat_like(0.0);
    let height = feet.y + WALL_RAY_HEIGHT;
    let mut nearest = feet.y.splat_like(WALL_RAY_LENGTH);
    let mut faces_positive = R::Mask::NONE;
    for Candidate { lanes, min, max, .. } in &terrain.candidates {
        for (axis, across) in [(Axis::X, Axis::Z), (Axis::Z, Axis::X)] {
            let goes_negative = heading[axis].below(0.0);
            // A ray that is parallel to the face gets an infinite or NaN distance, and misses.
            let distance =
                (goes_negative.select(max[axis], min[axis]) - feet[axis]) / heading[axis];
            let crossing = feet[across] + distance * heading[across];
            let hits = *lanes
                & R::all_at_most([
                    (zero, distance),
                    (distance, nearest),
                    (min.y, height),
                    (height, max.y),
                    (min[across], crossing),
                    (crossing, max[across]),
                ]);
            nearest.set(hits, distance);
            faces_positive.set(hits, goes_negative);
        }
    }
    faces_positive
}

/// The downward raycast with which a follower's call looks for the ground ahead.
pub struct GroundProbe<'a, R: Real> {
    pub terrain: &'a Terrain<R>,
    pub who: usize,
}

impl<R: Real> GroundProbe<'_, R> {
    /// Whether the ray meets the floor or a box's top. It ignores a box that it starts in.
    #[cfg_attr(optimised, inline(always))]
    pub fn hits(&self, origin: &Vector<R>) -> R::Mask {
        let GroundProbe { terrain, who } = *self;
        let end = Vector { y: origin.y - PROBE_LENGTH, ..*origin };
        let mut hits =
            terrain.floor & origin.y.splat_like(0.0).at_most(origin.y) & end.y.at_most(0.0);
        if hits == R::Mask::ALL {
            return hits;
        }
        // The follower's neighbour list serves, unless it has just been moved far.
        let body = Character::Follower(who);
        let is_covered = (hits | terrain.broad_phase.covers(body, &end, origin)) == R::Mask::ALL;
        let boxes = if is_covered {
            Either::Left(terrain.broad_phase.neighbours(body).iter().copied())
        } else {
            Either::Right(0..terrain.broad_phase.box_count())
        };
        for index in boxes {
            let [min, max] = terrain.corners(index);
            hits.raise(R::all_at_most([
                (min.x, origin.x),
                (origin.x, max.x),
                (min.z, origin.z),
                (origin.z, max.z),
                (end.y, max.y),
                (max.y, origin.y),
            ]));
        }
        hits
    }
}
