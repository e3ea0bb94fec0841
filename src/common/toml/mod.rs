//! Reads TOML files, with errors that give a line number.

mod complaint;
mod document;
mod setting;

pub use complaint::Diagnostic;
pub use document::Document;
pub use setting::{Leaf, Node, Result};
