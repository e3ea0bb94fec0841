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

pub use agreement::Agreement;
pub use canary::Canary;
pub use exhaustive::{Explored, exhaustive};
pub use finding::Finding;
pub use neighbours::Coverage;
pub use oracle::Oracle;
pub use random::{case, random};
pub use report::VerifyReport;
pub use sequence::{Moment, Sequence};
