//! The second implementation: many calls at once, in SIMD lanes.
//!
//! It shares the model's types, and none of its logic, arithmetic or constants. It uses AVX2 where
//! the processor has it, and otherwise SSE2, NEON or plain code.

mod batch;
pub mod block;
mod dispatch;
mod fixed_update;
mod follow;
pub mod lanes;
mod late_update;
mod moves;
pub mod step;

pub use batch::Batch;

macro_rules! sources {
    ($($path:literal)+) => { &[$((concat!("src/engine/", $path), include_str!($path))),+] };
}

/// The path and text of each file that implements rules, so that the reference can link to lines.
pub const SOURCES: &[(&str, &str)] = sources! {
    "fixed_update.rs" "follow/default.rs" "follow/mod.rs" "follow/party.rs" "follow/temp.rs"
    "late_update.rs" "moves.rs"
};
