//! What each release promised, held against this one. tests/release/1.0 has that release's files,
//! and each later folder has what its release added. They never change. A later release may add
//! keys, ids and flags, and may correct a result.

mod formats;
mod interface;
mod licences;
mod saved;
