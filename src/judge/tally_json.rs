//! The JSON keys that `check` and `conform` have in common.

use serde::Serialize;

use super::tally::Tally;
use crate::json::Object;
use crate::spec::{Erratum, Rule};

#[derive(Serialize)]
pub struct TallyJson {
    mismatches: u64,
    borderline: u64,
    allowed: u64,
    fits: Option<Vec<&'static str>>,
    undecided: Vec<&'static str>,
    by_rule: Object<&'static str, u64>,
    by_field: Object<&'static str, u64>,
}

impl TallyJson {
    pub fn of(tally: &Tally) -> TallyJson {
        let fitting = tally.fit.nearest(tally.reading);
        let of_rule = |rule: Rule| (rule.id(), tally.of_rule(rule).mismatches);
        TallyJson {
            mismatches: tally.mismatches,
            borderline: tally.borderline,
            allowed: tally.allowed,
            fits: fitting.map(|reading| reading.errata().map(Erratum::id).collect()),
            undecided: tally.fit.undecided().map(Erratum::id).collect(),
            by_rule: tally.mismatching_rules().map(of_rule).collect(),
            by_field: tally.by_field.iter().map(|(field, &count)| (field.name(), count)).collect(),
        }
    }
}
