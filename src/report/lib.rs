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
pub use frames::{frame_csv_header, frame_csv_rows, frame_trace_records};
pub use page::PageTooLargeError;
pub use replay::{ReplayData, ReplayPage};
pub use run::RunReport;
pub use sweep::SweepReport;
pub use sweep_page::SweepPage;
pub use variants::VariantFormatter;
pub use way::{RunConfig, ScenarioOrigin, run_and_compare};
