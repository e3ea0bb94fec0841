//! What a rule or an operation reads and writes, with all that its operations do.

use super::subject::Subject;
use followspec_spec::catalogue::{Input, Operation};

pub fn reads(step: Subject) -> Vec<Subject> {
    match step {
        Subject::Rule(rule) => {
            let entry = rule.entry();
            gathered(&[entry.asks, entry.reads].concat(), entry.uses, reads)
        }
        Subject::Operation(operation) => {
            gathered(operation.entry().reads, operation.entry().uses, reads)
        }
        _ => Vec::new(),
    }
}

pub fn writes(step: Subject) -> Vec<Subject> {
    match step {
        Subject::Rule(rule) => gathered(rule.entry().writes, rule.entry().uses, writes),
        Subject::Operation(operation) => {
            gathered(operation.entry().writes, operation.entry().uses, writes)
        }
        _ => Vec::new(),
    }
}

/// Its own inputs and those of its operations, in alphabetical order.
fn gathered(
    own: &[Input],
    uses: &[Operation],
    access: fn(Subject) -> Vec<Subject>,
) -> Vec<Subject> {
    let mut fields: Vec<Subject> = own.iter().copied().map(Subject::from).collect();
    for &operation in uses {
        fields.extend(access(Subject::Operation(operation)));
    }
    fields.sort_by_key(|field| field.id());
    fields.dedup();
    fields
}
