//! A value that the command line gives a key, in place of the file's.

use super::key::Key;
use super::names::Owner;

#[derive(Clone, Debug)]
pub struct KeyChange {
    pub owner: Owner,
    pub key: Key,
    /// As TOML spells it.
    pub value: String,
    pub warnings: Vec<String>,
}
