//! Comparisons that rounding could decide.

use super::error_bound::{ErrorBound, max_tolerance};
use super::lever::FloatInput;
use crate::{Case, DEFAULT_TOLERANCE, Outcome, Output, OutputSet, Trace, components, is_close};
use followspec_spec::Comparison;
use followspec_spec::Entity;
use followspec_spec::catalogue::Role;

/// Whether deciding some of the call's doubtful comparisons the other way gives a wanted outcome.
pub fn is_borderline(case: &Case, tolerance: f64, is_wanted: impl Fn(&Trace) -> bool) -> bool {
    outcome_by_rounding(case, tolerance, is_wanted).is_some()
}

/// A wanted outcome that comes of deciding some doubtful comparisons the other way.
pub fn outcome_by_rounding(
    case: &Case,
    tolerance: f64,
    is_wanted: impl Fn(&Trace) -> bool,
) -> Option<Outcome> {
    if tolerance == 0.0 {
        return None;
    }
    overrule_more(case, tolerance, 0, &|other| {
        is_wanted(other) && differs_finitely(case, &other.outcome)
    })
}

/// Rounding never explains NaN or an infinity, whether the model has it or the other outcome does.
fn differs_finitely(case: &Case, other: &Outcome) -> bool {
    let model = case.model();
    let mut differing = OutputSet::diff_outcomes(&model, other).iter();
    differing.all(|output| is_finite(output, &model) && is_finite(output, other))
}

fn is_finite(output: Output, outcome: &Outcome) -> bool {
    match output {
        Output::Field(index) => {
            let value = (Entity::FIELDS[index].get)(&outcome.after);
            components(&value).iter().all(|number| number.is_finite())
        }
        Output::Probe => outcome.effects.probe.is_none_or(|origin| origin.is_finite()),
        Output::Jumped | Output::Fault => true,
    }
}

/// Whether the two sides are within rounding of each other.
fn is_near_tie(comparison: &Comparison, tolerance: f64) -> bool {
    let &Comparison { threshold, value, limit, .. } = comparison;
    // Zero is what equal numbers leave at any precision. A place on the screen is no such remainder.
    let is_exact_zero = value == 0.0 && threshold.entry().role != Role::ChoiceByQuotient;
    value.is_finite() && !is_exact_zero && is_close(value, limit, tolerance)
}

/// `overruled` has a bit for each comparison that is already decided the other way.
fn overrule_more(
    case: &Case,
    tolerance: f64,
    overruled: u64,
    is_wanted: &dyn Fn(&Trace) -> bool,
) -> Option<Outcome> {
    let trace = Trace::with_flipped(case, overruled);
    if overruled != 0 && is_wanted(&trace) {
        return Some(trace.outcome);
    }
    let after_the_last = (u64::BITS - overruled.leading_zeros()) as usize;
    for nth in after_the_last..trace.comparisons.len() {
        // Exactness and the error bound take many runs of the model to find, so they are asked last.
        if is_near_tie(&trace.comparisons[nth], max_tolerance(tolerance))
            && let Some(outcome) = overrule_more(case, tolerance, overruled | (1 << nth), is_wanted)
            && ErrorBound::new(case, &trace).may_flip(nth, tolerance)
            && !is_exact(case, &trace, nth)
        {
            return Some(outcome);
        }
    }
    None
}

/// Whether any correct port, in single or double precision, gives the model's answer.
///
/// The margins are wider than the tolerance. What is compared with zero is then divided by, and a
/// small divisor magnifies the rounding of the inputs.
pub fn is_robust_to_rounding(case: &Case, trace: &Trace) -> bool {
    trace.comparisons.iter().enumerate().all(|(nth, comparison)| {
        let size = f64::from(comparison.limit.abs());
        let margin =
            if size < 1e-3 { 0.05 } else { 100.0 * DEFAULT_TOLERANCE * size.clamp(0.3, 1.0) };
        !is_close(comparison.value, comparison.limit, margin) || is_exact(case, trace, nth)
    })
}

/// Whether the comparison comes out the same at any precision: its sides are stored numbers and
/// constants, or are made from small binary fractions without a division.
fn is_exact(case: &Case, trace: &Trace, nth: usize) -> bool {
    let Comparison { threshold, value, limit, .. } = trace.comparisons[nth];
    if threshold.entry().role == Role::ChoiceByQuotient {
        return false;
    }
    let swaying = FloatInput::all().filter(|lever| lever.affects(case, trace, nth));
    let inputs: Vec<f32> = swaying.filter_map(|lever| lever.get(case)).collect();
    let is_stored = inputs.iter().all(|&input| input == value || input == limit);
    is_stored || (is_small_fraction(value) && inputs.into_iter().all(is_small_fraction))
}

/// A multiple of 1/8, or a product of two, that is small enough to be printed exactly.
fn is_small_fraction(number: f32) -> bool {
    let is_multiple =
        |parts: f32, bound: f32| number.abs() < bound && (number * parts).fract() == 0.0;
    is_multiple(8.0, 4096.0) || is_multiple(64.0, 128.0)
}
