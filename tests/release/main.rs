//! What each release promised, held against this one. The folder `1.0` has that release's files,
//! and `1.1` has what that one added. They never change. A later release may add keys, ids and
//! flags, and may correct a result.

mod formats;
mod interface;
mod library_1_0;
mod library_1_1;
mod licences;
mod saved;
mod shapes;
#[allow(dead_code)]
#[path = "../cli/shell.rs"]
mod shell;
