//! Which rules read and write each field, and a check of those lists against the model.

use std::collections::BTreeSet;

use followspec::call::{Case, Field, Outputs, Part};
use followspec::cases::{Lever, alternatives};
use followspec::explain::Entry;
use followspec::spec::{Call, Rule};

use crate::operations::OPERATIONS;

/// The fields under an entry's `Reads` or `Writes`, with those of the operations that it names.
pub fn fields(entry: &str, label: &str) -> BTreeSet<String> {
    let expand = |name: &str| match name.strip_suffix("()") {
        Some(name) => fields(OPERATIONS.iter().find(|it| it.0 == name).expect(name).2, label),
        None => {
            assert!(
                Field::named(name).is_some() || ["player", "following"].contains(&name),
                "{name}"
            );
            BTreeSet::from([name.to_owned()])
        }
    };
    Entry::parse(entry).item(label).split_whitespace().flat_map(expand).collect()
}

fn by_rule(label: &str) -> Vec<BTreeSet<String>> {
    Rule::ALL.iter().map(|rule| fields(rule.entry(), label)).collect()
}

/// The timer of `late.failsafe` runs whether or not the rule fires.
fn involved(case: &Case) -> impl Iterator<Item = Rule> + use<> {
    case.model().rules.iter().chain((case.call == Call::LateUpdate).then_some(Rule::LateFailsafe))
}

fn sample(count: u64) -> impl Iterator<Item = Case> {
    (0..count).map(|index| followspec::verify::case(0, index * 16))
}

#[test]
fn rules_write_what_their_entries_say() {
    let writes = by_rule("Writes");
    let mut unseen = writes.clone();
    for case in sample(20_000) {
        let rules: Vec<Rule> = involved(&case).collect();
        for changed in Outputs::of_entities(&case.before, &case.model().after, 0.0).iter() {
            let declared = rules.iter().any(|&rule| writes[rule as usize].contains(changed.name()));
            assert!(declared, "none of {rules:?} says that it writes {changed}");
            rules.iter().for_each(|&rule| _ = unseen[rule as usize].remove(changed.name()));
        }
    }
    assert!(unseen.iter().all(BTreeSet::is_empty), "declared and never written: {unseen:?}");
}

#[test]
fn rules_read_no_more_than_their_entries_say() {
    let reads = by_rule("Reads");
    for case in sample(1500) {
        let nudged =
            Lever::all().filter_map(|it| Some((it.field, it.moved(&case, it.get(&case)? + 1.5))));
        for (field, other) in alternatives(&case).chain(nudged) {
            let is_own = |name: &str| field.part == Part::Entity && name == field.key();
            if Outputs::of_outcomes(&case.model(), &other.model())
                .iter()
                .any(|it| !is_own(it.name()))
            {
                let mut rules = involved(&case).chain(involved(&other));
                let declared = rules.any(|rule| reads[rule as usize].contains(&field.to_string()));
                assert!(declared, "none of {:?} says that it reads {field}", case.model().rules);
            }
        }
    }
}
