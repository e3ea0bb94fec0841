//! Judges other implementations: logs of the game, and ports that speak the step protocol.

mod conform;
mod fit;
mod standard;
mod tally;
mod vectors;

pub use conform::conform;
pub use fit::Fit;
pub use standard::{Judgement, Standard};
pub use tally::{Mismatch, Tally};
pub use vectors::PortCases;
