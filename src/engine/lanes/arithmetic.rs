//! Unity's `Mathf` and `Vector3` functions, lane-wise. The order of operations must stay as it is,
//! since results are compared with the model's bit for bit.

use fearless_simd::prelude::*;

use super::numbers::{Real, Reals};
use super::vector::{Vector, Vectors};

/// Unity's clamp. The lower bound wins, and NaN passes through.
#[cfg_attr(optimised, inline(always))]
pub fn clamp<S: Simd>(value: Reals<S>, low: f32, high: impl SimdInto<Reals<S>, S>) -> Reals<S> {
    let low = Reals::splat(value.simd, low);
    let high = high.simd_into(value.simd);
    value.simd_lt(low).select(low, value.simd_gt(high).select(high, value))
}

impl<R: Real> Vector<R> {
    #[cfg_attr(optimised, inline(always))]
    pub fn dot(self, other: Self) -> R {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The squared length in the horizontal plane.
    #[cfg_attr(optimised, inline(always))]
    pub fn flat_squared(self) -> R {
        self.x * self.x + self.z * self.z
    }
}

impl<S: Simd> Vectors<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn zero(simd: S) -> Self {
        Vectors::new(simd, 0.0, 0.0, 0.0)
    }

    /// Unity's `normalized`, given the vector's squared length.
    #[cfg_attr(optimised, inline(always))]
    pub fn unit(self, squared_length: Reals<S>) -> Self {
        let length = squared_length.sqrt();
        let long = length.simd_gt(1e-5);
        let zero = Reals::splat(length.simd, 0.0);
        Vector {
            x: long.select(self.x / length, zero),
            y: long.select(self.y / length, zero),
            z: long.select(self.z / length, zero),
        }
    }

    /// Unity's `Lerp`, for a fraction that is already clamped.
    #[cfg_attr(optimised, inline(always))]
    pub fn lerp(self, target: Self, fraction: impl SimdInto<Reals<S>, S>) -> Self {
        let fraction: Reals<S> = fraction.simd_into(self.x.simd);
        self + (target - self) * fraction
    }
}
