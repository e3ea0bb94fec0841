//! A 3D vector in every lane, stored as one SIMD value for each axis.

use std::ops::{Add, Index, IndexMut, Mul, Sub};

use fearless_simd::prelude::*;

use super::LaneAccess;
use super::mask::Blend;
use super::numbers::{Real, Reals};
use followspec_spec::{Vec2, Vec3};

#[derive(Clone, Copy)]
pub struct Vector<R> {
    pub x: R,
    pub y: R,
    pub z: R,
}

pub type Vectors<S> = Vector<Reals<S>>;

/// The x and z of a vector.
#[derive(Clone, Copy)]
pub struct Pairs<S: Simd> {
    pub x: Reals<S>,
    pub z: Reals<S>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    pub const ALL: [Axis; 3] = [Axis::X, Axis::Y, Axis::Z];
}

impl<R: Real> Vector<R> {
    /// The same number along each axis.
    #[cfg_attr(optimised, inline(always))]
    pub fn splat(number: R) -> Self {
        Vector { x: number, y: number, z: number }
    }

    /// Broadcasts the vector to as many lanes as `like` has.
    #[cfg_attr(optimised, inline(always))]
    pub fn splat_like(like: R, Vec3 { x, y, z }: Vec3) -> Self {
        Vector { x: like.splat_like(x), y: like.splat_like(y), z: like.splat_like(z) }
    }

    /// The maximum along each axis.
    #[cfg_attr(optimised, inline(always))]
    pub fn at_least(self, other: Self) -> Self {
        Vector {
            x: self.x.at_least(other.x),
            y: self.y.at_least(other.y),
            z: self.z.at_least(other.z),
        }
    }
}

impl<S: Simd> Vectors<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(
        simd: S,
        x: impl SimdInto<Reals<S>, S>,
        y: impl SimdInto<Reals<S>, S>,
        z: impl SimdInto<Reals<S>, S>,
    ) -> Self {
        Vector { x: x.simd_into(simd), y: y.simd_into(simd), z: z.simd_into(simd) }
    }
}

impl<R> Index<Axis> for Vector<R> {
    type Output = R;

    #[cfg_attr(optimised, inline(always))]
    fn index(&self, axis: Axis) -> &R {
        match axis {
            Axis::X => &self.x,
            Axis::Y => &self.y,
            Axis::Z => &self.z,
        }
    }
}

impl<R> IndexMut<Axis> for Vector<R> {
    #[cfg_attr(optimised, inline(always))]
    fn index_mut(&mut self, axis: Axis) -> &mut R {
        match axis {
            Axis::X => &mut self.x,
            Axis::Y => &mut self.y,
            Axis::Z => &mut self.z,
        }
    }
}

impl<R: Real> Add for Vector<R> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn add(self, other: Self) -> Self {
        Vector { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<R: Real> Sub for Vector<R> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn sub(self, other: Self) -> Self {
        Vector { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<R: Mul<Factor, Output = R>, Factor: Copy> Mul<Factor> for Vector<R> {
    type Output = Self;

    #[cfg_attr(optimised, inline(always))]
    fn mul(self, factor: Factor) -> Self {
        Vector { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

impl<R: Real> Blend for Vector<R> {
    type Mask = R::Mask;

    #[cfg_attr(optimised, inline(always))]
    fn set(&mut self, lanes: R::Mask, value: Self) {
        self.x.set(lanes, value.x);
        self.y.set(lanes, value.y);
        self.z.set(lanes, value.z);
    }
}

impl<R: Real> LaneAccess for Vector<R> {
    type Scalar = Vec3;

    #[cfg_attr(optimised, inline(always))]
    fn get_lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x.get_lane(lane), self.y.get_lane(lane), self.z.get_lane(lane))
    }

    #[cfg_attr(optimised, inline(always))]
    fn set_lane(&mut self, lane: usize, vector: Vec3) {
        self.x.set_lane(lane, vector.x);
        self.y.set_lane(lane, vector.y);
        self.z.set_lane(lane, vector.z);
    }
}

impl<S: Simd> LaneAccess for Pairs<S> {
    type Scalar = Vec2;

    #[cfg_attr(optimised, inline(always))]
    fn get_lane(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x[lane], self.z[lane])
    }

    #[cfg_attr(optimised, inline(always))]
    fn set_lane(&mut self, lane: usize, pair: Vec2) {
        self.x[lane] = pair.x;
        self.z[lane] = pair.y;
    }
}

impl From<Vec3> for Vector<f32> {
    #[cfg_attr(optimised, inline(always))]
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Vector { x, y, z }
    }
}

impl From<Vector<f32>> for Vec3 {
    #[cfg_attr(optimised, inline(always))]
    fn from(Vector { x, y, z }: Vector<f32>) -> Vec3 {
        Vec3::new(x, y, z)
    }
}
