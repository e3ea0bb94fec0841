//! The fields that a rule or an operation reads and writes, according to the catalogue. They
//! include, transitively, those of the operations that it uses. The tests check the catalogue
//! against the model.

use followspec_spec::catalogue::{Input, Operation};
use itertools::Itertools;

use super::subject::Subject;

pub fn fields_read(step: Subject) -> Vec<Subject> {
    match step {
        Subject::Rule(rule) => {
            let entry = rule.entry();
            with_operations(&[entry.asks, entry.reads].concat(), entry.uses, fields_read)
        }
        Subject::Operation(operation) => {
            with_operations(operation.entry().reads, operation.entry().uses, fields_read)
        }
        _ => Vec::new(),
    }
}

pub fn fields_written(step: Subject) -> Vec<Subject> {
    match step {
        Subject::Rule(rule) => {
            with_operations(rule.entry().writes, rule.entry().uses, fields_written)
        }
        Subject::Operation(operation) => {
            with_operations(operation.entry().writes, operation.entry().uses, fields_written)
        }
        _ => Vec::new(),
    }
}

/// A step's own fields and those of the operations that it uses, in alphabetical order.
fn with_operations(
    own: &[Input],
    uses: &[Operation],
    access: fn(Subject) -> Vec<Subject>,
) -> Vec<Subject> {
    let own = own.iter().copied().map(Subject::from);
    let inherited = uses.iter().flat_map(|&operation| access(Subject::Operation(operation)));
    own.chain(inherited).sorted_by_key(|field| field.id()).dedup().collect()
}

#[cfg(test)]
mod tests {
    use followspec_calls::generator::{FloatInput, discrete_variations};
    use followspec_calls::{Case, Field, Followjump, Output, OutputSet, toggle_erratum};
    use followspec_spec::{Call, Erratum, Rule};

    use super::*;

    /// Whenever one of these rules changes this field, another rule that writes it fires too.
    const NEVER_ALONE: [&str; 4] = [
        "party.fly animstate",
        "party.fly.beetle animstate",
        "party.fly.moth animstate",
        "party.fly.moth overrideanim",
    ];

    fn by_rule(access: fn(Subject) -> Vec<Subject>) -> Vec<Vec<Subject>> {
        Rule::ALL.iter().map(|&rule| access(Subject::Rule(rule))).collect()
    }

    /// The timer of `late.failsafe` runs whether or not the rule fires.
    fn involved(case: &Case) -> Vec<Rule> {
        let mut rules: Vec<Rule> = case.model().rules.iter().collect();
        if case.call == Call::LateUpdate {
            rules.push(Rule::LateFailsafe);
        }
        rules
    }

    fn sample(count: u64) -> impl Iterator<Item = Case> {
        (0..count).map(|index| followspec_check::verify::generate_case(0, index * 16))
    }

    #[test]
    fn rules_write_what_their_entries_say() {
        let declared = by_rule(fields_written);
        let mut unseen = declared.clone();
        for case in sample(20_000) {
            let rules = involved(&case);
            let changed = OutputSet::diff_entities(&case.before, &case.model().after, 0.0);
            for field in changed.iter().filter_map(Output::field) {
                let written = Subject::Field(field);
                let mut writers = rules.clone();
                writers.retain(|&rule| declared[rule as usize].contains(&written));
                writers.dedup();
                assert!(!writers.is_empty(), "none of {rules:?} says that it writes {field}");
                // Of two rules that claim a change, neither has been seen to make it.
                if let [only] = writers[..] {
                    unseen[only as usize].retain(|&other| other != written);
                }
            }
        }
        let mut claims = Vec::new();
        for (rule, fields) in Rule::ALL.iter().zip(unseen) {
            claims.extend(fields.into_iter().map(|field| format!("{rule} {}", field.id())));
        }
        assert_eq!(claims, NEVER_ALONE, "a rule says that it writes a field, and is not seen to");
    }

    #[test]
    fn rules_read_no_more_than_their_entries_say() {
        let declared = by_rule(fields_read);
        for case in sample(1500) {
            let mut others: Vec<(Field, Case)> = discrete_variations(&case).collect();
            for input in FloatInput::all() {
                if let Some(number) = input.get(&case) {
                    others.push((input.field, input.with_value(&case, number + 1.5)));
                }
            }
            for (field, other) in others {
                let changed = OutputSet::diff_outcomes(&case.model(), &other.model());
                if changed.iter().any(|output| output.field() != Some(field)) {
                    let rules = [involved(&case), involved(&other)].concat();
                    let read = Subject::Field(field);
                    let is_declared =
                        rules.iter().any(|&rule| declared[rule as usize].contains(&read));
                    assert!(is_declared, "none of {rules:?} says that it reads {field}");
                }
            }
        }
    }

    #[test]
    fn errata_change_no_more_than_their_entries_say() {
        for case in sample(20_000) {
            for &erratum in Erratum::ALL {
                let [one, other] = [case.reading, toggle_erratum(case.reading, erratum)]
                    .map(|reading| case.with_reading(reading, Followjump::Omitted).model().after);
                for field in
                    OutputSet::diff_entities(&one, &other, 0.0).iter().filter_map(Output::field)
                {
                    assert!(
                        field.is_listed_in(erratum.entry().changes),
                        "{erratum} changes {field}"
                    );
                }
            }
        }
    }
}
