//! Checks of single calls: properties, the model against the engine, and logs and ports against the model.

pub mod conformance;
pub mod expr;
pub mod property;
pub mod search;
pub mod verify;
