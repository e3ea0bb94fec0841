//! Judges other implementations: logs of the game, and ports that speak the step protocol.

mod check;
mod check_report;
mod conform;
mod conform_report;
mod features;
mod fit;
mod readings;
mod sections;
mod standard;
mod tally;
mod tally_json;
mod vectors;

pub use check::{CheckError, CheckedLog, check};
pub use check_report::CheckReport;
pub use conform::{TestedPort, conform};
pub use conform_report::ConformReport;
pub use fit::{Fit, Side};
pub use sections::COARSE;
pub use standard::{Judgement, Standard};
pub use tally::{Mismatch, Tally};
pub use vectors::PortCases;
