//! The `verify` command: differential testing of the engine against the model. The two must agree
//! bit for bit, and neither may violate a law.

mod differential;
mod exhaustive;
mod failure;
mod paths;
mod random;
mod report;

pub use differential::{DifferentialTester, VerifyStats};
pub use exhaustive::{ExhaustiveStats, run_exhaustive};
pub use failure::{Canary, Context, VerifyFailure};
pub use paths::PathCoverage;
pub use random::{generate_case, run_random};
pub use report::VerifyReport;
