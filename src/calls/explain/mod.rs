//! Explains why one call did what it did, for `followspec explain` and the reports of failures.

mod counterfactual;
mod history;
mod report;
mod text;

pub use history::explain_history;
pub use report::{ExplainReport, OutcomeDiff};
pub use text::explain_call;

use crate::{Case, Field, Outcome, OutputSet, Part};
use followspec_spec::fields::Value;
use followspec_spec::{Comparison, Rule};

#[derive(Clone, Debug)]
pub struct Explanation {
    pub case: Case,
    pub outcome: Outcome,
    pub steps: Vec<ExplanationStep>,
    near_misses: Vec<NearMiss>,
    other_readings: Vec<OtherReading>,
    /// The outputs that would change if rounding error flipped a comparison.
    rounding_sensitive: OutputSet,
}

/// One thing that happened in the call.
#[derive(Clone, Debug)]
pub enum ExplanationStep {
    /// The reasons are the facts without which the rule would not have fired.
    Fired { rule: Rule, reasons: Vec<Fact> },
    /// A comparison kept a rule from firing.
    Blocked { rule: Rule, comparison: Comparison },
    /// A comparison that guards no rule determined these outputs.
    Decided { comparison: Comparison, outputs: OutputSet },
}

/// A fact about a call, actual or hypothetical.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    Field(Field, Value),
    Presence { part: Part, is_present: bool },
    Comparison(Comparison),
}

/// A rule that any one of these changes would have fired. A comparison keeps its actual result.
#[derive(Clone, Debug)]
struct NearMiss {
    rule: Rule,
    needs: Vec<Fact>,
}

/// A reading under which the call behaves differently.
#[derive(Clone, Debug)]
struct OtherReading {
    /// The option that selects it, such as `with gap-probe`.
    option: String,
    /// The rules that fire only under the other reading.
    gained: Vec<Rule>,
    /// The rules that fire only under the original one.
    lost: Vec<Rule>,
    outcome: Outcome,
    outputs: OutputSet,
}
