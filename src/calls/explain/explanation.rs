//! Why one call did what it did, as data. `story` finds it, and `words` tells it.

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
    /// What would change if rounding decided a comparison the other way.
    pub rounding_sensitive: OutputSet,
}

/// One thing that happened in the call.
#[derive(Clone, Debug)]
pub enum ExplanationStep {
    /// The reasons are the facts without which the rule would not have fired.
    Fired { rule: Rule, reasons: Vec<Fact> },
    /// A comparison kept a rule from firing.
    Blocked { rule: Rule, comparison: Comparison },
    /// A comparison on which no rule hangs settled these outputs.
    Decided { comparison: Comparison, outputs: OutputSet },
}

/// Something that is so in a call, or that could have been.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    Field(Field, Value),
    Presence { part: Part, is_there: bool },
    Comparison(Comparison),
}

/// A rule that any one of these changes would have fired. A comparison is given as it really was.
#[derive(Clone, Debug)]
pub struct NearMiss {
    pub rule: Rule,
    pub needs: Vec<Fact>,
}

/// A reading under which the call goes otherwise.
#[derive(Clone, Debug)]
pub struct OtherReading {
    pub change: ReadingChange,
    pub gained: Vec<Rule>,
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
        self.steps.iter().filter_map(|happening| match happening {
            ExplanationStep::Fired { rule, .. } => Some(*rule),
            ExplanationStep::Blocked { .. } | ExplanationStep::Decided { .. } => None,
        })
    }
}
