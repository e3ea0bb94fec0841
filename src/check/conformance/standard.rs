//! What counts as the same answer, and as a lawful one.

use super::allowance::Allowance;
use super::laws::{LawResults, LawSet, less_rounding};
use crate::property::KnownParts;
use followspec_calls::generator::{ErrorBound, is_borderline, max_tolerance};
use followspec_calls::record::Record;
use followspec_calls::{Case, Outcome, Output, OutputSet, Trace};
use followspec_spec::{Law, Rules};

#[derive(Clone, Copy, Debug)]
pub struct CompareOptions {
    pub tolerance: f64,
    /// Outputs that are not compared.
    pub ignored: OutputSet,
    /// Rules in whose calls a mismatch does not count. The laws still hold there.
    pub allowed_rules: Rules,
    /// Laws that an answer may break.
    pub allowed_laws: LawSet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MatchResult {
    Matches,
    Allowed,
    Borderline,
    Mismatch(OutputSet),
}

/// A tolerance, as a user types one.
pub fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() && number >= 0.0 => Ok(number),
        _ => Err("expected a number that is 0 or more, such as 0.001"),
    }
}

impl CompareOptions {
    pub fn with_tolerance(tolerance: f64) -> CompareOptions {
        CompareOptions {
            tolerance,
            ignored: OutputSet::default(),
            allowed_rules: Rules::default(),
            allowed_laws: LawSet::default(),
        }
    }

    /// With what `--ignore` and `--allow` name.
    pub fn from_flags(
        tolerance: f64,
        ignored: &[OutputSet],
        allowed: &[Allowance],
    ) -> CompareOptions {
        let mut standard = CompareOptions::with_tolerance(tolerance);
        for &outputs in ignored {
            standard.ignored = standard.ignored.union(outputs);
        }
        let mut rules = Vec::new();
        for &allowance in allowed {
            match allowance {
                Allowance::Rule(rule) => rules.push(rule),
                Allowance::Law(law) => standard.allowed_laws.insert(law),
                Allowance::Unjudged => {}
            }
        }
        CompareOptions { allowed_rules: rules.into_iter().collect(), ..standard }
    }

    /// Holds a record's answer against the expected outcome. One without `after` changed nothing.
    pub fn compare(&self, record: &Record, expected: &Outcome) -> MatchResult {
        let outputs = self.differences(record, expected);
        let gives = |case: &Case, trace: &Trace| {
            self.beyond_rounding(record, &trace.outcome, self.ignored, case, Some(trace)).is_empty()
        };
        let excuses = |case: &Case| {
            let trace = Trace::new(case);
            self.allows_a_rule_of(&trace.outcome) || gives(case, &trace)
        };
        if outputs.is_empty() {
            MatchResult::Matches
        } else if self.allows_a_rule_of(expected)
            || (self.frees_the_frame() && excuses(&record.case.at_next_frame()))
        {
            MatchResult::Allowed
        } else if is_borderline(&record.case, self.tolerance, |trace| gives(&record.case, trace)) {
            MatchResult::Borderline
        } else {
            MatchResult::Mismatch(outputs)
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
    pub fn differences(&self, record: &Record, expected: &Outcome) -> OutputSet {
        self.beyond_rounding(record, expected, self.ignored, &record.case, None)
    }

    /// Where the answer differs from the outcome of the case by more than the tolerance and the
    /// rounding of its inputs. `path` is how the outcome came about, unless it is the model's own way.
    fn beyond_rounding(
        &self,
        record: &Record,
        outcome: &Outcome,
        ignored: OutputSet,
        case: &Case,
        path: Option<&Trace>,
    ) -> OutputSet {
        let outputs = record.diff(outcome, self.tolerance).difference(ignored);
        if outputs.is_empty()
            || outputs == record.diff(outcome, max_tolerance(self.tolerance)).difference(ignored)
        {
            return outputs;
        }
        let own_path = Trace::new(case);
        let (bound, answer) = (ErrorBound::new(case, path.unwrap_or(&own_path)), record.answer());
        outputs.iter().filter(|&output| !bound.explains(output, &answer, self.tolerance)).collect()
    }

    /// What is known of the record's answer. An output that is ignored counts here, since it may be
    /// the only sign of another rule.
    pub fn known_parts(&self, record: &Record, expected: &Outcome) -> KnownParts {
        let is_the_models = self
            .beyond_rounding(record, expected, OutputSet::default(), &record.case, None)
            .is_empty();
        KnownParts {
            rules: is_the_models || record.rules.is_some(),
            effects: is_the_models || record.effects.is_some(),
        }
    }

    /// The outputs of the record that are not compared.
    pub fn uncompared(&self, record: &Record) -> OutputSet {
        if record.effects.is_some() { self.ignored } else { self.ignored.union(all_effects()) }
    }

    /// Holds the laws on the record's own answer. Rounding breaks none, and neither does an output
    /// that is not compared.
    pub fn check_laws(&self, record: &Record, expected: &Outcome) -> LawResults {
        let strictly = LawResults::evaluate(&self.as_compared(record, expected), &record.case);
        let mut lawfulness = LawResults { applied: strictly.applied, ..LawResults::default() };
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

    fn broken_laws(&self, record: &Record, expected: &Outcome) -> LawSet {
        let case = &record.case;
        // The model's effects may not fit an answer that differs, so the answer's own are tried too.
        let all = self.differences(record, expected).union(self.uncompared(record));
        let as_given = less_rounding(expected, &record.answer(), all, self.tolerance);
        let broken_as_given = case.broken_laws(&as_given).collect::<LawSet>();
        let comes_of_rounding = |law: Law| {
            is_borderline(case, self.tolerance, |other| {
                case.broken_laws(&other.outcome).collect::<LawSet>().contains(law)
            })
        };
        let broken = case.broken_laws(&self.as_compared(record, expected)).collect::<LawSet>();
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
        later.case = record.case.at_next_frame();
        let broken = self.broken_laws(&later, &later.case.model());
        broken.iter().all(|law| law != Law::FrameParity && self.allowed_laws.contains(law))
    }
}

pub fn all_effects() -> OutputSet {
    [Output::Jumped, Output::Probe, Output::Fault].into_iter().collect()
}
