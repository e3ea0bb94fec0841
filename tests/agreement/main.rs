//! The model against the engine, and both against the laws and the observed answers.

mod algebra;
mod batches;
#[path = "../common/effort.rs"]
mod effort;
mod generator;
mod library;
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
