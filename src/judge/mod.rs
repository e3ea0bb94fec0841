//! Judges other implementations: logs of the game, and ports that speak the step protocol.

mod conform;
mod fit;
mod port;
mod standard;
mod tally;
mod vectors;

pub use conform::conform;
pub use fit::Fit;
pub use port::{Port, PortError};
pub use standard::{Standard, Verdict};
pub use tally::{Mismatch, Tally};
pub use vectors::Vectors;
