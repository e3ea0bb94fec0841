//! How far the rounding of a call's printed inputs can move what is computed from them.
//!
//! A log that is printed to 7 digits has a position near 50 only to within 0.000005, and so has a
//! port that reads it as a double. The gap between two such positions keeps all of that error, which
//! is then beyond the tolerance: this is catastrophic cancellation. The bound here is the first-order
//! propagation of each input's error, by finite differences along the path that the call took.

use super::lever::FloatInput;
use crate::{Case, DEFAULT_TOLERANCE, Outcome, Output, Trace, components, is_close};
use followspec_spec::Entity;
use followspec_spec::fields::Value;

/// No larger difference is put down to the inputs. Like the tolerance, it is relative.
const MOST_EXPLAINED: f64 = 0.01;

/// The size of a finite difference, relative to its input. It is 8 units in the last place or more.
const STEP: f32 = 1e-6;

/// The widest tolerance at which two numbers may still be the same but for the inputs' rounding. A
/// user who asks for less than the default wants no such allowance.
pub fn max_tolerance(tolerance: f64) -> f64 {
    if tolerance < DEFAULT_TOLERANCE { tolerance } else { tolerance.max(MOST_EXPLAINED) }
}

pub struct ErrorBound<'a> {
    trace: &'a Trace,
    /// For each input that may be rounded: the call with it moved, and its error as a share of the move.
    moves: Vec<(Trace, f64)>,
}

impl<'a> ErrorBound<'a> {
    pub fn new(case: &Case, trace: &'a Trace) -> Self {
        let inputs = FloatInput::all().filter_map(|lever| Some((lever, lever.get(case)?)));
        let inputs: Vec<(FloatInput, f32)> =
            inputs.filter(|(_, number)| number.is_normal()).collect();
        let decimals: Vec<Decimal> =
            inputs.iter().map(|&(_, number)| Decimal::of(number)).collect();
        // Numbers that are all short were typed, and numbers of which one is long are printed whole.
        let is_cut = matches!(decimals.iter().map(|decimal| decimal.digits).max(), Some(6 | 7));

        let mut moves = Vec::new();
        for ((lever, number), decimal) in inputs.into_iter().zip(decimals) {
            let cut = if is_cut { 0.5 * libm::exp10(f64::from(decimal.exponent - 6)) } else { 0.0 };
            let error = cut + (decimal.value - f64::from(number)).abs();
            let moved = number * (1.0 + STEP);
            if error > 0.0 {
                let share = error / f64::from(moved - number).abs();
                moves.push((trace.replay_path(&lever.with_value(case, moved)), share));
            }
        }
        ErrorBound { trace, moves }
    }

    /// Whether the found answer's output is the call's, but for rounding.
    pub fn explains(&self, output: Output, found: &Outcome, tolerance: f64) -> bool {
        let (Some(expected), Some(found)) =
            (numbers(output, &self.trace.outcome), numbers(output, found))
        else {
            return false;
        };
        components(&expected).iter().zip(components(&found)).enumerate().all(
            |(axis, (&expected, &found))| {
                let read = |trace: &Trace| {
                    numbers(output, &trace.outcome)
                        .map_or(f32::NAN, |value| components(&value)[axis])
                };
                self.covers(expected, found, tolerance, read)
            },
        )
    }

    /// Whether rounding could put the nth comparison on the other side of its limit.
    pub fn may_flip(&self, nth: usize, tolerance: f64) -> bool {
        let comparison = self.trace.comparisons[nth];
        let excess = |trace: &Trace| {
            trace.comparisons.get(nth).map_or(f32::NAN, |one| one.value - one.limit)
        };
        self.covers(comparison.value, comparison.limit, tolerance, excess)
    }

    /// Whether two numbers differ by no more than the tolerance and the error of what `read` gives.
    fn covers(&self, a: f32, b: f32, tolerance: f64, read: impl Fn(&Trace) -> f32) -> bool {
        let change = |moved: &Trace| f64::from(read(moved) - read(self.trace)).abs();
        let error: f64 = self.moves.iter().map(|(moved, share)| change(moved) * share).sum();
        let relative =
            if error.is_finite() { error / f64::from(a.abs().max(b.abs()).max(1.0)) } else { 0.0 };
        is_close(a, b, (tolerance + relative).min(max_tolerance(tolerance)))
    }
}

/// The output, if it is made of real numbers.
fn numbers(output: Output, outcome: &Outcome) -> Option<Value> {
    let value = match output {
        Output::Field(index) => (Entity::FIELDS[index].get)(&outcome.after),
        Output::Probe => outcome.effects.probe?.into(),
        Output::Jumped | Output::Fault => return None,
    };
    (!components(&value).is_empty()).then_some(value)
}

/// The shortest decimal that reads back as a float.
struct Decimal {
    value: f64,
    digits: usize,
    /// The power of ten of its first digit.
    exponent: i32,
}

impl Decimal {
    fn of(number: f32) -> Decimal {
        let text = format!("{number:e}");
        let (significand, exponent) = text.split_once('e').expect("it is in scientific notation");
        Decimal {
            value: text.parse().expect("a number reads back"),
            digits: significand.bytes().filter(u8::is_ascii_digit).count(),
            exponent: exponent.parse().expect("an exponent is an integer"),
        }
    }
}
