//! End-to-end tests of the command line. They run the binary in a scratch folder, through
//! `harness`.

mod check;
mod compare;
mod conditions;
mod defaults;
#[cfg(unix)]
mod docs;
mod explain;
mod frames;
mod harness;
mod help;
mod histories;
mod logs;
#[cfg(unix)]
mod outputs;
mod party;
mod physics;
mod plays;
#[cfg(unix)]
mod pooled_ports;
mod ports;
#[cfg(unix)]
mod processes;
mod properties;
mod prove;
mod prove_histories;
mod release;
mod runs;
mod scenarios;
mod serialisers;
#[cfg(unix)]
mod solvers;
mod suites;
mod temporal_conditions;
mod unjudged;
mod verdicts;
mod verify;
mod windows;
