//! What counts as the same answer.

use crate::call::{Outcome, Outputs};
use crate::cases::is_borderline;
use crate::record::Record;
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
pub enum Judgement {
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
    pub fn judge(&self, record: &Record, expected: &Outcome) -> Judgement {
        let after = record.after.as_ref().unwrap_or(&record.case.before);
        let differences = |outcome: &Outcome| {
            let found = (after, record.effects.as_ref());
            Outputs::of_answers((&outcome.after, &outcome.effects), found, self.tolerance)
                .without(self.ignored)
        };
        let outputs = differences(expected);
        if outputs.is_empty() {
            Judgement::Matches
        } else if self.allowed.iter().any(|rule| expected.rules.contains(rule)) {
            Judgement::Allowed
        } else if is_borderline(&record.case, self.tolerance, |other| differences(other).is_empty())
        {
            Judgement::Borderline
        } else {
            Judgement::Mismatch(outputs)
        }
    }
}
