//! Integration tests across the crates. Most are differential tests of the engine against the
//! model, or check both against the laws and against the game's recorded answers.

mod batches;
mod dialects;
mod effort;
mod fault_injection;
mod float_edge_cases;
mod fuzz_seeds;
mod live_controller;
mod party;
mod physx;
mod plays;
mod ports_in_runs;
mod properties;
mod public_api;
mod recorded_answers;
mod scenario_texts;
mod scenarios;
mod variables;
mod verify;

/// The root of the repository.
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
