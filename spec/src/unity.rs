//! Unity's arithmetic, written out because glam's and std's round or fail differently.
//!
//! Numbers are `f32`, worked left to right with no fused multiply-add. Integers wrap.

use crate::observer::{Context, compare};
use crate::{Observer, Vec3};

/// `Mathf.Clamp`. NaN passes through, and `low` may exceed `high`.
pub fn clamp(value: f32, low: f32, high: f32) -> f32 {
    if value < low {
        low
    } else if value > high {
        high
    } else {
        value
    }
}

/// `Vector3.Lerp`.
pub fn lerp(from: Vec3, to: Vec3, fraction: f32) -> Vec3 {
    from + (to - from) * clamp(fraction, 0.0, 1.0)
}

/// `Vector3.normalized`: a vector too short to have a direction gives zero.
pub fn unit(vector: Vec3, call: &mut Context<impl Observer>) -> Vec3 {
    let length = vector.length();
    if compare!(call, Long: length > 1e-5) { vector / length } else { Vec3::ZERO }
}

/// [`unit`], outside any call.
pub fn normalized(vector: Vec3) -> Vec3 {
    let (reading, effects) = Default::default();
    unit(vector, &mut Context { reading, observer: &mut (), effects })
}

/// The vector as seen from above.
pub fn flat(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}
