//! What release 1.0 promised, held against this one. The files in `1.0` were made by its binary,
//! and never change. A later release may add keys, ids and flags, and may correct a result.

mod formats;
mod interface;
mod library;
mod licences;
mod saved;
#[allow(dead_code)]
#[path = "../cli/shell.rs"]
mod shell;
