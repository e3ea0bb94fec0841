//! Computes an [`Explanation`] by counterfactual analysis.
//!
//! The model is rerun with one thing changed at a time: a comparison's result, a discrete field, or
//! the presence of a part. A change that stops a rule from firing reveals a reason for that rule.
//! One that makes a new rule fire reveals a near miss.

use super::{Explanation, ExplanationStep, Fact, NearMiss, OtherReading};
use crate::generator::discrete_variations;
use crate::rounding::outcome_by_rounding;
use crate::{
    Case, DEFAULT_TOLERANCE, Field, Followjump, Outcome, OutputSet, Part, Trace, TraceEvent,
    toggle_erratum,
};
use followspec_common::text::reading_name;
use followspec_spec::catalogue::{Role, RuleKind};
use followspec_spec::fields::Value;
use followspec_spec::{Erratum, Reading, Rule};

impl Explanation {
    /// Explains a case that the user sees as followspec writes it, with its defaults omitted.
    pub fn new(case: &Case) -> Explanation {
        Explanation::for_record(case, Followjump::as_written(case))
    }

    /// Explains a case from a user's record. If that gives `followjump`, other readings keep the
    /// value.
    pub fn for_record(case: &Case, followjump: Followjump) -> Explanation {
        let trace = Trace::new(case);
        let counterfactuals = Counterfactual::all(case, &trace);
        let analyzer = Analyzer { case, followjump, trace, counterfactuals };
        Explanation {
            case: *case,
            outcome: analyzer.trace.outcome,
            steps: analyzer.steps(),
            near_misses: analyzer.near_misses(),
            other_readings: analyzer.other_readings(),
            rounding_sensitive: analyzer.rounding_sensitive_outputs(),
        }
    }
}

struct Analyzer<'a> {
    case: &'a Case,
    followjump: Followjump,
    trace: Trace,
    counterfactuals: Vec<Counterfactual>,
}

impl Analyzer<'_> {
    /// Each fired rule with its reasons, interleaved with the comparisons that fired none.
    fn steps(&self) -> Vec<ExplanationStep> {
        let mut steps = Vec::new();
        for event in &self.trace.events {
            match *event {
                TraceEvent::Fired(rule) => {
                    steps.push(ExplanationStep::Fired { rule, reasons: self.reasons(rule) })
                }
                TraceEvent::Compared(nth) => steps.extend(self.comparison_step(nth)),
                TraceEvent::Consulted(_) => {}
            }
        }
        steps
    }

    /// The facts without which this would be the first rule not to fire.
    fn reasons(&self, rule: Rule) -> Vec<Fact> {
        let mut reasons = Vec::new();
        for counterfactual in &self.counterfactuals {
            let is_informative = match counterfactual.actual {
                Fact::Comparison(_) => true,
                Fact::Presence { is_present, .. } => !is_present,
                Fact::Field(field, _) => {
                    field.is_listed_in(rule.entry().asks)
                        || field.non_default_value(self.case).is_some()
                }
            };
            if is_informative && counterfactual.lost.first() == Some(&rule) {
                reasons.push(counterfactual.actual);
            }
        }
        reasons.dedup_by(|a, b| is_same_field(*a, *b));
        if reasons.is_empty() { self.sufficient_reasons(rule) } else { reasons }
    }

    /// The reasons for an overdetermined rule. If either of two causes is sufficient, no single
    /// change reveals them.
    fn sufficient_reasons(&self, rule: Rule) -> Vec<Fact> {
        let mut reasons = Vec::new();
        if matches!(rule, Rule::FollowSkip | Rule::PartyDig) {
            for field in Field::all().filter(|field| field.is_listed_in(rule.entry().asks)) {
                if let Some(flag @ Value::Flag(_)) = field.non_default_value(self.case) {
                    reasons.push(Fact::Field(field, flag));
                }
            }
        }
        let part = match rule {
            Rule::FollowSkip => Part::Following,
            Rule::FollowOther => Part::Player,
            _ => return reasons,
        };
        if !part.is_present_in(self.case) {
            reasons.push(Fact::Presence { part, is_present: false });
        }
        reasons
    }

    /// The step for the nth comparison, unless it is already a reason for a fired rule.
    fn comparison_step(&self, nth: usize) -> Option<ExplanationStep> {
        let counterfactual = &self.counterfactuals[nth];
        let comparison = self.trace.comparisons[nth];
        // A guard against dividing by zero is worth a line only when it prevents the division.
        let is_routine =
            comparison.threshold.entry().role == Role::Guard { divides_if: comparison.holds };
        if is_routine || !counterfactual.lost.is_empty() {
            return None;
        }
        if let Some(&rule) = counterfactual.gained.first() {
            return Some(ExplanationStep::Blocked { rule, comparison });
        }
        let outputs = OutputSet::diff_outcomes(&self.trace.outcome, &counterfactual.outcome);
        Some(ExplanationStep::Decided { comparison, outputs })
    }

    /// The rules that one change would have fired, while stopping at most one other rule.
    fn near_misses(&self) -> Vec<NearMiss> {
        let mut near_misses = Vec::new();
        // Any call could have been skipped or paused, so idle rules are not worth listing.
        for &rule in Rule::ALL.iter().filter(|rule| rule.entry().kind != RuleKind::Idle) {
            let mut needs = Vec::new();
            for counterfactual in &self.counterfactuals {
                if counterfactual.gained.first() == Some(&rule) && counterfactual.lost.len() <= 1 {
                    needs.push(counterfactual.hypothetical);
                }
            }
            needs.dedup_by(|a, b| is_same_field(*a, *b));
            if !needs.is_empty() {
                near_misses.push(NearMiss { rule, needs });
            }
        }
        near_misses
    }

    fn other_readings(&self) -> Vec<OtherReading> {
        let current = self.case.reading;
        let mut others = Vec::new();
        for named in [Reading::DOCUMENTED, Reading::OBSERVED] {
            others.extend(self.compare_reading(named, format!("reading {}", reading_name(named))));
        }
        for &erratum in Erratum::ALL {
            let option = if current.has(erratum) { "without" } else { "with" };
            let toggled = toggle_erratum(current, erratum);
            others.extend(self.compare_reading(toggled, format!("{option} {erratum}")));
        }
        others
    }

    /// How the call behaves under another reading, or `None` if it behaves the same.
    fn compare_reading(&self, reading: Reading, option: String) -> Option<OtherReading> {
        let other = Trace::new(&self.case.with_reading(reading, self.followjump));
        let outputs = OutputSet::diff_outcomes(&self.trace.outcome, &other.outcome)
            .difference(OutputSet::READING_DEPENDENT);
        if outputs.is_empty() && other.outcome.rules == self.trace.outcome.rules {
            return None;
        }
        let gained = rules_only_in(&other, &self.trace);
        let lost = rules_only_in(&self.trace, &other);
        Some(OtherReading { option, gained, lost, outcome: other.outcome, outputs })
    }

    fn rounding_sensitive_outputs(&self) -> OutputSet {
        let changed = |other: &_| OutputSet::diff_outcomes(&self.trace.outcome, other);
        let other = outcome_by_rounding(self.case, DEFAULT_TOLERANCE, |other| {
            !changed(&other.outcome).is_empty()
        });
        other.as_ref().map(changed).unwrap_or_default()
    }
}

fn is_same_field(a: Fact, b: Fact) -> bool {
    matches!((a, b), (Fact::Field(a, _), Fact::Field(b, _)) if a == b)
}

/// The result of rerunning the call with one change.
struct Counterfactual {
    /// The fact that holds without the change.
    actual: Fact,
    /// The fact that the change establishes. A comparison keeps its actual result.
    hypothetical: Fact,
    /// The rules that no longer fire, in order.
    lost: Vec<Rule>,
    /// The rules that fire only after the change, in order.
    gained: Vec<Rule>,
    outcome: Outcome,
}

impl Counterfactual {
    /// Every single change. The comparisons come first, so they keep their indices in the trace.
    fn all(case: &Case, trace: &Trace) -> Vec<Counterfactual> {
        let mut all = Vec::new();
        let mut add = |actual: Fact, hypothetical: Fact, other: Trace| {
            let lost = rules_only_in(trace, &other);
            let gained = rules_only_in(&other, trace);
            all.push(Counterfactual { actual, hypothetical, lost, gained, outcome: other.outcome });
        };
        for (nth, &comparison) in trace.comparisons.iter().enumerate() {
            let fact = Fact::Comparison(comparison);
            add(fact, fact, Trace::with_flipped(case, 1 << nth));
        }
        for part in [Part::Following, Part::Player] {
            let presence = |case| Fact::Presence { part, is_present: part.is_present_in(case) };
            let other = part.toggle_presence(case);
            add(presence(case), presence(&other), Trace::new(&other));
        }
        for (field, other) in discrete_variations(case) {
            if let (Some(from), Some(to)) = (field.get(case), field.get(&other)) {
                add(Fact::Field(field, from), Fact::Field(field, to), Trace::new(&other));
            }
        }
        all
    }
}

/// The rules that fire in one trace and not in the other.
fn rules_only_in(one: &Trace, other: &Trace) -> Vec<Rule> {
    one.rules().filter(|&rule| !other.outcome.rules.contains(rule)).collect()
}
