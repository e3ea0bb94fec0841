//! The way in and out of one lane.

pub const LANES: usize = 16;

/// A value in every lane. Reaching a single lane is slow, and is for what happens seldom.
pub trait Column {
    /// What one lane holds.
    type One;

    fn get(&self, lane: usize) -> Self::One;
    fn put(&mut self, lane: usize, value: Self::One);
}
