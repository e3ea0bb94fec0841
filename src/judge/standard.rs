//! What counts as the same answer.

use crate::cases::is_borderline;
use crate::record::{Outcome, Outputs, Record};
use crate::spec::Rules;

#[derive(Clone, Copy, Debug)]
pub struct Standard {
    pub tolerance: f64,
    /// Outputs that are not compared.
    pub ignored: Outputs,
    /// Rules in whose calls a mismatch does not count.
    pub allowed: Rules,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Matches,
    Allowed,
    Borderline,
    Mismatch(Outputs),
}

impl Standard {
    pub fn within(tolerance: f64) -> Standard {
        Standard { tolerance, ignored: Outputs::default(), allowed: Rules::default() }
    }

    /// Holds a record's answer against the expected outcome. One without `after` changed nothing.
    pub fn verdict(&self, record: &Record, expected: &Outcome) -> Verdict {
        let after = record.after.as_ref().unwrap_or(&record.case.before);
        let differences = |it: &Outcome| {
            let found = (after, record.effects.as_ref());
            Outputs::of_answers((&it.after, &it.effects), found, self.tolerance)
                .without(self.ignored)
        };
        let outputs = differences(expected);
        if outputs.is_empty() {
            Verdict::Matches
        } else if self.allowed.iter().any(|rule| expected.rules.contains(rule)) {
            Verdict::Allowed
        } else if is_borderline(&record.case, self.tolerance, |it| differences(it).is_empty()) {
            Verdict::Borderline
        } else {
            Verdict::Mismatch(outputs)
        }
    }
}
