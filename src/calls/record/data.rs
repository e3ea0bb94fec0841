//! A record, once it has been read.

use crate::{Case, Followjump, Outcome, OutputSet, is_close};
use followspec_spec::{Effects, Entity, Reading, Rules};

/// A call, and perhaps somebody's answer to it.
#[derive(Clone, Debug)]
pub struct Record {
    /// The call, under the record's own reading, or else the documented one.
    pub case: Case,
    pub name: Option<String>,
    /// The value of `meta`, as it was written.
    pub meta: Option<String>,
    pub after: Option<Entity>,
    /// `None` if they were not recorded.
    pub effects: Option<Effects>,
    /// The rules that fired, if whoever answered lists them.
    pub rules: Option<Rules>,
    /// There is nothing in its `world`, `before` or `after`.
    pub has_no_fields: bool,
    /// Whether `before` gives `followjump`, and whether `after` does.
    pub followjump: Followjump,
    pub(super) followjump_after: Followjump,
    /// Its vectors have one decimal, as Unity prints them by default.
    pub has_low_precision: bool,
    /// `effects` has no probe, since it was written as zeros. But a ray may really start there.
    pub(super) probe_may_be_zero: bool,
}

impl Record {
    pub fn new(case: Case, after: Entity, effects: Option<Effects>) -> Record {
        Record {
            case,
            name: None,
            meta: None,
            after: Some(after),
            effects,
            rules: None,
            has_no_fields: false,
            followjump: Followjump::Given,
            followjump_after: Followjump::Given,
            has_low_precision: false,
            probe_may_be_zero: false,
        }
    }

    /// The record's own answer, in the shape of an outcome, with only the rules that it lists.
    pub fn answer(&self) -> Outcome {
        Outcome {
            after: self.after.unwrap_or(self.case.before),
            effects: self.effects.unwrap_or_default(),
            rules: self.rules.unwrap_or_default(),
        }
    }

    /// Its answer, with the expected rules and effects where it gives none of its own.
    pub fn answer_with_defaults(&self, expected: &Outcome) -> Outcome {
        let effects = self.effects.unwrap_or(expected.effects);
        Outcome { effects, rules: self.rules.unwrap_or(expected.rules), ..self.answer() }
    }

    /// Where its answer differs from the outcome. Effects that were not recorded do not differ.
    pub fn diff(&self, outcome: &Outcome, tolerance: f64) -> OutputSet {
        let after = self.after.as_ref().unwrap_or(&self.case.before);
        let mut effects = self.effects;
        if self.probe_may_be_zero
            && let Some(effects) = &mut effects
            && let Some(origin) = outcome.effects.probe
            && origin.to_array().iter().all(|&number| is_close(number, 0.0, tolerance))
        {
            effects.probe = Some(origin);
        }
        OutputSet::diff_answers(
            (&outcome.after, &outcome.effects),
            (after, effects.as_ref()),
            tolerance,
        )
    }

    /// Puts the record under another reading, which may change the default of `followjump`.
    pub fn set_reading(&mut self, reading: Reading) {
        self.case = self.case.under(reading, self.followjump);
        if self.followjump_after == Followjump::LeftOut
            && let Some(after) = &mut self.after
        {
            self.followjump.apply_default(after, reading);
        }
    }
}
