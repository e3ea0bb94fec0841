//! The broad phase: a Verlet neighbour list for each body.
//!
//! A list has every box that can ever enter a region around its body, in any lane. It is rebuilt
//! only when the body leaves that region. The region reaches as far as the nearest boxes that are
//! not listed, so boxes that are far away cause no rebuilds.
//!
//! The lists only save work. They may have too many boxes, and never too few.

use followspec_engine::lanes::{LaneAccess, LaneMask, Real, Vector};
use followspec_scenario::Character;
use followspec_spec::Vec3;

/// A rebuilt list has the boxes within this distance of the body's reach.
const SKIN: f32 = 1.5;

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    const EMPTY: Aabb = Aabb { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
    const EVERYTHING: Aabb = Aabb { min: Vec3::NEG_INFINITY, max: Vec3::INFINITY };

    fn union(self, other: Aabb) -> Aabb {
        Aabb { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The lanes in which the box from `from` to `to` is strictly inside this one.
    #[cfg_attr(optimised, inline(always))]
    fn contains<R: Real>(&self, from: &Vector<R>, to: &Vector<R>) -> R::Mask {
        let min = Vector::splat_like(from.x, self.min);
        let max = Vector::splat_like(from.x, self.max);
        R::all_below([
            (min.x, from.x),
            (min.y, from.y),
            (min.z, from.z),
            (to.x, max.x),
            (to.y, max.y),
            (to.z, max.z),
        ])
    }
}

pub struct BroadPhase {
    /// For each box, all the space that it takes up during the run, in any lane.
    bounds: Vec<Aabb>,
    /// The leader's, and then each follower's.
    lists: Vec<NeighbourList>,
}

#[derive(Clone)]
struct NeighbourList {
    region: Aabb,
    /// In ascending order, which is the order in which contacts are solved.
    boxes: Vec<usize>,
}

impl BroadPhase {
    pub fn new(bounds: Vec<Aabb>, followers: usize) -> BroadPhase {
        let list = NeighbourList { region: Aabb::EMPTY, boxes: Vec::new() };
        BroadPhase { bounds, lists: vec![list; 1 + followers] }
    }

    pub fn box_count(&self) -> usize {
        self.bounds.len()
    }

    /// Adds to the space that a box takes up.
    pub fn grow(&mut self, index: usize, bounds: Aabb) {
        self.bounds[index] = self.bounds[index].union(bounds);
        for list in &mut self.lists {
            list.region = Aabb::EMPTY;
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn neighbours(&self, body: Character) -> &[usize] {
        &self.lists[list_index(body)].boxes
    }

    /// The lanes in which the body's list has every box that touches the space from `from` to `to`.
    #[cfg_attr(optimised, inline(always))]
    pub fn covers<R: Real>(&self, body: Character, from: &Vector<R>, to: &Vector<R>) -> R::Mask {
        self.lists[list_index(body)].region.contains(from, to)
    }

    /// Makes the body's list cover the space from `from` to `to`, in those lanes.
    #[cfg_attr(optimised, inline(always))]
    pub fn update<R: Real>(
        &mut self,
        body: Character,
        from: &Vector<R>,
        to: &Vector<R>,
        lanes: R::Mask,
    ) {
        if (lanes & !self.covers(body, from, to)).any() {
            self.rebuild(body, *from, *to, lanes);
        }
    }

    #[cold]
    #[inline(never)]
    fn rebuild<R: Real>(
        &mut self,
        body: Character,
        from: Vector<R>,
        to: Vector<R>,
        lanes: R::Mask,
    ) {
        let reach = lanes
            .lanes()
            .map(|lane| Aabb { min: from.get_lane(lane), max: to.get_lane(lane) })
            .filter(|reach| !reach.min.is_nan()) // A body at NaN touches nothing.
            .fold(Aabb::EMPTY, Aabb::union);
        self.lists[list_index(body)].rebuild(reach, &self.bounds);
    }
}

impl NeighbourList {
    fn rebuild(&mut self, reach: Aabb, bounds: &[Aabb]) {
        self.region = Aabb::EVERYTHING;
        self.boxes.clear();
        for (index, other) in bounds.iter().enumerate() {
            let gap_above = other.min - reach.max;
            let gap_below = reach.min - other.max;
            let gap = gap_above.max(gap_below);
            let axis = gap.max_position();
            if gap[axis] <= SKIN || gap.is_nan() {
                self.boxes.push(index);
            } else if gap_above[axis] > gap_below[axis] {
                self.region.max[axis] = self.region.max[axis].min(other.min[axis]);
            } else {
                self.region.min[axis] = self.region.min[axis].max(other.max[axis]);
            }
        }
    }
}

#[cfg_attr(optimised, inline(always))]
fn list_index(body: Character) -> usize {
    match body {
        Character::Leader => 0,
        Character::Follower(who) => 1 + who,
    }
}

#[cfg(test)]
mod tests {
    use followspec_calls::generator::{RandomSource, Rng};

    use super::*;

    fn cube(centre: Vec3, half: f32) -> Aabb {
        Aabb { min: centre - half, max: centre + half }
    }

    fn update(broad_phase: &mut BroadPhase, reach: Aabb) {
        let [from, to]: [Vector<f32>; 2] = [reach.min.into(), reach.max.into()];
        broad_phase.update(Character::Leader, &from, &to, true);
    }

    #[test]
    fn a_list_has_every_box_that_the_body_touches() {
        let mut rng = Rng::new(0, 0);
        let mut point = |range: u32| {
            Vec3::from([(); 3].map(|()| rng.below(2 * range + 1) as f32 - range as f32))
        };
        let bounds: Vec<Aabb> = (0..300).map(|_| cube(point(20), 1.5)).collect();
        let mut broad_phase = BroadPhase::new(bounds.clone(), 0);
        let (mut position, mut touched) = (Vec3::ZERO, 0);
        for _ in 0..2000 {
            position = (position + point(2) * 0.5).clamp(Vec3::splat(-25.0), Vec3::splat(25.0));
            let reach = cube(position, 1.0);
            update(&mut broad_phase, reach);
            let listed = broad_phase.neighbours(Character::Leader);
            assert!(listed.len() < 30);
            for (index, other) in bounds.iter().enumerate() {
                if other.min.cmple(reach.max).all() && reach.min.cmple(other.max).all() {
                    assert!(listed.contains(&index), "{other:?} touches {reach:?}");
                    touched += 1;
                }
            }
        }
        assert!(touched > 100);
    }

    #[test]
    fn a_walk_beside_a_row_of_boxes_stays_in_one_region() {
        let row = (0..4000).map(|nth| cube(Vec3::new(nth as f32 * 0.01, 0.0, 50.0), 0.5));
        let mut broad_phase = BroadPhase::new(row.collect(), 0);
        update(&mut broad_phase, cube(Vec3::ZERO, 1.0));
        let NeighbourList { region, boxes } = &broad_phase.lists[0];
        assert_eq!(region.max, Vec3::new(f32::INFINITY, f32::INFINITY, 49.5));
        assert!(boxes.is_empty());
    }
}
