//! Calls for testing a port: of a size met in play, and none of them borderline.
//!
//! The first few hundred are picked from a large pool, to cover in this order every rule, every
//! side of every threshold, and every flag in each place where it alone decides something. Each
//! kind of slip in a port then has a call that shows it. The rest are random.

use std::collections::HashSet;

use crate::call::{Case, Field, Output, Outputs, field, is_close};
use crate::call::{Event, Trace};
use crate::cases::{Random, Recipe, any_call, is_fit_for_ports};
use crate::spec::catalogue::Threshold;
use crate::spec::fields::Value;
use crate::spec::{Call, Reading, Rule};

const POOL: u64 = 30_000;

#[derive(Clone, Copy)]
pub struct PortCases {
    pub seed: u64,
    pub reading: Reading,
    /// Only this call.
    pub call: Option<Call>,
    /// Only calls in which this rule fires.
    pub rule: Option<Rule>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Feature {
    Rule(Rule),
    /// A comparison, after the rule that fired last, with its side and how near it came.
    Threshold(Threshold, Option<Rule>, Option<std::cmp::Ordering>, u8),
    /// A flag with its value, and the first rule or else output that turns on it.
    Flag(Field, bool, Option<Rule>, Option<Output>),
}

impl PortCases {
    /// An endless stream, or none at all if the rule never fires in the call.
    pub fn cases(self) -> impl Iterator<Item = Case> {
        let covering = self.covering();
        let end = if covering.is_empty() { POOL } else { u64::MAX };
        covering.into_iter().chain((POOL..end).filter_map(move |it| Some(self.candidate(it)?.0)))
    }

    fn candidate(&self, index: u64) -> Option<(Case, Trace)> {
        let source = &mut Random::new(self.seed, index);
        let call = self.call.unwrap_or(any_call(source));
        let case = Recipe::in_play(call, self.reading).case(source);
        let trace = Trace::of(&case);
        let fires = self.rule.is_none_or(|rule| trace.outcome.rules.contains(rule));
        (fires && is_fit_for_ports(&case, &trace)).then_some((case, trace))
    }

    fn covering(&self) -> Vec<Case> {
        let mut seen = HashSet::new();
        let mut useful: Vec<(Case, Vec<Feature>)> = Vec::new();
        for (case, trace) in (0..POOL).filter_map(|index| self.candidate(index)) {
            let features = features(&case, &trace);
            let known = seen.len();
            seen.extend(features.iter().copied());
            if seen.len() > known {
                useful.push((case, features));
            }
        }

        let mut chosen = Vec::new();
        while useful.iter().any(|(_, uncovered)| !uncovered.is_empty()) {
            let worth = |features: &[Feature]| {
                let mut worth = [0; 3];
                for feature in features {
                    worth[match feature {
                        Feature::Rule(_) => 0,
                        Feature::Threshold(..) => 1,
                        Feature::Flag(..) => 2,
                    }] += 1;
                }
                worth
            };
            let Some(best) = (0..useful.len()).max_by_key(|&it| worth(&useful[it].1)) else {
                break;
            };
            let (case, features) = useful.swap_remove(best);
            useful.iter_mut().for_each(|it| it.1.retain(|feature| !features.contains(feature)));
            chosen.push(case);
        }
        // A port that has only `follow` then shows that it works, before it meets another call.
        if let Some(index) = chosen.iter().position(|case| case.call == Call::Follow) {
            chosen[..=index].rotate_right(1);
        }
        chosen
    }
}

/// The entity's field that takes a flag over as it is, which shows no decision.
fn mirror_of(flag: Field) -> Field {
    match flag {
        field!(player.flip) | field!(last_member.flip) => field!(flip),
        field!(player.digging) => field!(digging),
        _ => flag,
    }
}

fn features(case: &Case, trace: &Trace) -> Vec<Feature> {
    let (mut features, mut last_rule) = (Vec::new(), None);
    for event in &trace.events {
        match *event {
            Event::Fired(rule) => {
                last_rule = Some(rule);
                features.push(Feature::Rule(rule));
            }
            Event::Compared(nth) => {
                let it = trace.comparisons[nth];
                let nearness =
                    [0.005, 0.13].iter().filter(|&&near| is_close(it.value, it.limit, near));
                let (side, nearness) = (it.value.partial_cmp(&it.limit), nearness.count() as u8);
                // A tie shows a slip only if the other answer would have changed the outcome.
                let otherwise = || Trace::overruled(case, 1 << nth).outcome;
                if nearness == 0 || !Outputs::of_outcomes(&trace.outcome, &otherwise()).is_empty() {
                    features.push(Feature::Threshold(it.threshold, last_rule, side, nearness));
                }
            }
            Event::Consulted(_) => {}
        }
    }
    for field in Field::all() {
        let Some(Value::Flag(flag)) = field.get(case) else { continue };
        let outcome = field.changed(case, (!flag).into()).model();
        let mut changed = Outputs::of_outcomes(&trace.outcome, &outcome).iter();
        if let Some(output) = changed.find(|output| output.field() != Some(mirror_of(field))) {
            let differs = |rule: &&Rule| {
                trace.outcome.rules.contains(**rule) != outcome.rules.contains(**rule)
            };
            let rule = Rule::ALL.iter().find(differs).copied();
            features.push(Feature::Flag(field, flag, rule, rule.is_none().then_some(output)));
        }
    }
    features
}
