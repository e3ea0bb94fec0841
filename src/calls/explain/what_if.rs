//! The call again, with one thing changed at a time.

use super::explanation::Fact;
use crate::generator::discrete_variations;
use crate::{Case, Field, Outcome, Part, Trace};
use followspec_spec::Rule;
use followspec_spec::fields::Value;

/// The call with one thing otherwise.
pub struct Counterfactual {
    pub change: Change,
    /// The rules that no longer fire, in order.
    pub lost: Vec<Rule>,
    /// Those that fire now.
    pub gained: Vec<Rule>,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Field {
        field: Field,
        from: Value,
        to: Value,
    },
    Presence(Part),
    /// The nth comparison is decided the other way.
    Comparison(usize),
}

impl Counterfactual {
    pub fn all(case: &Case, trace: &Trace) -> Vec<Counterfactual> {
        let mut all = Vec::new();
        let mut add = |change: Change, other: Trace| {
            let lost = rules_only_in(trace, &other);
            let gained = rules_only_in(&other, trace);
            all.push(Counterfactual { change, lost, gained, outcome: other.outcome });
        };
        for nth in 0..trace.comparisons.len() {
            add(Change::Comparison(nth), Trace::with_flipped(case, 1 << nth));
        }
        for part in [Part::Following, Part::Player] {
            add(Change::Presence(part), Trace::new(&part.toggle_presence(case)));
        }
        for (field, other) in discrete_variations(case) {
            if let (Some(from), Some(to)) = (field.get(case), field.get(&other)) {
                add(Change::Field { field, from, to }, Trace::new(&other));
            }
        }
        all
    }
}

/// The rules that fire in one trace and not in the other.
pub fn rules_only_in(one: &Trace, other: &Trace) -> Vec<Rule> {
    one.rules().filter(|&rule| !other.outcome.rules.contains(rule)).collect()
}

impl Change {
    /// How things really stand.
    pub fn actual(self, case: &Case, trace: &Trace) -> Fact {
        match self {
            Change::Field { field, from, .. } => Fact::Field(field, from),
            Change::Presence(part) => Fact::Presence { part, is_there: part.is_present_in(case) },
            Change::Comparison(nth) => Fact::Comparison(trace.comparisons[nth]),
        }
    }

    /// What was missing.
    pub fn hypothetical(self, case: &Case, trace: &Trace) -> Fact {
        match self {
            Change::Field { field, to, .. } => Fact::Field(field, to),
            Change::Presence(part) => Fact::Presence { part, is_there: !part.is_present_in(case) },
            Change::Comparison(nth) => Fact::Comparison(trace.comparisons[nth]),
        }
    }
}
