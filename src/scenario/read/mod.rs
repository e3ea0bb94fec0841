//! From a file's text to a scenario, or to a complaint at its line.

mod acts;
mod boxes;
mod expectations;
mod file;
mod followers;
mod grid;
mod keys;
mod naming;
mod party;
mod play;
mod rehearsal;
mod text;
mod warnings;

pub use file::parse;
pub use text::{looks_like_records, read_toml_text};
