//! The `verify` command: differential testing of the engine against the model. The two must agree
//! bit for bit, and neither may violate a law.
//!
//! | module | job |
//! |---|---|
//! | `differential` | The test oracle: runs cases on both implementations, and counts the results |
//! | `random` | Random testing, on single calls and on sequences of calls |
//! | `exhaustive` | A search that covers every execution path of the model |
//! | `paths` | What counts as a path, and the cases that are one change away from one |
//! | `failure` | A failing case and its explanation, and the injected bugs that test the tester |
//! | `report` | The text and JSON output |

mod differential;
mod exhaustive;
mod failure;
mod paths;
mod random;
mod report;

pub use differential::{DifferentialTester, Sequence, SequenceStep, VerifyStats};
pub use exhaustive::{ExhaustiveStats, run_exhaustive};
pub use failure::{Canary, VerifyFailure};
pub use paths::PathCoverage;
pub use random::{generate_case, run_random};
pub use report::VerifyReport;
