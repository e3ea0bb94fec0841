//! The JSON keys that `check` and `conform` have in common.

use serde::Serialize;

use super::tally::ConformanceTally;
use crate::property::PropertyJson;
use followspec_common::json::OrderedMap;
use followspec_spec::{Erratum, Law, Rule};

#[derive(Serialize)]
pub struct TallyJson {
    mismatches: u64,
    borderline: u64,
    allowed: u64,
    fits: Option<Vec<&'static str>>,
    undecided: Vec<&'static str>,
    by_rule: OrderedMap<&'static str, u64>,
    by_field: OrderedMap<&'static str, u64>,
    violations: u64,
    by_law: OrderedMap<&'static str, u64>,
    laws: OrderedMap<&'static str, u64>,
    judged: u64,
    exempt: u64,
    uncompared: Vec<&'static str>,
    without_effects: u64,
    unexercised: Vec<&'static str>,
    properties: Vec<PropertyJson>,
}

impl TallyJson {
    pub fn of(tally: &ConformanceTally) -> TallyJson {
        let fitting = tally.fit.nearest_reading(tally.reading);
        let of_rule = |rule: Rule| (rule.id(), tally.rule_counts(rule).mismatches);
        let unapplied = Law::ALL.iter().copied().filter(|&law| tally.law_counts(law).applied == 0);
        TallyJson {
            mismatches: tally.mismatches,
            borderline: tally.borderline,
            allowed: tally.allowed,
            fits: fitting.map(|reading| reading.errata().map(Erratum::id).collect()),
            undecided: tally.fit.undecided().map(Erratum::id).collect(),
            by_rule: tally.mismatching_rules().map(of_rule).collect(),
            by_field: tally.by_field.iter().map(|(field, &count)| (field.name(), count)).collect(),
            violations: tally.violations,
            by_law: tally
                .broken_laws()
                .map(|law| (law.id(), tally.law_counts(law).broken))
                .collect(),
            laws: Law::ALL.iter().map(|&law| (law.id(), tally.law_counts(law).applied)).collect(),
            judged: tally.judged,
            exempt: tally.exempt,
            uncompared: tally.uncompared(),
            without_effects: tally.without_effects,
            unexercised: tally
                .unfired_rules()
                .map(Rule::id)
                .chain(unapplied.map(Law::id))
                .collect(),
            properties: tally.properties.to_json(),
        }
    }
}
