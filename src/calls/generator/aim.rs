//! Moves one number of a call until a comparison lands just below, on, or just above its limit.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::LazyLock;

use super::bisect::bisect;
use super::domain::{is_direction, is_position};
use super::lever::FloatInput;
use super::recipe::baseline_case;
use crate::{Case, Trace, field, with_component};
use followspec_spec::catalogue::Threshold;

/// The numbers that each of the model's comparisons has been seen to depend on.
static LEVERS: LazyLock<HashMap<Threshold, Vec<FloatInput>>> = LazyLock::new(|| {
    const CALLS: u64 = 3000;
    const MOST_LOOKS: u32 = 24;
    let mut looks: HashMap<Threshold, u32> = HashMap::new();
    let mut found: HashMap<Threshold, Vec<FloatInput>> = HashMap::new();
    for index in 0..CALLS {
        let case = baseline_case(index);
        let trace = Trace::new(&case);
        for (nth, comparison) in trace.comparisons.iter().enumerate() {
            let looks = looks.entry(comparison.threshold).or_default();
            *looks += 1;
            if *looks > MOST_LOOKS {
                continue;
            }
            let levers = found.entry(comparison.threshold).or_default();
            for lever in FloatInput::all().filter(is_movable) {
                if !levers.contains(&lever) && lever.affects(&case, &trace, nth) {
                    levers.push(lever);
                }
            }
        }
    }
    found
});

/// Directions and the frame's length are left alone: they would soon stop being plausible.
fn is_movable(lever: &FloatInput) -> bool {
    !is_direction(lever.field) && lever.field != field!(world.framestep)
}

/// One comparison of one call, to be brought to its limit.
pub struct BoundarySolver<'a> {
    case: &'a Case,
    trace: &'a Trace,
    nth: usize,
    /// Aims this far above the limit.
    pub offset: f64,
}

impl<'a> BoundarySolver<'a> {
    pub fn new(case: &'a Case, trace: &'a Trace, nth: usize) -> Option<BoundarySolver<'a>> {
        (nth < trace.comparisons.len()).then_some(BoundarySolver { case, trace, nth, offset: 0.0 })
    }

    pub fn inputs(&self) -> &'static [FloatInput] {
        LEVERS.get(&self.trace.comparisons[self.nth].threshold).map_or(&[], Vec::as_slice)
    }

    /// The lever's value that puts the comparison on that side of its limit, as nearly as it can.
    /// For `Equal` that may be a near miss, where no float lands on the limit.
    pub fn solve(&self, lever: FloatInput, side: Ordering) -> Option<f32> {
        let mut case = *self.case;
        let whole = lever.field.get(&case)?;
        let mut excess = |number: f32| {
            lever.field.set(&mut case, with_component(whole, lever.axis, number));
            let (value, limit) = self.trace.replay_comparison(&case, self.nth);
            f64::from(value) - f64::from(limit) - self.offset
        };
        let crossing = self.crossing(lever, &mut excess)?;
        if side == Ordering::Equal {
            return Some(crossing);
        }
        let size = crossing.abs().max(self.trace.comparisons[self.nth].limit.abs().min(1.0));
        let mut is_on_side = |number: &f32| excess(*number).partial_cmp(&0.0) == Some(side);
        if let Some(number) =
            [crossing, crossing.next_up(), crossing.next_down()].into_iter().find(&mut is_on_side)
        {
            return Some(number);
        }
        for doubling in 0..12 {
            let step = size * f32::EPSILON * (1 << doubling) as f32 / 4.0;
            if let Some(number) =
                [crossing + step, crossing - step].into_iter().find(&mut is_on_side)
            {
                return Some(number);
            }
        }
        None
    }

    /// A value at which the excess is zero, or next to where it changes sign.
    fn crossing(&self, lever: FloatInput, excess: &mut impl FnMut(f32) -> f64) -> Option<f32> {
        let start = lever.get(self.case)?;
        let first = excess(start);
        if first == 0.0 {
            return Some(start);
        }
        if !first.is_finite() || !start.is_finite() || excess(start + start.abs().max(1.0)) == first
        {
            return None;
        }
        // The lever itself may be compared. If not, a distance is least at one of the other places.
        let direct = self.trace.comparisons[self.nth];
        let mut other_side = None;
        for guess in [direct.limit, direct.value, start - first as f32, start + first as f32] {
            match excess(guess) {
                0.0 => return Some(guess),
                found if found * first < 0.0 => other_side = Some(guess),
                _ => {}
            }
        }
        let is_other_place =
            |other: &&FloatInput| is_position(other.field) && other.axis == lever.axis;
        let places =
            self.inputs().iter().filter(is_other_place).filter_map(|place| place.get(self.case));
        let mut wider = places.chain([0.0, start + 4.0, start - 4.0, start + 64.0, start - 64.0]);
        let end = other_side.or_else(|| wider.find(|&guess| excess(guess) * first <= 0.0))?;
        Some(bisect(start, end, excess))
    }
}
