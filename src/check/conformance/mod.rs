//! Judges other implementations: logs of the game, and ports that speak the step protocol.

mod allowance;
mod check;
mod check_report;
mod conform;
mod conform_report;
mod features;
mod fit;
mod laws;
mod questions;
mod readings;
mod sections;
mod standard;
mod tally;
mod tally_json;
mod vectors;
mod verdict;
mod wrong_answers;

pub use allowance::Allowance;
pub use check::{CheckedLog, check_log};
pub use check_report::CheckReport;
pub use conform::{CheckedPort, ConformError, check_port};
pub use conform_report::ConformReport;
pub use fit::{ErratumSide, ReadingFit};
pub use laws::{LawResults, LawSet};
pub use questions::conformance_cases;
pub use standard::{CompareOptions, MatchResult, parse_tolerance};
pub use tally::{ConformanceTally, WrongAnswer};
pub use vectors::TestVectors;
pub use wrong_answers::find_wrong_answers;
