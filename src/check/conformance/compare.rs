//! Compares one answer from a log or a port with the model's, and checks the laws on it.
//!
//! Another runtime rounds differently, so a difference is a mismatch only if it exceeds the
//! tolerance, exceeds the error that rounded inputs could cause, and does not come from a
//! *borderline* comparison, which rounding could have decided the other way.
//!
//! Laws compare bits, but an outside answer is only as exact as the tolerance. So laws are evaluated
//! on the answer with its numbers snapped to the model's wherever the two are close.

use std::sync::LazyLock;

use followspec_calls::record::Record;
use followspec_calls::rounding::{ErrorBound, is_borderline, max_tolerance};
use followspec_calls::{
    Case, LawResults, LawSet, Outcome, Output, OutputSet, Trace, components, is_close,
    with_component,
};
use followspec_spec::fields::Value;
use followspec_spec::{Entity, Law, Rule, Rules};

use crate::property::KnownParts;

/// A value of `--allow`.
#[derive(Clone, Copy, PartialEq)]
pub enum Allowance {
    Rule(Rule),
    Law(Law),
    /// A check that tested nothing does not fail the command.
    Unjudged,
}

impl Allowance {
    pub fn all() -> &'static [Allowance] {
        static ALL: LazyLock<Vec<Allowance>> = LazyLock::new(|| {
            let rules = Rule::ALL.iter().copied().map(Allowance::Rule);
            let laws = Law::ALL.iter().copied().map(Allowance::Law);
            rules.chain(laws).chain([Allowance::Unjudged]).collect()
        });
        &ALL
    }

    /// All but the rules, since a simulation is not compared with the model's answers.
    pub fn for_runs() -> &'static [Allowance] {
        &Allowance::all()[Rule::ALL.len()..]
    }

    fn as_rule(self) -> Option<Rule> {
        if let Allowance::Rule(rule) = self { Some(rule) } else { None }
    }

    pub fn as_law(self) -> Option<Law> {
        if let Allowance::Law(law) = self { Some(law) } else { None }
    }

    pub fn id(self) -> &'static str {
        match self {
            Allowance::Rule(rule) => rule.id(),
            Allowance::Law(law) => law.id(),
            Allowance::Unjudged => "unjudged",
        }
    }
}

/// The values of `--tolerance`, `--ignore` and `--allow`.
#[derive(Clone, Copy, Debug, Default)]
pub struct CompareOptions {
    /// Relative, as in [`is_close`]. 0 compares bits.
    pub tolerance: f64,
    /// Outputs that are not compared.
    pub ignored: OutputSet,
    /// A call in which one of these rules fires may differ. The laws are still checked on it.
    pub allowed_rules: Rules,
    /// Laws that an answer may break.
    pub allowed_laws: LawSet,
}

/// How an answer compares with the model's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MatchResult {
    Matches,
    /// It differs, but `--allow` excuses that.
    Allowed,
    /// It differs, but rounding could have decided a comparison the other way.
    Borderline,
    /// It differs in these outputs.
    Mismatch(OutputSet),
}

/// Parses the value of `--tolerance`.
pub fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() && number >= 0.0 => Ok(number),
        _ => Err("expected a number that is 0 or more, such as 0.001"),
    }
}

impl CompareOptions {
    pub fn with_tolerance(tolerance: f64) -> CompareOptions {
        CompareOptions { tolerance, ..CompareOptions::default() }
    }

    pub fn from_flags(
        tolerance: f64,
        ignored: &[OutputSet],
        allowed: &[Allowance],
    ) -> CompareOptions {
        CompareOptions {
            tolerance,
            ignored: ignored.iter().flat_map(|outputs| outputs.iter()).collect(),
            allowed_rules: allowed.iter().copied().filter_map(Allowance::as_rule).collect(),
            allowed_laws: allowed.iter().copied().filter_map(Allowance::as_law).collect(),
        }
    }

    /// Compares a record's answer with the expected outcome. A record without `after` is taken to
    /// have changed nothing.
    pub fn compare(&self, record: &Record, expected: &Outcome) -> MatchResult {
        let outputs = self.differences(record, expected);
        let explains_answer = |case: &Case, trace: &Trace| {
            self.diff_beyond_rounding(record, &trace.outcome, self.ignored, case, Some(trace))
                .is_empty()
        };
        let is_excused = |case: &Case| {
            let trace = Trace::new(case);
            self.fires_allowed_rule(&trace.outcome) || explains_answer(case, &trace)
        };
        if outputs.is_empty() {
            MatchResult::Matches
        } else if self.fires_allowed_rule(expected)
            || (self.allows_either_parity() && is_excused(&record.case.at_next_frame()))
        {
            MatchResult::Allowed
        } else if is_borderline(&record.case, self.tolerance, |trace| {
            explains_answer(&record.case, trace)
        }) {
            MatchResult::Borderline
        } else {
            MatchResult::Mismatch(outputs)
        }
    }

    /// If frame parity may be broken, an answer may decide on the frames on which the model rests.
    fn allows_either_parity(&self) -> bool {
        self.allowed_laws.contains(Law::FrameParity)
    }

    pub(super) fn fires_allowed_rule(&self, outcome: &Outcome) -> bool {
        self.allowed_rules.iter().any(|rule| outcome.rules.contains(rule))
    }

    /// The outputs that are compared, and differ.
    pub fn differences(&self, record: &Record, expected: &Outcome) -> OutputSet {
        self.diff_beyond_rounding(record, expected, self.ignored, &record.case, None)
    }

    /// The outputs in which the answer differs from `outcome` by more than the tolerance and the
    /// error bound of rounded inputs. `trace` is the path to `outcome`, if it is not the model's.
    fn diff_beyond_rounding(
        &self,
        record: &Record,
        outcome: &Outcome,
        ignored: OutputSet,
        case: &Case,
        trace: Option<&Trace>,
    ) -> OutputSet {
        let outputs = record.diff(outcome, self.tolerance).difference(ignored);
        if outputs.is_empty()
            || outputs == record.diff(outcome, max_tolerance(self.tolerance)).difference(ignored)
        {
            return outputs;
        }
        let model_trace = Trace::new(case);
        let bound = ErrorBound::new(case, trace.unwrap_or(&model_trace));
        let answer = record.answer();
        outputs.iter().filter(|&output| !bound.explains(output, &answer, self.tolerance)).collect()
    }

    /// Which optional parts of the record's answer are known. Ignored outputs are compared here,
    /// since one may be the only sign that another rule fired.
    pub fn known_parts(&self, record: &Record, expected: &Outcome) -> KnownParts {
        let matches_model = self
            .diff_beyond_rounding(record, expected, OutputSet::default(), &record.case, None)
            .is_empty();
        KnownParts {
            rules: matches_model || record.rules.is_some(),
            effects: matches_model || record.effects.is_some(),
        }
    }

    /// The outputs of the record that are not compared.
    pub(super) fn uncompared(&self, record: &Record) -> OutputSet {
        if record.effects.is_some() { self.ignored } else { self.ignored.union(all_effects()) }
    }

    /// Checks the laws on the record's own answer. Neither rounding nor an output that is not
    /// compared can break one. `held` is as [`LawResults::evaluate`] takes it.
    pub fn check_laws(&self, record: &Record, expected: &Outcome, held: LawSet) -> LawResults {
        let differences = self.differences(record, expected);
        let snapped = self.snap(record, expected, differences);
        let exact = LawResults::evaluate(&snapped, &record.case, held);
        let mut results = LawResults { broken: LawSet::EMPTY, ..exact };
        // The next call would inherit a difference that the laws have not seen.
        if !self.ignored.is_empty() && record.diff(expected, self.tolerance) != differences {
            results.held = LawSet::EMPTY;
        }
        if exact.broken.is_empty() || (differences.is_empty() && held.is_empty()) {
            return results;
        }
        let broken = self.broken_laws(record, expected, held);
        for law in broken.iter() {
            if self.is_allowed(law, broken) || self.is_lawful_on_next_frame(record, held) {
                results.excused.insert(law);
            } else {
                results.broken.insert(law);
            }
        }
        results
    }

    /// A law over time is excused where the law that it extends is broken and allowed.
    fn is_allowed(&self, law: Law, broken: LawSet) -> bool {
        let is_excused = |&base: &Law| broken.contains(base) && self.allowed_laws.contains(base);
        self.allowed_laws.contains(law) || law.entry().extends.iter().any(is_excused)
    }

    /// The record's answer as the laws see it: the expected outcome, with `outputs` taken from the
    /// record except where the two are close.
    fn snap(&self, record: &Record, expected: &Outcome, outputs: OutputSet) -> Outcome {
        let (found, mut outcome) = (record.answer(), *expected);
        for output in outputs.iter() {
            match output {
                Output::Field(index) => {
                    let field = &Entity::FIELDS[index];
                    let (expected, found) =
                        ((field.get)(&expected.after), (field.get)(&found.after));
                    (field.set)(&mut outcome.after, snap_value(expected, found, self.tolerance));
                }
                Output::Jumped => outcome.effects.jumped = found.effects.jumped,
                Output::Probe => outcome.effects.probe = found.effects.probe,
                Output::Fault => outcome.effects.fault = found.effects.fault,
            }
        }
        outcome
    }

    /// The laws that the answer breaks, less those that rounding could explain.
    fn broken_laws(&self, record: &Record, expected: &Outcome, held: LawSet) -> LawSet {
        let case = &record.case;
        let differences = self.differences(record, expected);
        // The model's effects may not fit an answer that differs, so the answer's own are tried too.
        let as_given = self.snap(record, expected, differences.union(self.uncompared(record)));
        let broken = |outcome: &Outcome| LawResults::evaluate(outcome, case, held).broken;
        let is_due_to_rounding = |law: Law| {
            is_borderline(case, self.tolerance, |other| broken(&other.outcome).contains(law))
        };
        broken(&self.snap(record, expected, differences))
            .iter()
            .filter(|&law| broken(&as_given).contains(law) && !is_due_to_rounding(law))
            .collect()
    }

    /// Several laws depend on which frames decide. If either parity is allowed, an answer satisfies
    /// those laws when it would satisfy them on a frame of the other parity.
    fn is_lawful_on_next_frame(&self, record: &Record, held: LawSet) -> bool {
        if !self.allows_either_parity() {
            return false;
        }
        let mut later = record.clone();
        later.case = record.case.at_next_frame();
        let broken = self.broken_laws(&later, &later.case.model(), held);
        broken.iter().all(|law| law != Law::FrameParity && self.is_allowed(law, broken))
    }
}

pub(super) fn all_effects() -> OutputSet {
    [Output::Jumped, Output::Probe, Output::Fault].into_iter().collect()
}

fn snap_value(expected: Value, found: Value, tolerance: f64) -> Value {
    let mut value = found;
    for (axis, &number) in components(&expected).iter().enumerate() {
        if is_close(number, components(&found)[axis], tolerance) {
            value = with_component(value, axis, number);
        }
    }
    value
}
