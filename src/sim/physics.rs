//! Bodies fall, and slide along boxes.

use super::body::{Body, STEP};
use super::terrain::Terrain;
use followspec_engine::lanes::{Axis, Blend, LaneMask, Real, Vector};

const GRAVITY: f32 = -40.0;

/// Which faces of a box a body may be pushed out through.
#[derive(Clone, Copy, PartialEq)]
enum Exits {
    Any,
    Top,
}

/// Moves the body by one step, in the given lanes, and senses the ground.
#[cfg_attr(optimised, inline(always))]
pub fn advance<R: Real>(body: &mut Body<R>, terrain: &mut Terrain<R>, lanes: R::Mask) {
    let held = lanes & body.kinematic;
    if held.any() {
        body.velocity.set(held, Vector::splat(body.velocity.x.splat_like(0.0)));
    }
    let moving = lanes & !body.kinematic;
    body.velocity.y.set(moving & body.gravity, body.velocity.y + GRAVITY * STEP);

    let colliding = moving & body.collider;
    body.position.y.fill_unlikely(colliding & terrain.floor & body.position.y.below(0.0), 0.0);
    terrain.find_near(body);
    // Out of one box may be into another. After two tries the way is up, which always ends.
    let mut tries = 0;
    while push_out(body, terrain, colliding, if tries < 2 { Exits::Any } else { Exits::Top }) {
        terrain.find_near(body);
        tries += 1;
    }
    slide(body, terrain, moving, Axis::X);
    slide(body, terrain, moving, Axis::Z);
    slide(body, terrain, moving, Axis::Y);
    terrain.sense_ground(body, lanes);
}

/// Pushes the body the shortest way out of the boxes that it is in. Says whether it was in any.
#[cfg_attr(optimised, inline(always))]
fn push_out<R: Real>(
    body: &mut Body<R>,
    terrain: &Terrain<R>,
    colliding: R::Mask,
    exits: Exits,
) -> bool {
    let mut was_inside = false;
    for (obstacle, near) in terrain.near() {
        let start = body.position;
        let inside = colliding & near & obstacle.holds(&start);
        if !inside.any() {
            continue;
        }
        was_inside = true;
        body.position.y.set(inside, obstacle.high.y);
        if exits == Exits::Top {
            continue;
        }

        let mut shortest = obstacle.high.y - start.y;
        let is_buried = terrain.floor & obstacle.low.y.below(0.0);
        for (axis, face) in [
            (Axis::X, obstacle.low.x),
            (Axis::X, obstacle.high.x),
            (Axis::Z, obstacle.low.z),
            (Axis::Z, obstacle.high.z),
            (Axis::Y, obstacle.low.y),
        ] {
            let open = if axis == Axis::Y { inside & !is_buried } else { inside };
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

/// Moves along one axis, as far as the first face in the way.
#[cfg_attr(optimised, inline(always))]
fn slide<R: Real>(body: &mut Body<R>, terrain: &Terrain<R>, moving: R::Mask, axis: Axis) {
    let colliding = moving & body.collider;
    let from = body.position[axis];
    let mut to = from + body.velocity[axis] * STEP;
    let mut blocked = R::Mask::NONE;
    if axis == Axis::Y {
        blocked = colliding & terrain.floor & to.below(0.0);
        to.fill(blocked, 0.0);
    }
    for (obstacle, near) in terrain.near() {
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
