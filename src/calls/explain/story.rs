//! Finds the reasons for a call's course. Each comes from really making the changed call.

use super::explanation::{Explanation, Fact, Happening, NearMiss, OtherReading, ReadingChange};
use super::what_if::{Change, WhatIf, only_in};
use crate::generator::by_rounding;
use crate::{Case, DEFAULT_TOLERANCE, Event, Field, Followjump, Outputs, Part, Trace};
use followspec_spec::catalogue::{Role, RuleKind};
use followspec_spec::fields::Value;
use followspec_spec::{Erratum, Reading, Rule};

pub fn explain_call(case: &Case) -> String {
    Explanation::of(case).to_string()
}

impl Explanation {
    /// Of a case that is shown as followspec writes it.
    pub fn of(case: &Case) -> Explanation {
        Explanation::of_record(case, Followjump::as_written(case))
    }

    /// Of a case from a user's record, which may give a default that other readings do not share.
    pub fn of_record(case: &Case, followjump: Followjump) -> Explanation {
        let trace = Trace::of(case);
        let story = Story { case, followjump, what_ifs: WhatIf::all(case, &trace), trace };
        Explanation {
            case: *case,
            outcome: story.trace.outcome,
            course: story.course(),
            near_misses: story.near_misses(),
            other_readings: story.other_readings(),
            doubtful: story.doubtful(),
        }
    }
}

struct Story<'a> {
    case: &'a Case,
    followjump: Followjump,
    trace: Trace,
    what_ifs: Vec<WhatIf>,
}

impl Story<'_> {
    /// Each rule with its reasons, and between the rules, the comparisons that led to none.
    fn course(&self) -> Vec<Happening> {
        let mut course = Vec::new();
        for event in &self.trace.events {
            match *event {
                Event::Fired(rule) => {
                    course.push(Happening::Fired { rule, reasons: self.reasons(rule) })
                }
                Event::Compared(nth) => course.extend(self.lone_comparison(nth)),
                Event::Consulted(_) => {}
            }
        }
        course
    }

    /// The facts without which the rule would not have fired, though those before it would.
    fn reasons(&self, rule: Rule) -> Vec<Fact> {
        let mut reasons = Vec::new();
        for what_if in &self.what_ifs {
            let is_telling = match what_if.change {
                Change::Comparison(_) => true,
                Change::Presence(part) => !part.is_in(self.case),
                Change::Field { field, .. } => {
                    field.is_among(rule.entry().asks) || field.unusual(self.case).is_some()
                }
            };
            if is_telling && what_if.lost.first() == Some(&rule) {
                reasons.push(what_if.change.fact(self.case, &self.trace));
            }
        }
        reasons.dedup_by(|a, b| is_same_field(*a, *b));
        if reasons.is_empty() { self.sufficient_reasons(rule) } else { reasons }
    }

    /// Where either of two causes would have been enough, no single change shows them.
    fn sufficient_reasons(&self, rule: Rule) -> Vec<Fact> {
        let mut reasons = Vec::new();
        if matches!(rule, Rule::FollowSkip | Rule::PartyDig) {
            for field in Field::all().filter(|field| field.is_among(rule.entry().asks)) {
                if let Some(flag @ Value::Flag(_)) = field.unusual(self.case) {
                    reasons.push(Fact::Field(field, flag));
                }
            }
        }
        let part = match rule {
            Rule::FollowSkip => Part::Following,
            Rule::FollowOther => Part::Player,
            _ => return reasons,
        };
        if !part.is_in(self.case) {
            reasons.push(Fact::Presence { part, is_there: false });
        }
        reasons
    }

    /// A comparison that no fired rule hangs on, and what came of it.
    fn lone_comparison(&self, nth: usize) -> Option<Happening> {
        let change = Change::Comparison(nth);
        let what_if = self.what_ifs.iter().find(|what_if| what_if.change == change)?;
        let comparison = self.trace.comparisons[nth];
        // A guard against dividing by zero is worth a line only when it bites.
        let is_routine =
            comparison.threshold.entry().role == Role::Guard { divides_if: comparison.holds };
        if is_routine || !what_if.lost.is_empty() {
            return None;
        }
        if let Some(&rule) = what_if.gained.first() {
            return Some(Happening::Withheld { rule, comparison });
        }
        let outputs = Outputs::of_outcomes(&self.trace.outcome, &what_if.outcome);
        Some(Happening::Settled { comparison, outputs })
    }

    /// The rules that one change would have fired, with the rest of the call much as it was.
    fn near_misses(&self) -> Vec<NearMiss> {
        let mut near_misses = Vec::new();
        // Any call could have been skipped or paused, and saying so tells nothing.
        for &rule in Rule::ALL.iter().filter(|rule| rule.entry().kind != RuleKind::Idle) {
            let mut needs = Vec::new();
            for what_if in &self.what_ifs {
                if what_if.gained.first() == Some(&rule) && what_if.lost.len() <= 1 {
                    needs.push(what_if.change.need(self.case, &self.trace));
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
            others.extend(self.under(named, ReadingChange::Whole(named)));
        }
        for &erratum in Erratum::ALL {
            others.extend(if own.has(erratum) {
                self.under(own.without(erratum), ReadingChange::Without(erratum))
            } else {
                self.under(own.with(erratum), ReadingChange::With(erratum))
            });
        }
        others
    }

    /// How the call goes under another reading, if it goes otherwise.
    fn under(&self, reading: Reading, change: ReadingChange) -> Option<OtherReading> {
        let other = Trace::of(&self.case.under(reading, self.followjump));
        let outputs =
            Outputs::of_outcomes(&self.trace.outcome, &other.outcome).without(Outputs::DEFAULTED);
        if outputs.is_empty() && other.outcome.rules == self.trace.outcome.rules {
            return None;
        }
        let gained = only_in(&other, &self.trace);
        let lost = only_in(&self.trace, &other);
        Some(OtherReading { change, gained, lost, outcome: other.outcome, outputs })
    }

    fn doubtful(&self) -> Outputs {
        let changed = |other: &_| Outputs::of_outcomes(&self.trace.outcome, other);
        match by_rounding(self.case, DEFAULT_TOLERANCE, |other| !changed(&other.outcome).is_empty())
        {
            Some(other) => changed(&other),
            None => Outputs::default(),
        }
    }
}

fn is_same_field(a: Fact, b: Fact) -> bool {
    matches!((a, b), (Fact::Field(a, _), Fact::Field(b, _)) if a == b)
}
