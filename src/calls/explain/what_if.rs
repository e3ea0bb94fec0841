//! The call again, with one thing changed at a time.

use super::explanation::Fact;
use crate::generator::alternatives;
use crate::{Case, Field, Outcome, Part, Trace};
use followspec_spec::Rule;
use followspec_spec::fields::Value;

/// The call with one thing otherwise.
pub struct WhatIf {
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

impl WhatIf {
    pub fn all(case: &Case, trace: &Trace) -> Vec<WhatIf> {
        let mut all = Vec::new();
        let mut add = |change: Change, other: Trace| {
            let lost = only_in(trace, &other);
            let gained = only_in(&other, trace);
            all.push(WhatIf { change, lost, gained, outcome: other.outcome });
        };
        for nth in 0..trace.comparisons.len() {
            add(Change::Comparison(nth), Trace::overruled(case, 1 << nth));
        }
        for part in [Part::Following, Part::Player] {
            add(Change::Presence(part), Trace::of(&part.toggled(case)));
        }
        for (field, other) in alternatives(case) {
            if let (Some(from), Some(to)) = (field.get(case), field.get(&other)) {
                add(Change::Field { field, from, to }, Trace::of(&other));
            }
        }
        all
    }
}

/// The rules that fire in one trace and not in the other.
pub fn only_in(one: &Trace, other: &Trace) -> Vec<Rule> {
    one.rules().filter(|&rule| !other.outcome.rules.contains(rule)).collect()
}

impl Change {
    /// How things really stand.
    pub fn fact(self, case: &Case, trace: &Trace) -> Fact {
        match self {
            Change::Field { field, from, .. } => Fact::Field(field, from),
            Change::Presence(part) => Fact::Presence { part, is_there: part.is_in(case) },
            Change::Comparison(nth) => Fact::Comparison(trace.comparisons[nth]),
        }
    }

    /// What was missing.
    pub fn need(self, case: &Case, trace: &Trace) -> Fact {
        match self {
            Change::Field { field, to, .. } => Fact::Field(field, to),
            Change::Presence(part) => Fact::Presence { part, is_there: !part.is_in(case) },
            Change::Comparison(nth) => Fact::Comparison(trace.comparisons[nth]),
        }
    }
}
