//! Conformance testing: compares another implementation's answers with the model's.
//!
//! The answers come from a log of the game ([`check_log`], for `followspec check`) or from a port
//! that is asked generated test vectors ([`check_port`], for `followspec conform`). Either way, each
//! answer is compared under [`CompareOptions`] and added to a [`ConformanceTally`], which supplies
//! most of the report.

mod compare;
mod coverage;
mod log;
mod port;
mod reading_fit;
mod report;
mod tally;
mod vectors;

pub use compare::{Allowance, CompareOptions, MatchResult, parse_tolerance};
pub use log::{CheckReport, CheckedLog, check_log};
pub use port::{CheckedPort, ConformError, ConformReport, check_port};
pub use tally::{ConformanceTally, SHOWN_WRONG_ANSWERS, WrongAnswer};
pub use vectors::{TestVectors, conformance_cases};
