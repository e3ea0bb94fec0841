//! Finds the reasons for a call's course. Each comes from really making the changed call.

use super::explanation::{
    Explanation, ExplanationStep, Fact, NearMiss, OtherReading, ReadingChange,
};
use super::what_if::{Change, Counterfactual, rules_only_in};
use crate::generator::outcome_by_rounding;
use crate::{Case, DEFAULT_TOLERANCE, Field, Followjump, OutputSet, Part, Trace, TraceEvent};
use followspec_spec::catalogue::{Role, RuleKind};
use followspec_spec::fields::Value;
use followspec_spec::{Erratum, Reading, Rule};

pub fn explain_call(case: &Case) -> String {
    Explanation::new(case).to_string()
}

impl Explanation {
    /// Of a case that is shown as followspec writes it.
    pub fn new(case: &Case) -> Explanation {
        Explanation::for_record(case, Followjump::as_written(case))
    }

    /// Of a case from a user's record, which may give a default that other readings do not share.
    pub fn for_record(case: &Case, followjump: Followjump) -> Explanation {
        let trace = Trace::new(case);
        let story = Analyzer {
            case,
            followjump,
            counterfactuals: Counterfactual::all(case, &trace),
            trace,
        };
        Explanation {
            case: *case,
            outcome: story.trace.outcome,
            steps: story.steps(),
            near_misses: story.near_misses(),
            other_readings: story.other_readings(),
            rounding_sensitive: story.rounding_sensitive_outputs(),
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
    /// Each rule with its reasons, and between the rules, the comparisons that led to none.
    fn steps(&self) -> Vec<ExplanationStep> {
        let mut course = Vec::new();
        for event in &self.trace.events {
            match *event {
                TraceEvent::Fired(rule) => {
                    course.push(ExplanationStep::Fired { rule, reasons: self.reasons(rule) })
                }
                TraceEvent::Compared(nth) => course.extend(self.comparison_step(nth)),
                TraceEvent::Consulted(_) => {}
            }
        }
        course
    }

    /// The facts without which the rule would not have fired, though those before it would.
    fn reasons(&self, rule: Rule) -> Vec<Fact> {
        let mut reasons = Vec::new();
        for what_if in &self.counterfactuals {
            let is_telling = match what_if.change {
                Change::Comparison(_) => true,
                Change::Presence(part) => !part.is_present_in(self.case),
                Change::Field { field, .. } => {
                    field.is_listed_in(rule.entry().asks)
                        || field.non_default_value(self.case).is_some()
                }
            };
            if is_telling && what_if.lost.first() == Some(&rule) {
                reasons.push(what_if.change.actual(self.case, &self.trace));
            }
        }
        reasons.dedup_by(|a, b| is_same_field(*a, *b));
        if reasons.is_empty() { self.sufficient_reasons(rule) } else { reasons }
    }

    /// Where either of two causes would have been enough, no single change shows them.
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
            reasons.push(Fact::Presence { part, is_there: false });
        }
        reasons
    }

    /// A comparison that no fired rule hangs on, and what came of it.
    fn comparison_step(&self, nth: usize) -> Option<ExplanationStep> {
        let change = Change::Comparison(nth);
        let what_if = self.counterfactuals.iter().find(|what_if| what_if.change == change)?;
        let comparison = self.trace.comparisons[nth];
        // A guard against dividing by zero is worth a line only when it bites.
        let is_routine =
            comparison.threshold.entry().role == Role::Guard { divides_if: comparison.holds };
        if is_routine || !what_if.lost.is_empty() {
            return None;
        }
        if let Some(&rule) = what_if.gained.first() {
            return Some(ExplanationStep::Blocked { rule, comparison });
        }
        let outputs = OutputSet::diff_outcomes(&self.trace.outcome, &what_if.outcome);
        Some(ExplanationStep::Decided { comparison, outputs })
    }

    /// The rules that one change would have fired, with the rest of the call much as it was.
    fn near_misses(&self) -> Vec<NearMiss> {
        let mut near_misses = Vec::new();
        // Any call could have been skipped or paused, and saying so tells nothing.
        for &rule in Rule::ALL.iter().filter(|rule| rule.entry().kind != RuleKind::Idle) {
            let mut needs = Vec::new();
            for what_if in &self.counterfactuals {
                if what_if.gained.first() == Some(&rule) && what_if.lost.len() <= 1 {
                    needs.push(what_if.change.hypothetical(self.case, &self.trace));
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
        let own = self.case.reading;
        let mut others = Vec::new();
        for named in [Reading::DOCUMENTED, Reading::OBSERVED] {
            others.extend(self.compare_reading(named, ReadingChange::Whole(named)));
        }
        for &erratum in Erratum::ALL {
            others.extend(if own.has(erratum) {
                self.compare_reading(own.without(erratum), ReadingChange::Without(erratum))
            } else {
                self.compare_reading(own.with(erratum), ReadingChange::With(erratum))
            });
        }
        others
    }

    /// How the call goes under another reading, if it goes otherwise.
    fn compare_reading(&self, reading: Reading, change: ReadingChange) -> Option<OtherReading> {
        let other = Trace::new(&self.case.under(reading, self.followjump));
        let outputs = OutputSet::diff_outcomes(&self.trace.outcome, &other.outcome)
            .difference(OutputSet::READING_DEPENDENT);
        if outputs.is_empty() && other.outcome.rules == self.trace.outcome.rules {
            return None;
        }
        let gained = rules_only_in(&other, &self.trace);
        let lost = rules_only_in(&self.trace, &other);
        Some(OtherReading { change, gained, lost, outcome: other.outcome, outputs })
    }

    fn rounding_sensitive_outputs(&self) -> OutputSet {
        let changed = |other: &_| OutputSet::diff_outcomes(&self.trace.outcome, other);
        match outcome_by_rounding(self.case, DEFAULT_TOLERANCE, |other| {
            !changed(&other.outcome).is_empty()
        }) {
            Some(other) => changed(&other),
            None => OutputSet::default(),
        }
    }
}

fn is_same_field(a: Fact, b: Fact) -> bool {
    matches!((a, b), (Fact::Field(a, _), Fact::Field(b, _)) if a == b)
}
