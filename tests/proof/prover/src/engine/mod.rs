//! The engine gives the model's answers, and cannot panic.

mod lanes;
mod native;
mod theorem;

pub use lanes::Owners;
pub use native::{InstructionSet, Load};
pub use theorem::EngineTheorem;
