//! What runs, comparisons and sweeps come to: for people, and as JSON, CSV and HTML.

mod compare;
mod csv;
mod drift;
mod frames;
mod front_end;
mod laws;
mod page;
mod parting;
mod recording;
mod remark;
mod replay;
mod run;
mod score;
mod sweep;
mod sweep_page;
mod trouble;
mod variants;
mod way;

pub use compare::CompareReport;
pub use frames::{frame_header, frame_records, frame_rows};
pub use page::TooLarge;
pub use replay::{Replay, ReplayData};
pub use run::RunReport;
pub use sweep::SweepReport;
pub use sweep_page::SweepPage;
pub use variants::Variants;
pub use way::{ScenarioOrigin, Way, run_ways};
