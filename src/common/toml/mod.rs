//! Reads TOML files, with errors that give a line number.

mod complaint;
mod document;
mod setting;

pub use complaint::Complaint;
pub use document::Document;
pub use setting::{Leaf, Result, Setting};
