//! What each fuzz target checks, and the replay of what it finds. It knows nothing of libFuzzer.

mod expressions;
mod plays;
mod replay;
mod targets;

pub use expressions::expressions;
pub use plays::plays;
pub use replay::replay;
pub use targets::{
    Evidence, FuzzFailure, FuzzResult, agreement, laws, records, scenarios, sequence,
};
