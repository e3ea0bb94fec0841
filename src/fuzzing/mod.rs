//! What each fuzz target checks, and the replay of what it finds. It knows nothing of libFuzzer.

mod replay;
mod targets;

pub use replay::replay;
pub use targets::{
    Evidence, FuzzFailure, FuzzResult, agreement, laws, records, scenarios, sequence,
};
