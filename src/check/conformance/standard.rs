//! What counts as the same answer, and as a lawful one.

use super::allowance::Allowance;
use super::laws::{Lawfulness, Laws, less_rounding};
use crate::property::Known;
use followspec_calls::generator::{ErrorBound, is_borderline, widened};
use followspec_calls::record::Record;
use followspec_calls::{Case, Outcome, Output, Outputs, Trace};
use followspec_spec::{Law, Rules};

#[derive(Clone, Copy, Debug)]
pub struct Standard {
    pub tolerance: f64,
    /// Outputs that are not compared.
    pub ignored: Outputs,
    /// Rules in whose calls a mismatch does not count. The laws still hold there.
    pub allowed_rules: Rules,
    /// Laws that an answer may break.
    pub allowed_laws: Laws,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judgement {
    Matches,
    Allowed,
    Borderline,
    Mismatch(Outputs),
}

/// A tolerance, as a user types one.
pub fn tolerance(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() && number >= 0.0 => Ok(number),
        _ => Err("expected a number that is 0 or more, such as 0.001"),
    }
}

impl Standard {
    pub fn within(tolerance: f64) -> Standard {
        Standard {
            tolerance,
            ignored: Outputs::default(),
            allowed_rules: Rules::default(),
            allowed_laws: Laws::default(),
        }
    }

    /// With what `--ignore` and `--allow` name.
    pub fn lenient(tolerance: f64, ignored: &[Outputs], allowed: &[Allowance]) -> Standard {
        let mut standard = Standard::within(tolerance);
        for &outputs in ignored {
            standard.ignored = standard.ignored.and(outputs);
        }
        let mut rules = Vec::new();
        for &allowance in allowed {
            match allowance {
                Allowance::Rule(rule) => rules.push(rule),
                Allowance::Law(law) => standard.allowed_laws.insert(law),
                Allowance::Unjudged => {}
            }
        }
        Standard { allowed_rules: rules.into_iter().collect(), ..standard }
    }

    /// Holds a record's answer against the expected outcome. One without `after` changed nothing.
    pub fn judge(&self, record: &Record, expected: &Outcome) -> Judgement {
        let outputs = self.differences(record, expected);
        let gives = |case: &Case, trace: &Trace| {
            self.beyond_rounding(record, &trace.outcome, self.ignored, case, Some(trace)).is_empty()
        };
        let excuses = |case: &Case| {
            let trace = Trace::of(case);
            self.allows_a_rule_of(&trace.outcome) || gives(case, &trace)
        };
        if outputs.is_empty() {
            Judgement::Matches
        } else if self.allows_a_rule_of(expected)
            || (self.frees_the_frame() && excuses(&record.case.a_frame_later()))
        {
            Judgement::Allowed
        } else if is_borderline(&record.case, self.tolerance, |trace| gives(&record.case, trace)) {
            Judgement::Borderline
        } else {
            Judgement::Mismatch(outputs)
        }
    }

    /// Whoever may break frame parity may decide on other frames than the model does.
    fn frees_the_frame(&self) -> bool {
        self.allowed_laws.contains(Law::FrameParity)
    }

    pub fn allows_a_rule_of(&self, outcome: &Outcome) -> bool {
        self.allowed_rules.iter().any(|rule| outcome.rules.contains(rule))
    }

    /// The outputs that are compared, and differ.
    pub fn differences(&self, record: &Record, expected: &Outcome) -> Outputs {
        self.beyond_rounding(record, expected, self.ignored, &record.case, None)
    }

    /// Where the answer differs from the outcome of the case by more than the tolerance and the
    /// rounding of its inputs. `path` is how the outcome came about, unless it is the model's own way.
    fn beyond_rounding(
        &self,
        record: &Record,
        outcome: &Outcome,
        ignored: Outputs,
        case: &Case,
        path: Option<&Trace>,
    ) -> Outputs {
        let outputs = record.differences(outcome, self.tolerance).without(ignored);
        if outputs.is_empty()
            || outputs == record.differences(outcome, widened(self.tolerance)).without(ignored)
        {
            return outputs;
        }
        let own_path = Trace::of(case);
        let (bound, answer) = (ErrorBound::new(case, path.unwrap_or(&own_path)), record.answer());
        outputs.iter().filter(|&output| !bound.explains(output, &answer, self.tolerance)).collect()
    }

    /// What is known of the record's answer. An output that is ignored counts here, since it may be
    /// the only sign of another rule.
    pub fn known(&self, record: &Record, expected: &Outcome) -> Known {
        let is_the_models = self
            .beyond_rounding(record, expected, Outputs::default(), &record.case, None)
            .is_empty();
        Known {
            rules: is_the_models || record.rules.is_some(),
            effects: is_the_models || record.effects.is_some(),
        }
    }

    /// The outputs of the record that are not compared.
    pub fn uncompared(&self, record: &Record) -> Outputs {
        if record.effects.is_some() { self.ignored } else { self.ignored.and(all_effects()) }
    }

    /// Holds the laws on the record's own answer. Rounding breaks none, and neither does an output
    /// that is not compared.
    pub fn lawfulness(&self, record: &Record, expected: &Outcome) -> Lawfulness {
        let strictly = Lawfulness::of(&self.as_compared(record, expected), &record.case);
        let mut lawfulness = Lawfulness { applied: strictly.applied, ..Lawfulness::default() };
        if strictly.broken.is_empty() || self.differences(record, expected).is_empty() {
            return lawfulness;
        }
        for law in self.broken_laws(record, expected).iter() {
            if self.allowed_laws.contains(law) || self.is_lawful_a_frame_later(record) {
                lawfulness.excused.insert(law);
            } else {
                lawfulness.broken.insert(law);
            }
        }
        lawfulness
    }

    /// The record's answer as a law sees it. What is not compared is taken from the model.
    fn as_compared(&self, record: &Record, expected: &Outcome) -> Outcome {
        less_rounding(
            expected,
            &record.answer(),
            self.differences(record, expected),
            self.tolerance,
        )
    }

    fn broken_laws(&self, record: &Record, expected: &Outcome) -> Laws {
        let case = &record.case;
        // The model's effects may not fit an answer that differs, so the answer's own are tried too.
        let all = self.differences(record, expected).and(self.uncompared(record));
        let as_given = less_rounding(expected, &record.answer(), all, self.tolerance);
        let broken_as_given = Laws::broken_by(&as_given, case);
        let comes_of_rounding = |law: Law| {
            is_borderline(case, self.tolerance, |other| {
                Laws::broken_by(&other.outcome, case).contains(law)
            })
        };
        let broken = Laws::broken_by(&self.as_compared(record, expected), case);
        broken
            .iter()
            .filter(|&law| broken_as_given.contains(law) && !comes_of_rounding(law))
            .collect()
    }

    /// Several laws speak of the frames that decide. One who may decide on others keeps those laws
    /// if the answer would keep them on a frame of the other kind.
    fn is_lawful_a_frame_later(&self, record: &Record) -> bool {
        if !self.frees_the_frame() {
            return false;
        }
        let mut later = record.clone();
        later.case = record.case.a_frame_later();
        let broken = self.broken_laws(&later, &later.case.model());
        broken.iter().all(|law| law != Law::FrameParity && self.allowed_laws.contains(law))
    }
}

pub fn all_effects() -> Outputs {
    [Output::Jumped, Output::Probe, Output::Fault].into_iter().collect()
}
