//! What each fuzz target checks, and the replay of what it finds. It knows nothing of libFuzzer.

mod expressions;
mod plays;
mod replay;
mod targets;

pub use expressions::check_expressions;
pub use plays::check_plays;
pub use replay::replay;
pub use targets::{
    FuzzFailure, FuzzResult, Reproducer, check_agreement, check_laws, check_records,
    check_scenarios, check_sequence,
};
