//! The simulator: a plain stand-in for Unity's physics and the player's controls.
//!
//! It is no part of the specification. It is written once, over `Real`, which is either one
//! number or a number in every lane. A `Stage` holds the followers and makes their calls:
//! `solo` runs one variant on plain structs, and `ensemble` runs sixteen in the engine's lanes.

mod acts;
mod compare;
mod cross_check;
mod ensemble;
mod leader;
mod physics;
mod real;
mod run;
mod scores;
mod simulation;
mod solo;
mod stage;
mod sweep;

pub use compare::{Parting, side_by_side};
pub use cross_check::cross_check;
pub use run::{Caller, Made, Run};
pub use scores::{Failure, Score, Summary};
pub use sweep::Sweep;
