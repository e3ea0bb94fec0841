//! Upright boxes that fall, and slide along other boxes.
//!
//! Each box is grown by a body's size, so that a body is a point at its feet. A blocked body is put
//! exactly on the grown box's face, which needs no margin against rounding.

use super::real::{Flag, Point, Real, get_point, put_point};
use crate::scenario::Block;
use crate::spec::Vec3;

pub const STEP: f32 = 0.02;
const GRAVITY: f32 = -40.0;
const HALF_WIDTH: f32 = 0.5;
const HEIGHT: f32 = 2.0;
const GROUND_MARGIN: f32 = 0.05;
const RAY_LENGTH: f32 = 2.5;
/// The wall detector reaches less than this beyond a body.
const SENSOR_REACH: f32 = 0.75;

const X: usize = 0;
const Y: usize = 1;
const Z: usize = 2;

#[derive(Clone, Copy)]
pub struct Body<R: Real> {
    pub position: Point<R>,
    pub velocity: Point<R>,
    pub kinematic: R::Flag,
    pub gravity: R::Flag,
    pub collider: R::Flag,
    pub onground: R::Flag,
}

#[derive(Clone, Copy)]
struct Solid<R> {
    min: Point<R>,
    max: Point<R>,
    /// The grown box.
    low: Point<R>,
    high: Point<R>,
}

impl<R: Real> Solid<R> {
    /// Whether the position is strictly within the grown box, along one axis.
    #[inline(always)]
    fn spans(&self, position: &Point<R>, axis: usize) -> R::Flag {
        self.low[axis].less(position[axis]) & position[axis].less(self.high[axis])
    }
}

pub struct Terrain<R: Real> {
    floor: R::Flag,
    solids: Vec<Solid<R>>,
    /// The solids that the body in hand could touch in this step, and in which lanes.
    near: Vec<(usize, R::Flag)>,
}

impl<R: Real> Terrain<R> {
    pub fn new(zero: R, floor: bool, boxes: usize) -> Self {
        let solid = Solid { min: [zero; 3], max: [zero; 3], low: [zero; 3], high: [zero; 3] };
        let floor = if floor { !R::Flag::NONE } else { R::Flag::NONE };
        Terrain { floor, solids: vec![solid; boxes], near: Vec::with_capacity(boxes) }
    }

    pub fn block(&self, index: usize, lane: usize) -> Block {
        let solid = &self.solids[index];
        Block { min: get_point(&solid.min, lane), max: get_point(&solid.max, lane) }
    }

    pub fn put_block(&mut self, index: usize, lane: usize, Block { min, max }: Block) {
        let solid = &mut self.solids[index];
        put_point(&mut solid.min, lane, min);
        put_point(&mut solid.max, lane, max);
        put_point(&mut solid.low, lane, min - Vec3::new(HALF_WIDTH, HEIGHT, HALF_WIDTH));
        put_point(&mut solid.high, lane, max + Vec3::new(HALF_WIDTH, 0.0, HALF_WIDTH));
    }

    /// Moves the body by one step, in the given lanes, and senses the ground.
    #[inline(always)]
    pub fn advance(&mut self, body: &mut Body<R>, lanes: R::Flag) {
        let zero = body.position[X].like(0.0);
        if (lanes & body.kinematic).any() {
            for speed in &mut body.velocity {
                speed.take(lanes & body.kinematic, zero);
            }
        }
        let moving = lanes & !body.kinematic;
        body.velocity[Y].take(moving & body.gravity, body.velocity[Y] + GRAVITY * STEP);

        let solid = moving & body.collider;
        body.position[Y].take(solid & self.floor & body.position[Y].less(zero), zero);
        self.find_near(body);
        // Out of one box may be into another. After two tries the way is up, which always ends.
        let mut tries = 0;
        while self.push_out(body, solid, tries >= 2) {
            self.find_near(body);
            tries += 1;
        }
        self.slide::<X>(body, moving, solid);
        self.slide::<Z>(body, moving, solid);
        self.slide::<Y>(body, moving, solid);
        body.onground = lanes.pick(self.supports(body), body.onground);
    }

    /// Senses the ground under a body that was put somewhere.
    #[inline(always)]
    pub fn sense(&mut self, body: &mut Body<R>, lanes: R::Flag) {
        self.find_near(body);
        body.onground = lanes.pick(self.supports(body), body.onground);
    }

    #[inline(always)]
    fn find_near(&mut self, body: &Body<R>) {
        self.near.clear();
        let (mut from, mut to) = (body.position, body.position);
        for axis in [X, Y, Z] {
            let reach = body.velocity[axis].size() * STEP + SENSOR_REACH;
            (from[axis], to[axis]) = (from[axis] - reach, to[axis] + reach);
        }
        for (index, it) in self.solids.iter().enumerate() {
            let mut lanes = body.collider & it.low[X].less(to[X]) & from[X].less(it.high[X]);
            if lanes.any() {
                lanes = lanes & it.low[Z].less(to[Z]) & from[Z].less(it.high[Z]);
                lanes = lanes & it.low[Y].less(to[Y]) & from[Y].less(it.high[Y]);
                if lanes.any() {
                    self.near.push((index, lanes));
                }
            }
        }
    }

    /// Pushes the body the shortest way out of the boxes that it is in. Says whether it was in any.
    #[inline(always)]
    fn push_out(&self, body: &mut Body<R>, solid: R::Flag, only_up: bool) -> bool {
        let mut was_inside = false;
        for &(index, near) in &self.near {
            let (it, position) = (&self.solids[index], body.position);
            let inside = solid
                & near
                & it.spans(&position, X)
                & it.spans(&position, Y)
                & it.spans(&position, Z);
            if !inside.any() {
                continue;
            }
            was_inside = true;
            let mut shortest = it.high[Y] - position[Y];
            body.position[Y].take(inside, it.high[Y]);
            let under_floor = self.floor & it.low[Y].less(shortest.like(0.0));
            let faces =
                [(X, it.low[X]), (X, it.high[X]), (Z, it.low[Z]), (Z, it.high[Z]), (Y, it.low[Y])];
            for (axis, face) in faces.into_iter().filter(|_| !only_up) {
                let distance = (face - position[axis]).size();
                let open = if axis == Y { !under_floor } else { inside };
                let better = inside & open & distance.less(shortest);
                shortest.take(better, distance);
                for other in [X, Y, Z] {
                    body.position[other]
                        .take(better, if other == axis { face } else { position[other] });
                }
            }
        }
        was_inside
    }

    /// Moves along one axis, as far as the first face in the way.
    #[inline(always)]
    fn slide<const AXIS: usize>(&self, body: &mut Body<R>, moving: R::Flag, solid: R::Flag) {
        let from = body.position[AXIS];
        let (mut to, zero) = (from + body.velocity[AXIS] * STEP, from.like(0.0));
        let mut blocked = R::Flag::NONE;
        if AXIS == Y {
            blocked = solid & self.floor & to.less(zero);
            to.take(blocked, zero);
        }
        for &(index, near) in &self.near {
            let it = &self.solids[index];
            let in_line = solid
                & near
                & it.spans(&body.position, (AXIS + 1) % 3)
                & it.spans(&body.position, (AXIS + 2) % 3);
            if in_line.any() {
                let forward = in_line & from.no_more(it.low[AXIS]) & it.low[AXIS].less(to);
                let backward = in_line & it.high[AXIS].no_more(from) & to.less(it.high[AXIS]);
                to.take(forward, it.low[AXIS]);
                to.take(backward, it.high[AXIS]);
                blocked = blocked | forward | backward;
            }
        }
        body.position[AXIS].take(moving, to);
        if blocked.any() {
            body.velocity[AXIS].take(blocked, zero);
        }
    }

    #[inline(always)]
    fn supports(&self, body: &Body<R>) -> R::Flag {
        let (feet, margin) = (body.position[Y], body.position[Y].like(GROUND_MARGIN));
        let mut supported = self.floor & feet.size().no_more(margin);
        for &(index, near) in &self.near {
            let it = &self.solids[index];
            let above = near & it.spans(&body.position, X) & it.spans(&body.position, Z);
            supported = supported | (above & (feet - it.max[Y]).size().no_more(margin));
        }
        supported & body.collider & body.velocity[Y].no_more(feet.like(0.0))
    }

    /// Whether a box touches the wall detector of the body that was last advanced.
    #[inline(always)]
    pub fn touches_detector(&self, position: &Point<R>, forward: &Point<R>) -> R::Flag {
        let mut touches = R::Flag::NONE;
        for &(index, mut lanes) in &self.near {
            // 0.8 wide, 0.7 high and 0.3 deep, in the upright box that holds it however it is turned.
            let (along_x, along_z) = (forward[X].size(), forward[Z].size());
            let half = [
                along_x * 0.15 + along_z * 0.4,
                along_x.like(0.35),
                along_z * 0.15 + along_x * 0.4,
            ];
            let centre = [
                position[X] + forward[X] * 0.65,
                position[Y] + 0.5,
                position[Z] + forward[Z] * 0.65,
            ];
            for axis in [X, Y, Z] {
                let it = &self.solids[index];
                lanes = lanes
                    & it.min[axis].no_more(centre[axis] + half[axis])
                    & (centre[axis] - half[axis]).no_more(it.max[axis]);
            }
            touches = touches | lanes;
        }
        touches
    }

    /// Whether a ray straight down finds the floor or a box's top. It misses a box that it starts in.
    #[inline(always)]
    pub fn ray_hits(&self, origin: &Point<R>) -> R::Flag {
        let (top, bottom, zero) = (origin[Y], origin[Y] - RAY_LENGTH, origin[Y].like(0.0));
        let mut hits = self.floor & zero.no_more(top) & bottom.no_more(zero);
        for it in &self.solids {
            if !(!hits).any() {
                break;
            }
            let over = it.min[X].no_more(origin[X]) & origin[X].no_more(it.max[X]);
            let over = over & it.min[Z].no_more(origin[Z]) & origin[Z].no_more(it.max[Z]);
            hits = hits | (over & it.max[Y].no_more(top) & bottom.no_more(it.max[Y]));
        }
        hits
    }
}
