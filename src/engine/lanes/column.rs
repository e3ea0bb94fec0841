//! The way in and out of one lane.

pub const LANES: usize = 16;

/// A value in every lane. Reaching a single lane is slow, and is for what happens seldom.
pub trait LaneAccess {
    /// What one lane holds.
    type Scalar;

    fn get_lane(&self, lane: usize) -> Self::Scalar;
    fn set_lane(&mut self, lane: usize, value: Self::Scalar);
}
