//! What a rule or an operation reads and writes, with all that its operations do.

use super::subject::Subject;
use followspec_spec::catalogue::{Input, Operation};

pub fn fields_read(step: Subject) -> Vec<Subject> {
    match step {
        Subject::Rule(rule) => {
            let entry = rule.entry();
            gathered(&[entry.asks, entry.reads].concat(), entry.uses, fields_read)
        }
        Subject::Operation(operation) => {
            gathered(operation.entry().reads, operation.entry().uses, fields_read)
        }
        _ => Vec::new(),
    }
}

pub fn fields_written(step: Subject) -> Vec<Subject> {
    match step {
        Subject::Rule(rule) => gathered(rule.entry().writes, rule.entry().uses, fields_written),
        Subject::Operation(operation) => {
            gathered(operation.entry().writes, operation.entry().uses, fields_written)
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
