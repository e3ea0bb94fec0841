//! The command line, as a user meets it.

mod check;
mod dialects;
#[cfg(unix)]
mod docs;
mod explain;
mod logs;
mod physics;
#[cfg(unix)]
mod ports;
mod scenarios;
mod shell;
mod verify;
