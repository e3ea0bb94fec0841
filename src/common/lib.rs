//! Small pieces that every crate of the workbench uses.

pub mod json;
pub mod parallel;
pub mod render;
pub mod saved;
pub mod text;
pub mod toml;
pub mod verdict;
