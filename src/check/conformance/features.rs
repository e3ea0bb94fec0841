//! What a call can show of a port: each feature stands for one kind of slip.

use std::cmp::Ordering;

use followspec_calls::{Case, Field, Output, OutputSet, Trace, TraceEvent, field, is_close};
use followspec_spec::catalogue::Threshold;
use followspec_spec::fields::Value;
use followspec_spec::{Comparison, Rule};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Feature {
    Rule(Rule),
    Threshold {
        threshold: Threshold,
        /// The rule that fired last before the comparison.
        after: Option<Rule>,
        side: Option<Ordering>,
        nearness: Nearness,
    },
    Flag {
        field: Field,
        value: bool,
        decides: Consequence,
    },
}

/// How near a comparison came to its limit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Nearness {
    Far,
    Near,
    VeryNear,
    /// Within 1% of the limit, however small that is.
    Tight,
}

/// The first rule that turns on a flag, or else the first output.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Consequence {
    Rule(Rule),
    Output(Output),
}

/// How many features of each kind. One of an earlier kind outweighs any number of a later.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Worth {
    rules: u32,
    thresholds: u32,
    flags: u32,
}

impl Worth {
    pub fn of(features: &[Feature]) -> Worth {
        let mut worth = Worth::default();
        for feature in features {
            match feature {
                Feature::Rule(_) => worth.rules += 1,
                Feature::Threshold { .. } => worth.thresholds += 1,
                Feature::Flag { .. } => worth.flags += 1,
            }
        }
        worth
    }
}

pub fn features(case: &Case, trace: &Trace) -> Vec<Feature> {
    let mut features = Vec::new();
    let mut last_rule = None;
    for event in &trace.events {
        match *event {
            TraceEvent::Fired(rule) => {
                last_rule = Some(rule);
                features.push(Feature::Rule(rule));
            }
            TraceEvent::Compared(nth) => {
                features.extend(of_comparison(case, trace, nth, last_rule))
            }
            TraceEvent::Consulted(_) => {}
        }
    }
    features.extend(Field::all().filter_map(|field| of_flag(case, trace, field)));
    features
}

fn of_comparison(case: &Case, trace: &Trace, nth: usize, after: Option<Rule>) -> Option<Feature> {
    let Comparison { threshold, value, limit, .. } = trace.comparisons[nth];
    let nearness = if (value - limit).abs() < 0.008 * limit.abs().min(0.5) {
        Nearness::Tight
    } else if is_close(value, limit, 0.005) {
        Nearness::VeryNear
    } else if is_close(value, limit, 0.13) {
        Nearness::Near
    } else {
        Nearness::Far
    };
    // A tie shows a slip only if the other answer would have changed the outcome.
    if nearness != Nearness::Far {
        let otherwise = Trace::with_flipped(case, 1 << nth).outcome;
        if OutputSet::diff_outcomes(&trace.outcome, &otherwise).is_empty() {
            return None;
        }
    }
    Some(Feature::Threshold { threshold, after, side: value.partial_cmp(&limit), nearness })
}

fn of_flag(case: &Case, trace: &Trace, field: Field) -> Option<Feature> {
    let Value::Flag(value) = field.get(case)? else { return None };
    let otherwise = field.with_value(case, Value::Flag(!value)).model();
    let changed = OutputSet::diff_outcomes(&trace.outcome, &otherwise);
    let output = changed.iter().find(|output| output.field() != Some(mirror_of(field)))?;
    let turns_on_it =
        |rule: &Rule| trace.outcome.rules.contains(*rule) != otherwise.rules.contains(*rule);
    let decides = match Rule::ALL.iter().copied().find(turns_on_it) {
        Some(rule) => Consequence::Rule(rule),
        None => Consequence::Output(output),
    };
    Some(Feature::Flag { field, value, decides })
}

/// The entity's field that takes a flag over as it is, which shows no decision.
fn mirror_of(flag: Field) -> Field {
    match flag {
        field!(player.flip) | field!(last_member.flip) => field!(flip),
        field!(player.digging) => field!(digging),
        _ => flag,
    }
}
