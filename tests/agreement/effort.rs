//! The seed and case count of the property tests. They are fixed, unless the environment sets them:
//!
//! - `FOLLOWSPEC_SEED`: the random seed. The default is 1.
//! - `FOLLOWSPEC_EFFORT`: a multiplier for the number of cases.

use proptest::test_runner::{Config, RngSeed};

/// The seed is printed, so a failing test shows how to repeat it.
pub fn seed() -> u64 {
    let seed = env_number("FOLLOWSPEC_SEED");
    println!("FOLLOWSPEC_SEED={seed} FOLLOWSPEC_EFFORT={}", env_number("FOLLOWSPEC_EFFORT"));
    seed
}

pub fn cases(default: u32) -> u32 {
    u32::try_from(u64::from(default) * env_number("FOLLOWSPEC_EFFORT"))
        .expect("fewer than 2³² cases")
}

/// The configuration for proptest.
pub fn config(default_cases: u32) -> Config {
    Config {
        cases: cases(default_cases),
        rng_seed: RngSeed::Fixed(seed()),
        failure_persistence: None,
        ..Config::default()
    }
}

fn env_number(variable: &str) -> u64 {
    let Ok(text) = std::env::var(variable) else { return 1 };
    match text.parse() {
        Ok(number) if number > 0 => number,
        _ => panic!("{variable} must be a whole number above 0, not `{text}`"),
    }
}
