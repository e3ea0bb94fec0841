//! Holds the model against the engine, and both against the laws.

mod agreement;
mod canary;
mod exhaustive;
mod finding;
mod neighbours;
mod oracle;
mod path;
mod random;
mod report;
mod sequence;

pub use agreement::VerifyStats;
pub use canary::Canary;
pub use exhaustive::{ExhaustiveStats, run_exhaustive};
pub use finding::VerifyFailure;
pub use neighbours::PathCoverage;
pub use oracle::DifferentialTester;
pub use random::{generate_case, run_random};
pub use report::VerifyReport;
pub use sequence::{Sequence, SequenceStep};
