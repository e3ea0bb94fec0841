//! Floating-point error analysis: decides whether rounding can explain an answer that differs from
//! the model's. The checks of logs and ports use it to avoid false alarms.
//!
//! Rounding can change an answer in two ways:
//!
//! - It changes a number. A log that is printed to 7 digits gives a position near 50 only to within
//!   0.000005, and a port that reads it as a double has the same error. The difference of two such
//!   positions keeps all of that error, which may then exceed the tolerance (catastrophic
//!   cancellation). [`ErrorBound`] is a first-order forward error bound for this.
//! - It flips a comparison whose operands are nearly equal, so that the call takes another branch.
//!   Such a call is *borderline*. [`outcome_by_rounding`] searches those other branches.

use crate::generator::FloatInput;
use crate::{Case, DEFAULT_TOLERANCE, Outcome, Output, OutputSet, Trace, components, is_close};
use followspec_spec::catalogue::Role;
use followspec_spec::fields::Value;
use followspec_spec::{Comparison, Entity};

/// The largest relative difference that is ever attributed to rounded inputs.
const MAX_EXPLAINED_ERROR: f64 = 0.01;

/// The step of a finite difference, relative to its input. It is at least 8 ULPs.
const RELATIVE_STEP: f32 = 1e-6;

/// The widest that an error bound can make a tolerance. A tolerance below the default is never
/// widened, since the user has asked for strictness.
pub fn max_tolerance(tolerance: f64) -> f64 {
    if tolerance < DEFAULT_TOLERANCE { tolerance } else { tolerance.max(MAX_EXPLAINED_ERROR) }
}

/// Propagates the rounding error of each printed input through one call, by finite differences
/// along the path that the call took.
pub struct ErrorBound<'a> {
    trace: &'a Trace,
    /// For each input that may have been rounded: the call with that input perturbed, and the ratio
    /// of the input's error to the perturbation.
    perturbations: Vec<(Trace, f64)>,
}

impl<'a> ErrorBound<'a> {
    pub fn new(case: &Case, trace: &'a Trace) -> Self {
        let inputs: Vec<(FloatInput, f32, Decimal)> = FloatInput::all()
            .filter_map(|input| Some((input, input.get(case)?)))
            .filter(|(_, number)| number.is_normal())
            .map(|(input, number)| (input, number, Decimal::new(number)))
            .collect();
        // If every number is shorter than 6 digits, they were typed by hand. If any is longer than
        // 7, they were printed in full.
        let max_digits = inputs.iter().map(|(_, _, decimal)| decimal.digits).max();
        let is_rounded = matches!(max_digits, Some(6 | 7));

        let mut perturbations = Vec::new();
        for (input, number, decimal) in inputs {
            let print_error =
                if is_rounded { 0.5 * libm::exp10(f64::from(decimal.exponent - 6)) } else { 0.0 };
            let error = print_error + (decimal.value - f64::from(number)).abs();
            let perturbed = number * (1.0 + RELATIVE_STEP);
            if error > 0.0 {
                let ratio = error / f64::from(perturbed - number).abs();
                perturbations.push((trace.replay_path(&input.with_value(case, perturbed)), ratio));
            }
        }
        ErrorBound { trace, perturbations }
    }

    /// Whether this output of `found` is within the error bound of the model's.
    pub fn explains(&self, output: Output, found: &Outcome, tolerance: f64) -> bool {
        let (Some(expected), Some(found)) =
            (float_value(output, &self.trace.outcome), float_value(output, found))
        else {
            return false;
        };
        let pairs = components(&expected).iter().zip(components(&found));
        pairs.enumerate().all(|(axis, (&expected, &found))| {
            let read = |trace: &Trace| {
                let value = float_value(output, &trace.outcome);
                value.map_or(f32::NAN, |value| components(&value)[axis])
            };
            self.covers(expected, found, tolerance, read)
        })
    }

    /// Whether rounding could put the nth comparison on the other side of its limit.
    fn may_flip(&self, nth: usize, tolerance: f64) -> bool {
        let comparison = self.trace.comparisons[nth];
        let residual = |trace: &Trace| {
            trace.comparisons.get(nth).map_or(f32::NAN, |other| other.value - other.limit)
        };
        self.covers(comparison.value, comparison.limit, tolerance, residual)
    }

    /// Whether `a` and `b` differ by no more than the tolerance plus the error in what `read`
    /// gives.
    fn covers(&self, a: f32, b: f32, tolerance: f64, read: impl Fn(&Trace) -> f32) -> bool {
        let change = |perturbed: &Trace| f64::from(read(perturbed) - read(self.trace)).abs();
        let error: f64 =
            self.perturbations.iter().map(|(perturbed, ratio)| change(perturbed) * ratio).sum();
        let relative =
            if error.is_finite() { error / f64::from(a.abs().max(b.abs()).max(1.0)) } else { 0.0 };
        is_close(a, b, (tolerance + relative).min(max_tolerance(tolerance)))
    }
}

/// The output's value, if it consists of floats.
fn float_value(output: Output, outcome: &Outcome) -> Option<Value> {
    let value = match output {
        Output::Field(index) => (Entity::FIELDS[index].get)(&outcome.after),
        Output::Probe => outcome.effects.probe?.into(),
        Output::Jumped | Output::Fault => return None,
    };
    (!components(&value).is_empty()).then_some(value)
}

/// The shortest decimal that round-trips to a given `f32`.
struct Decimal {
    value: f64,
    digits: usize,
    /// The power of ten of its first digit.
    exponent: i32,
}

impl Decimal {
    fn new(number: f32) -> Decimal {
        let text = format!("{number:e}");
        let (significand, exponent) = text.split_once('e').expect("it is in scientific notation");
        Decimal {
            value: text.parse().expect("a formatted float parses"),
            digits: significand.bytes().filter(u8::is_ascii_digit).count(),
            exponent: exponent.parse().expect("an exponent is an integer"),
        }
    }
}

/// Whether [`outcome_by_rounding`] finds an outcome.
pub fn is_borderline(case: &Case, tolerance: f64, accept: impl Fn(&Trace) -> bool) -> bool {
    outcome_by_rounding(case, tolerance, accept).is_some()
}

/// An accepted outcome that results from flipping comparisons that rounding could have flipped.
pub fn outcome_by_rounding(
    case: &Case,
    tolerance: f64,
    accept: impl Fn(&Trace) -> bool,
) -> Option<Outcome> {
    if tolerance == 0.0 {
        return None;
    }
    search_flips(case, tolerance, 0, &|other| {
        accept(other) && differs_finitely(case, &other.outcome)
    })
}

/// Depth-first search over sets of comparisons. Bit n of `flipped` is set if the nth is flipped.
fn search_flips(
    case: &Case,
    tolerance: f64,
    flipped: u64,
    accept: &dyn Fn(&Trace) -> bool,
) -> Option<Outcome> {
    let trace = Trace::with_flipped(case, flipped);
    if flipped != 0 && accept(&trace) {
        return Some(trace.outcome);
    }
    let after_last_flip = (u64::BITS - flipped.leading_zeros()) as usize;
    for nth in after_last_flip..trace.comparisons.len() {
        // The error bound and the exactness test each run the model many times, so they come last.
        if is_near_tie(&trace.comparisons[nth], max_tolerance(tolerance))
            && let Some(outcome) = search_flips(case, tolerance, flipped | (1 << nth), accept)
            && ErrorBound::new(case, &trace).may_flip(nth, tolerance)
            && !is_exact(case, &trace, nth)
        {
            return Some(outcome);
        }
    }
    None
}

/// Rounding never explains NaN or an infinity, whether the model has it or the other outcome does.
fn differs_finitely(case: &Case, other: &Outcome) -> bool {
    let is_finite = |output: Output, outcome: &Outcome| {
        float_value(output, outcome)
            .is_none_or(|value| components(&value).iter().all(|number| number.is_finite()))
    };
    let model = case.model();
    let differing = OutputSet::diff_outcomes(&model, other);
    differing.iter().all(|output| is_finite(output, &model) && is_finite(output, other))
}

/// Whether the comparison's operands are within rounding of each other.
fn is_near_tie(comparison: &Comparison, tolerance: f64) -> bool {
    let &Comparison { threshold, value, limit, .. } = comparison;
    // The difference of equal numbers is zero at any precision. That does not hold for a quotient,
    // such as a screen coordinate.
    let is_exact_zero = value == 0.0 && threshold.entry().role != Role::ChoiceByQuotient;
    value.is_finite() && !is_exact_zero && is_close(value, limit, tolerance)
}

/// Whether any correct port, in single or double precision, gives the model's answer.
///
/// The margins are wider than the tolerance. A value that is compared with zero is then used as a
/// divisor, and a small divisor magnifies the rounding error of the inputs.
pub fn is_robust_to_rounding(case: &Case, trace: &Trace) -> bool {
    trace.comparisons.iter().enumerate().all(|(nth, comparison)| {
        let size = f64::from(comparison.limit.abs());
        let margin =
            if size < 1e-3 { 0.05 } else { 100.0 * DEFAULT_TOLERANCE * size.clamp(0.3, 1.0) };
        !is_close(comparison.value, comparison.limit, margin) || is_exact(case, trace, nth)
    })
}

/// Whether the comparison has the same result at any precision: its operands are inputs and
/// constants, or are computed from small dyadic fractions without a division.
fn is_exact(case: &Case, trace: &Trace, nth: usize) -> bool {
    let Comparison { threshold, value, limit, .. } = trace.comparisons[nth];
    if threshold.entry().role == Role::ChoiceByQuotient {
        return false;
    }
    let dependencies = FloatInput::all().filter(|input| input.affects(case, trace, nth));
    let inputs: Vec<f32> = dependencies.filter_map(|input| input.get(case)).collect();
    let is_direct = inputs.iter().all(|&input| input == value || input == limit);
    is_direct || (is_small_dyadic(value) && inputs.into_iter().all(is_small_dyadic))
}

/// A multiple of 1/8, or a product of two such, that is small enough to be printed exactly.
fn is_small_dyadic(number: f32) -> bool {
    let is_multiple = |denominator: f32, bound: f32| {
        number.abs() < bound && (number * denominator).fract() == 0.0
    };
    is_multiple(8.0, 4096.0) || is_multiple(64.0, 128.0)
}
