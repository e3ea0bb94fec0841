//! What each fuzz target checks, and the replay of what it finds. It knows nothing of libFuzzer.

mod expressions;
mod replay;
mod targets;

pub use expressions::expressions;
pub use replay::replay;
pub use targets::{
    Evidence, FuzzFailure, FuzzResult, agreement, laws, records, scenarios, sequence,
};
