//! Utilities shared by the workbench's crates: text and JSON formatting, TOML reading, the
//! [`Report`](render::Report) and [`Verdict`](verdict::Verdict) that commands return, and an
//! abstraction over threads.
//!
//! Invariant: this crate does no I/O and starts no threads, so it builds for WebAssembly. It names
//! the model's types, but never runs the model.

pub mod document;
pub mod json;
pub mod render;
pub mod saved_failure;
pub mod shell;
pub mod text;
pub mod toml;
pub mod verdict;
pub mod workers;
