//! Explains why one call did what it did, for `followspec explain` and the reports of failures.
//!
//! This file defines an [`Explanation`] as data. `counterfactual` computes one by rerunning the
//! model with single changes, and `text` formats it.

mod counterfactual;
mod report;
mod text;

pub use report::{ExplainReport, OutcomeDiff};
pub use text::{TextSection, explain_call};

use crate::{Case, Field, Outcome, OutputSet, Part};
use followspec_spec::fields::Value;
use followspec_spec::{Comparison, Erratum, Reading, Rule};

#[derive(Clone, Debug)]
pub struct Explanation {
    pub case: Case,
    pub outcome: Outcome,
    pub steps: Vec<ExplanationStep>,
    pub near_misses: Vec<NearMiss>,
    pub other_readings: Vec<OtherReading>,
    /// The outputs that would change if rounding error flipped a comparison.
    pub rounding_sensitive: OutputSet,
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
pub struct NearMiss {
    pub rule: Rule,
    pub needs: Vec<Fact>,
}

/// A reading under which the call behaves differently.
#[derive(Clone, Debug)]
pub struct OtherReading {
    pub change: ReadingChange,
    /// The rules that fire only under the other reading.
    pub gained: Vec<Rule>,
    /// The rules that fire only under the original one.
    pub lost: Vec<Rule>,
    pub outcome: Outcome,
    pub outputs: OutputSet,
}

#[derive(Clone, Copy, Debug)]
pub enum ReadingChange {
    Whole(Reading),
    With(Erratum),
    Without(Erratum),
}

impl Explanation {
    /// The rules in the order in which they fired.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        self.steps.iter().filter_map(|step| match step {
            ExplanationStep::Fired { rule, .. } => Some(*rule),
            ExplanationStep::Blocked { .. } | ExplanationStep::Decided { .. } => None,
        })
    }
}
