//! The engine gives the model's answers, and cannot panic.

mod lanes;
mod native;
mod theorem;

pub use lanes::LaneOwners;
pub use native::{BatchInput, InstructionSet};
pub use theorem::EngineTheorem;
