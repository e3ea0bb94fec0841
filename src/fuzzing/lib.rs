//! The bodies of the fuzz targets, and the replay of saved failures.
//!
//! Each `check_*` function interprets raw bytes as a test input, and checks properties of it. The
//! binaries in `fuzz/` only connect these functions to libFuzzer.
//!
//! Invariant: this crate does no I/O and does not depend on libFuzzer, so `cargo test` can run the
//! seed corpus and the regression files on stable Rust.

mod differential;
mod parsers;
mod plays;
mod replay;

use followspec_spec::Rules;

pub use differential::{check_agreement, check_laws, check_sequence};
pub use parsers::{check_expressions, check_records, check_scenarios};
pub use plays::check_plays;
pub use replay::replay;

/// On success, the rules that the input reached. The seed corpus must reach all of them.
pub type FuzzResult = Result<Rules, FuzzFailure>;

#[derive(Debug)]
pub struct FuzzFailure {
    pub reproducer: Reproducer,
    pub explanation: String,
}

/// What to save in `tests/regressions`.
#[derive(Debug)]
pub enum Reproducer {
    /// The failing calls, shrunk.
    Records(String),
    /// The failing play, shrunk.
    Scenario(String),
    /// The fuzzer's own input, once the fuzzer has minimised it.
    Input,
}
