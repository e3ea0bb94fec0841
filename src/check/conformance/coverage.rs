//! Coverage features of a call, by which the test vectors are chosen.
//!
//! Each feature stands for one kind of bug that a port could have: a missing rule, a wrong threshold
//! or comparison operator, or a flag that is not read. The last is modified condition/decision
//! coverage (MC/DC): a call covers a flag only if flipping that flag alone changes the outcome.

use std::cmp::Ordering;

use followspec_calls::{Case, Field, Output, OutputSet, Trace, TraceEvent, field, is_close};
use followspec_spec::catalogue::Threshold;
use followspec_spec::fields::Value;
use followspec_spec::{Comparison, Rule};

/// A relative distance from a limit that is [`Proximity::Tight`] or [`Proximity::VeryNear`], whatever
/// the limit.
pub const BOUNDARY_MARGIN: f64 = 1.0 / 256.0;

/// Something that a call exercises.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Feature {
    /// The rule fired.
    Rule(Rule),
    /// A value was compared with a threshold.
    Threshold {
        threshold: Threshold,
        /// The rule that fired last before the comparison.
        after: Option<Rule>,
        side: Option<Ordering>,
        proximity: Proximity,
    },
    /// A flag's value decided the outcome.
    Flag { field: Field, value: bool, effect: FlagEffect },
}

/// How near a comparison came to its limit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Proximity {
    Far,
    Near,
    VeryNear,
    /// Within 1% of the limit, however small that is.
    Tight,
}

/// What flipping a flag changes: the first rule that differs, or else the first output.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum FlagEffect {
    Rule(Rule),
    Output(Output),
}

/// How many features there are of each kind. Scores are ordered lexicographically, so one rule
/// outweighs any number of thresholds.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CoverageScore {
    rules: u32,
    thresholds: u32,
    flags: u32,
}

impl CoverageScore {
    pub fn of(features: &[Feature]) -> CoverageScore {
        let mut score = CoverageScore::default();
        for feature in features {
            match feature {
                Feature::Rule(_) => score.rules += 1,
                Feature::Threshold { .. } => score.thresholds += 1,
                Feature::Flag { .. } => score.flags += 1,
            }
        }
        score
    }
}

/// Every feature that the call covers.
pub fn features(case: &Case, trace: &Trace) -> Vec<Feature> {
    let mut features = Vec::new();
    let mut last_rule = None;
    for event in &trace.events {
        match *event {
            TraceEvent::Fired(rule) => {
                last_rule = Some(rule);
                features.push(Feature::Rule(rule));
            }
            TraceEvent::Compared(index) => {
                features.extend(threshold_feature(case, trace, index, last_rule))
            }
            TraceEvent::Consulted(_) => {}
        }
    }
    features.extend(Field::all().filter_map(|field| flag_feature(case, trace, field)));
    features
}

fn threshold_feature(
    case: &Case,
    trace: &Trace,
    index: usize,
    after: Option<Rule>,
) -> Option<Feature> {
    let Comparison { threshold, value, limit, .. } = trace.comparisons[index];
    let proximity = if (value - limit).abs() < 0.008 * limit.abs().min(0.5) {
        Proximity::Tight
    } else if is_close(value, limit, 0.005) {
        Proximity::VeryNear
    } else if is_close(value, limit, 0.13) {
        Proximity::Near
    } else {
        Proximity::Far
    };
    // A near tie exposes a bug only if the other result would have changed the outcome.
    if proximity != Proximity::Far && !is_decisive(case, trace, index) {
        return None;
    }
    Some(Feature::Threshold { threshold, after, side: value.partial_cmp(&limit), proximity })
}

/// Whether the other result of this comparison would change the outcome.
pub fn is_decisive(case: &Case, trace: &Trace, index: usize) -> bool {
    let flipped = Trace::with_flipped(case, 1 << index).outcome;
    !OutputSet::diff_outcomes(&trace.outcome, &flipped).is_empty()
}

fn flag_feature(case: &Case, trace: &Trace, field: Field) -> Option<Feature> {
    let Value::Flag(value) = field.get(case)? else { return None };
    let flipped = field.with_value(case, Value::Flag(!value)).model();
    let changed = OutputSet::diff_outcomes(&trace.outcome, &flipped);
    let output = changed.iter().find(|output| output.field() != Some(copied_into(field)))?;
    let depends_on_flag =
        |rule: &Rule| trace.outcome.rules.contains(*rule) != flipped.rules.contains(*rule);
    let effect = match Rule::ALL.iter().copied().find(depends_on_flag) {
        Some(rule) => FlagEffect::Rule(rule),
        None => FlagEffect::Output(output),
    };
    Some(Feature::Flag { field, value, effect })
}

/// The entity's field into which a flag is merely copied. A change there shows no decision.
fn copied_into(flag: Field) -> Field {
    match flag {
        field!(player.flip) | field!(last_member.flip) => field!(flip),
        field!(player.digging) => field!(digging),
        _ => flag,
    }
}
