//! Boundary-value generation: solves for the input that puts one of the model's comparisons just
//! below, exactly on, or just above its limit.
//!
//! The call is replayed along its original path with one input changed. That makes the comparison's
//! residual, `value - limit`, a function of one float, whose root is found by bisection.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::LazyLock;

use super::cases::baseline_case;
use super::domain::{FloatInput, is_direction, is_position};
use super::random::RandomSource;
use super::root_finding::{bisect, nearby_floats};
use crate::{Case, Trace, field, with_component};
use followspec_spec::catalogue::Threshold;

/// The inputs that each comparison depends on, found by perturbing the inputs of sample calls.
static DEPENDENCIES: LazyLock<HashMap<Threshold, Vec<FloatInput>>> = LazyLock::new(|| {
    const CALLS: u64 = 3000;
    const SAMPLES_PER_THRESHOLD: u32 = 24;
    let mut samples: HashMap<Threshold, u32> = HashMap::new();
    let mut dependencies: HashMap<Threshold, Vec<FloatInput>> = HashMap::new();
    for index in 0..CALLS {
        let case = baseline_case(index);
        let trace = Trace::new(&case);
        for (nth, comparison) in trace.comparisons.iter().enumerate() {
            let samples = samples.entry(comparison.threshold).or_default();
            *samples += 1;
            if *samples > SAMPLES_PER_THRESHOLD {
                continue;
            }
            let inputs = dependencies.entry(comparison.threshold).or_default();
            for input in FloatInput::all().filter(is_adjustable) {
                if !inputs.contains(&input) && input.affects(&case, &trace, nth) {
                    inputs.push(input);
                }
            }
        }
    }
    dependencies
});

/// Directions and the frame step are never solved for, because the results would be unrealistic.
fn is_adjustable(input: &FloatInput) -> bool {
    !is_direction(input.field) && input.field != field!(world.framestep)
}

/// Solves for the boundary values of one comparison in one call.
pub struct BoundarySolver<'a> {
    case: &'a Case,
    trace: &'a Trace,
    nth: usize,
    /// Solves for `limit + offset` in place of the limit.
    pub offset: f64,
}

impl<'a> BoundarySolver<'a> {
    /// The solver for the trace's nth comparison, if it has that many.
    pub fn new(case: &'a Case, trace: &'a Trace, nth: usize) -> Option<BoundarySolver<'a>> {
        (nth < trace.comparisons.len()).then_some(BoundarySolver { case, trace, nth, offset: 0.0 })
    }

    /// The inputs that the comparison may depend on.
    pub fn inputs(&self) -> &'static [FloatInput] {
        DEPENDENCIES.get(&self.trace.comparisons[self.nth].threshold).map_or(&[], Vec::as_slice)
    }

    /// Picks one of the [`inputs`](Self::inputs), and solves for it.
    pub fn solve_random_input(
        &self,
        side: Ordering,
        source: &mut impl RandomSource,
    ) -> Option<(FloatInput, f32)> {
        let inputs = self.inputs();
        let input = *inputs.get(source.index(inputs.len()))?;
        Some((input, self.solve(input, side)?))
    }

    /// The value of the input that puts the comparison on that side of its limit, as close to it as
    /// possible. For `Equal` it may be a near miss, if no float lands on the limit.
    pub fn solve(&self, input: FloatInput, side: Ordering) -> Option<f32> {
        let mut case = *self.case;
        let field_value = input.field.get(&case)?;
        let mut residual = |number: f32| {
            input.field.set(&mut case, with_component(field_value, input.axis, number));
            let (value, limit) = self.trace.replay_comparison(&case, self.nth);
            f64::from(value) - f64::from(limit) - self.offset
        };
        let root = self.root(input, &mut residual)?;
        if side == Ordering::Equal {
            return Some(root);
        }
        let size = root.abs().max(self.trace.comparisons[self.nth].limit.abs().min(1.0));
        let steps = (0..12).map(|doubling| size * f32::EPSILON * (1 << doubling) as f32 / 4.0);
        nearby_floats(root, steps).find(|&number| residual(number).partial_cmp(&0.0) == Some(side))
    }

    /// A value at which the residual is zero, or next to a sign change. Unlike `find_root`, this
    /// knows the model's geometry, and gives up if it cannot bracket a root.
    fn root(&self, input: FloatInput, residual: &mut impl FnMut(f32) -> f64) -> Option<f32> {
        let start = input.get(self.case)?;
        let at_start = residual(start);
        if at_start == 0.0 {
            return Some(start);
        }
        if !at_start.is_finite()
            || !start.is_finite()
            || residual(start + start.abs().max(1.0)) == at_start
        {
            return None;
        }
        // These guesses are exact if the input is compared directly, or with a constant added.
        let comparison = self.trace.comparisons[self.nth];
        let shift = at_start as f32;
        let mut other_side = None;
        for guess in [comparison.limit, comparison.value, start - shift, start + shift] {
            match residual(guess) {
                0.0 => return Some(guess),
                at_guess if at_guess * at_start < 0.0 => other_side = Some(guess),
                _ => {}
            }
        }
        // Otherwise it is probably part of a distance, which is smallest at another position.
        let is_coordinate =
            |other: &&FloatInput| is_position(other.field) && other.axis == input.axis;
        let coordinates =
            self.inputs().iter().filter(is_coordinate).filter_map(|other| other.get(self.case));
        let mut wider =
            coordinates.chain([0.0, start + 4.0, start - 4.0, start + 64.0, start - 64.0]);
        let end = other_side.or_else(|| wider.find(|&guess| residual(guess) * at_start <= 0.0))?;
        Some(bisect(start, end, residual))
    }
}
