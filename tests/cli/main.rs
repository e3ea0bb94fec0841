//! The command line, as a user meets it.

mod check;
mod compare;
mod conditions;
mod defaults;
#[cfg(unix)]
mod docs;
mod explain;
mod help;
mod logs;
#[cfg(unix)]
mod outputs;
mod party;
mod physics;
mod plays;
mod ports;
#[cfg(unix)]
mod processes;
mod properties;
mod prove;
mod release;
mod runs;
mod scenarios;
mod serialisers;
mod shell;
mod unjudged;
mod verdicts;
mod verify;
