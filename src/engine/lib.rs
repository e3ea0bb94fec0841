//! The second implementation of the rules: many calls at once, in SIMD lanes.
//!
//! - [`Batch`] is the public API: a list of entities that all take the same call.
//! - [`block`] holds sixteen entities in structure-of-arrays form.
//! - [`kernel`] makes one call on a block. Its rules are in `follow/`, `fixed_update.rs`,
//!   `late_update.rs` and `moves.rs`, which mirror the model's files of the same names.
//! - [`lanes`] has the SIMD types that all of this is written in.
//!
//! It uses AVX2 where the processor has it, and otherwise SSE2, NEON or scalar code.
//!
//! Invariant: the engine's answers are the model's, bit for bit. It shares the model's types, and
//! none of its logic, arithmetic or constants, so that comparing the two is a real test.

mod batch;
pub mod block;
mod fixed_update;
mod follow;
pub mod kernel;
pub mod lanes;
mod late_update;
mod moves;

pub use batch::Batch;

/// Runtime CPU dispatch: evaluates the expression with `$simd` bound to the token of the best
/// instruction set that the engine uses.
#[macro_export]
macro_rules! with_best_simd {
    ($simd:ident => $body:expr) => {{
        let level = fearless_simd::Level::new();
        // Only two of the four x86 levels, since each one compiles the whole engine again.
        #[cfg(target_arch = "x86_64")]
        let result = if let Some($simd) = level.as_avx2() {
            $body
        } else {
            let $simd = level.as_sse2().expect("every x86-64 processor has SSE2");
            $body
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $body);
        result
    }};
}

macro_rules! sources {
    ($($path:literal)+) => { &[$((concat!("src/engine/", $path), include_str!($path))),+] };
}

/// The path and text of each file that implements rules, so that the reference can link to lines.
pub const SOURCES: &[(&str, &str)] = sources! {
    "fixed_update.rs" "follow/default.rs" "follow/mod.rs" "follow/party.rs" "follow/temp.rs"
    "late_update.rs" "moves.rs"
};
