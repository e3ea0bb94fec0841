//! The JSON keys that `check` and `conform` have in common.

use serde::Serialize;

use super::tally::Tally;
use crate::property::PropertyJson;
use followspec_common::json::Object;
use followspec_spec::{Erratum, Law, Rule};

#[derive(Serialize)]
pub struct TallyJson {
    mismatches: u64,
    borderline: u64,
    allowed: u64,
    fits: Option<Vec<&'static str>>,
    undecided: Vec<&'static str>,
    by_rule: Object<&'static str, u64>,
    by_field: Object<&'static str, u64>,
    violations: u64,
    by_law: Object<&'static str, u64>,
    laws: Object<&'static str, u64>,
    judged: u64,
    exempt: u64,
    uncompared: Vec<&'static str>,
    without_effects: u64,
    unexercised: Vec<&'static str>,
    properties: Vec<PropertyJson>,
}

impl TallyJson {
    pub fn of(tally: &Tally) -> TallyJson {
        let fitting = tally.fit.nearest(tally.reading);
        let of_rule = |rule: Rule| (rule.id(), tally.of_rule(rule).mismatches);
        let unapplied = Law::ALL.iter().copied().filter(|&law| tally.of_law(law).applied == 0);
        TallyJson {
            mismatches: tally.mismatches,
            borderline: tally.borderline,
            allowed: tally.allowed,
            fits: fitting.map(|reading| reading.errata().map(Erratum::id).collect()),
            undecided: tally.fit.undecided().map(Erratum::id).collect(),
            by_rule: tally.mismatching_rules().map(of_rule).collect(),
            by_field: tally.by_field.iter().map(|(field, &count)| (field.name(), count)).collect(),
            violations: tally.violations,
            by_law: tally.broken_laws().map(|law| (law.id(), tally.of_law(law).broken)).collect(),
            laws: Law::ALL.iter().map(|&law| (law.id(), tally.of_law(law).applied)).collect(),
            judged: tally.judged,
            exempt: tally.exempt,
            uncompared: tally.uncompared(),
            without_effects: tally.without_effects,
            unexercised: tally
                .unfired_rules()
                .map(Rule::id)
                .chain(unapplied.map(Law::id))
                .collect(),
            properties: tally.properties.json(),
        }
    }
}
