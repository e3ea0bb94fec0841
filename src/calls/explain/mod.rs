//! Answers "why did that happen?", by asking the model.

mod difference;
mod explanation;
mod report;
mod story;
mod what_if;
mod words;

pub use difference::OutcomeDiff;
pub use explanation::{Explanation, ExplanationStep, Fact};
pub use report::ExplainReport;
pub use story::explain_call;
pub use words::TextSection;
