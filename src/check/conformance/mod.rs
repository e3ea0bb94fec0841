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
pub use check::{CheckedLog, check};
pub use check_report::CheckReport;
pub use conform::{ConformError, TestedPort, conform};
pub use conform_report::ConformReport;
pub use fit::{Fit, Side};
pub use laws::{Lawfulness, Laws};
pub use questions::questions;
pub use standard::{Judgement, Standard, tolerance};
pub use tally::{Tally, WrongAnswer};
pub use vectors::PortCases;
pub use wrong_answers::wrong_answers;
