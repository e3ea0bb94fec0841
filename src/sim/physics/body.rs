//! The motion of one body: semi-implicit Euler integration, and collisions with the terrain.
//!
//! A body that starts a step inside a box is first pushed out (depenetration). It then moves along
//! one axis at a time, and stops at the first face in its way, so that it slides along walls.

use followspec_engine::lanes::{Axis, Blend, LaneMask, Real, Vector};

use super::{GRAVITY, TIME_STEP, Terrain};

/// The part of a character that physics moves: an upright box, with its position at its feet.
#[derive(Clone, Copy)]
pub struct Body<R: Real> {
    pub position: Vector<R>,
    pub velocity: Vector<R>,
    pub kinematic: R::Mask,
    pub gravity: R::Mask,
    pub collider: R::Mask,
    pub onground: R::Mask,
}

/// Which faces of a box a body may be pushed out through.
#[derive(Clone, Copy, PartialEq)]
enum Exits {
    Any,
    Top,
}

/// Moves the body by one step in the given lanes, and updates `onground`. The terrain's broad phase
/// is left current for this body.
#[cfg_attr(optimised, inline(always))]
pub fn step<R: Real>(body: &mut Body<R>, terrain: &mut Terrain<R>, lanes: R::Mask) {
    let kinematic = lanes & body.kinematic;
    if kinematic.any() {
        body.velocity.set(kinematic, Vector::splat(body.velocity.x.splat_like(0.0)));
    }
    let moving = lanes & !body.kinematic;
    body.velocity.y.set(moving & body.gravity, body.velocity.y + GRAVITY * TIME_STEP);

    let colliding = moving & body.collider;
    body.position.y.fill_unlikely(colliding & terrain.floor & body.position.y.below(0.0), 0.0);
    terrain.broad_phase(body);
    // Leaving one box may enter another. After two tries only upward pushes are allowed, so that
    // the loop terminates.
    let mut tries = 0;
    while depenetrate(body, terrain, colliding, if tries < 2 { Exits::Any } else { Exits::Top }) {
        terrain.broad_phase(body);
        tries += 1;
    }
    slide(body, terrain, moving, Axis::X);
    slide(body, terrain, moving, Axis::Z);
    slide(body, terrain, moving, Axis::Y);
    terrain.sense_ground(body, lanes);
}

/// Pushes the body out of each box by the minimum translation. Returns whether it was in any.
#[cfg_attr(optimised, inline(always))]
fn depenetrate<R: Real>(
    body: &mut Body<R>,
    terrain: &Terrain<R>,
    colliding: R::Mask,
    exits: Exits,
) -> bool {
    let mut was_inside = false;
    for (obstacle, near) in terrain.candidates() {
        let start = body.position;
        let inside = colliding & near & obstacle.contains(&start);
        if !inside.any() {
            continue;
        }
        was_inside = true;
        body.position.y.set(inside, obstacle.high.y);
        if exits == Exits::Top {
            continue;
        }

        let mut shortest = obstacle.high.y - start.y;
        let is_below_floor = terrain.floor & obstacle.low.y.below(0.0);
        for (axis, face) in [
            (Axis::X, obstacle.low.x),
            (Axis::X, obstacle.high.x),
            (Axis::Z, obstacle.low.z),
            (Axis::Z, obstacle.high.z),
            (Axis::Y, obstacle.low.y),
        ] {
            let open = if axis == Axis::Y { inside & !is_below_floor } else { inside };
            let distance = (face - start[axis]).abs();
            let shorter = open & distance.below(shortest);
            let mut exit = start;
            exit[axis] = face;
            shortest.set(shorter, distance);
            body.position.set(shorter, exit);
        }
    }
    was_inside
}

/// Sweeps the body along one axis. A face in the way stops it, and zeroes that velocity component.
#[cfg_attr(optimised, inline(always))]
fn slide<R: Real>(body: &mut Body<R>, terrain: &Terrain<R>, moving: R::Mask, axis: Axis) {
    let colliding = moving & body.collider;
    let from = body.position[axis];
    let mut to = from + body.velocity[axis] * TIME_STEP;
    let mut blocked = R::Mask::NONE;
    if axis == Axis::Y {
        blocked = colliding & terrain.floor & to.below(0.0);
        to.fill(blocked, 0.0);
    }
    for (obstacle, near) in terrain.candidates() {
        let in_line = colliding & near & obstacle.spans(&body.position, axis.others());
        if !in_line.any() {
            continue;
        }
        let low = obstacle.low[axis];
        let high = obstacle.high[axis];
        let forward = in_line & from.at_most(low) & to.above(low);
        let backward = in_line & high.at_most(from) & to.below(high);
        if (forward | backward).any() {
            to.set(forward, low);
            to.set(backward, high);
            blocked.raise(forward | backward);
        }
    }
    body.position[axis].set(moving, to);
    body.velocity[axis].fill_unlikely(blocked, 0.0);
}
