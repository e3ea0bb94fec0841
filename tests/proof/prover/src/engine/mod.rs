//! Equivalence checking: the SIMD engine gives the same outputs as the model, and cannot panic.

mod lanes;
mod native;
mod theorem;

pub use native::InstructionSet;
pub use theorem::EngineTheorem;
