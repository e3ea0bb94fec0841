//! How hard the property tests try. They are the same on every run, unless the environment says:
//!
//! - `FOLLOWSPEC_SEED`: which cases are made. The default is 1.
//! - `FOLLOWSPEC_EFFORT`: how many times the usual number of cases.

use proptest::test_runner::{Config, RngSeed};

/// The seed is printed, so a failing test shows how to repeat it.
pub fn seed() -> u64 {
    let seed = number("FOLLOWSPEC_SEED");
    println!("FOLLOWSPEC_SEED={seed} FOLLOWSPEC_EFFORT={}", number("FOLLOWSPEC_EFFORT"));
    seed
}

pub fn cases(usual: u32) -> u32 {
    u32::try_from(u64::from(usual) * number("FOLLOWSPEC_EFFORT")).expect("fewer than 2³² cases")
}

/// For proptest.
pub fn config(usual_cases: u32) -> Config {
    Config {
        cases: cases(usual_cases),
        rng_seed: RngSeed::Fixed(seed()),
        failure_persistence: None,
        ..Config::default()
    }
}

fn number(variable: &str) -> u64 {
    let Ok(text) = std::env::var(variable) else { return 1 };
    match text.parse() {
        Ok(number) if number > 0 => number,
        _ => panic!("{variable} must be a whole number above 0, not `{text}`"),
    }
}
