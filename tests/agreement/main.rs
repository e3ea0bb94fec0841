//! The model against the engine, and both against the laws and the observed answers.

mod algebra;
mod batches;
mod generator;
mod properties;
mod recorded;
mod scenarios;
mod seeds;
mod strategies;
