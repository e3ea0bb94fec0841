//! The WebAssembly module behind the site's pages. It is the browser's counterpart of src/cli.
//!
//! Each exported function takes a JSON request, and a [`host::Host`] if it needs one. It returns a
//! JSON response, or throws a message for the user. The scripts in src/web/app call them in a web
//! worker. Nothing type-checks that boundary, so rename a function or a key on both sides at once.
//!
//! Invariant: this crate only converts requests and responses. The behaviour is in the crates that
//! the command line uses too.

mod check;
mod host;
mod playground;
mod reference;
mod response;
