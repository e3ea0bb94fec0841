//! The reports of the `run`, `compare` and `sweep` commands, as text, JSON, CSV and HTML.
//!
//! [`run_and_compare`] drives the simulator and returns the reports. The HTML pages are drawn in the
//! browser by the scripts in `web/`, from JSON that the `html` module embeds.
//!
//! Invariant: this crate does no I/O, and every format of a report shows the same `Verdict`. The
//! scripts display results, and judge nothing themselves.

mod compare;
mod export;
mod html;
mod passing_ranges;
mod run;
mod runner;
mod stats;
mod suite;
mod sweep;

pub use compare::CompareReport;
pub use export::{frame_csv_header, frame_csv_rows, frame_trace_records};
pub use html::{PageTooLargeError, PlayData, ReplayData, ReplayPage, SweepPage};
pub use run::RunReport;
pub use runner::{RunConfig, ScenarioOrigin, run_and_compare};
pub use suite::{SuiteEntry, SuiteReport};
pub use sweep::{SweepReport, VariantFormatter};
