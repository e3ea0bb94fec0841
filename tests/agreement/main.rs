//! The model against the engine, and both against the laws and the observed answers.

mod algebra;
mod batches;
mod dialects;
mod effort;
mod generator;
mod library;
mod party;
mod pilot;
mod planted;
mod planter;
mod plays;
mod ports_in_runs;
mod properties;
mod readouts;
mod recorded;
mod scenario_texts;
mod scenarios;
mod seeds;
mod strategies;

/// The root of the repository.
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
