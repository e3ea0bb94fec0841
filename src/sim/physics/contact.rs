//! The narrow phase: the contact of an upright capsule with the floor, or with one box.

use followspec_engine::lanes::{Axis, LaneMask, Real, Vector};
use followspec_spec::Vec3;

use super::terrain::Candidate;

const RADIUS: f32 = 0.5;
const HEIGHT: f32 = 2.0;
/// Unity's default contact offset of 0.01, on each of the two shapes.
const CONTACT_DISTANCE: f32 = 0.02;
/// Stabilisation only approaches a surface. Feet this near to level ground are put on it, so that a
/// body comes to rest at exactly that height.
const SNAP_DISTANCE: f32 = 1e-5;

pub struct Contact<R: Real> {
    pub lanes: R::Mask,
    /// From the box toward the body.
    pub normal: Vector<R>,
    /// Negative for an overlap.
    pub separation: R,
}

impl<R: Real> Contact<R> {
    /// The capsule's contact with the floor, which may have no lanes. It may snap the feet to it.
    #[cfg_attr(optimised, inline(always))]
    pub fn with_floor(feet: &mut Vector<R>, colliding: R::Mask) -> Self {
        let lanes = colliding & feet.y.below(CONTACT_DISTANCE);
        feet.y.fill_unlikely(lanes & feet.y.abs().below(SNAP_DISTANCE) & !feet.y.equals(0.0), 0.0);
        Contact { lanes, normal: Vector::splat_like(feet.y, Vec3::Y), separation: feet.y }
    }

    /// The capsule's contact with a box, if it has one in any lane. It may snap the feet to the top.
    ///
    /// The Minkowski sum of the two is a box with rounded edges, so this is that shape's signed
    /// distance from the feet, and its gradient.
    #[cfg_attr(optimised, inline(always))]
    pub fn with_box(
        feet: &mut Vector<R>,
        candidate: &Candidate<R>,
        colliding: R::Mask,
    ) -> Option<Self> {
        let zero = feet.y.splat_like(0.0);
        let low = candidate.min - Vector::splat_like(zero, Vec3::new(RADIUS, HEIGHT, RADIUS));
        let high = candidate.max + Vector::splat_like(zero, Vec3::new(RADIUS, 0.0, RADIUS));
        let (gap_below, gap_above) = (low - *feet, *feet - high);
        let gap = gap_below.at_least(gap_above);
        let mut separation = gap.x.at_least(gap.y).at_least(gap.z);
        let mut lanes = colliding & candidate.lanes & separation.below(CONTACT_DISTANCE);
        if !lanes.any() {
            return None;
        }

        // Before a face, or inside, the normal is along the first axis with the greatest gap.
        let mut normal = Vector::splat(zero);
        let mut outward = Vector::splat(zero.splat_like(-1.0));
        let mut undecided = R::Mask::ALL;
        for axis in Axis::ALL {
            outward[axis].fill(gap_above[axis].above(gap_below[axis]), 1.0);
            let is_greatest = undecided & gap[axis].equals(separation);
            normal[axis].set(is_greatest, outward[axis]);
            undecided.clear(is_greatest);
        }

        // Beyond the box along two axes or three, the nearest feature is an edge or a corner.
        let beyond = (gap + Vector::splat(zero + RADIUS)).at_least(Vector::splat(zero));
        let (x, y, z) = (beyond.x.above(0.0), beyond.y.above(0.0), beyond.z.above(0.0));
        let rounded = lanes & (x & y | y & z | z & x);
        if rounded.any() {
            let distance = beyond.dot(beyond).square_root();
            separation.set(rounded, distance - RADIUS);
            for axis in Axis::ALL {
                normal[axis].set(rounded, outward[axis] * beyond[axis] / distance);
            }
            lanes = lanes & separation.below(CONTACT_DISTANCE);
        }

        let is_near_top = normal.y.equals(1.0) & separation.abs().below(SNAP_DISTANCE);
        let snapped = lanes & is_near_top & !separation.equals(0.0);
        if snapped.any() {
            feet.y.set(snapped, candidate.max.y);
            separation.fill(snapped, 0.0);
        }
        lanes.any().then_some(Contact { lanes, normal, separation })
    }
}
