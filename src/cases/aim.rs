//! Moves one number of a call until a comparison lands just below, on, or just above its limit.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::LazyLock;

use super::domain::{DOMAINS, is_direction, is_place};
use super::plain_case;
use crate::call::Trace;
use crate::call::{Case, Field, components, with_component};
use crate::spec::fields::{Identical, Value};

/// One real number among a call's inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lever {
    pub field: Field,
    pub axis: usize,
}

impl Lever {
    pub fn all() -> impl Iterator<Item = Lever> {
        static ALL: LazyLock<Vec<Lever>> = LazyLock::new(|| {
            let axes = |field: Field| 0..components(&field.kind()).len();
            Field::all()
                .flat_map(|field| axes(field).map(move |axis| Lever { field, axis }))
                .collect()
        });
        ALL.iter().copied()
    }

    pub fn get(self, case: &Case) -> Option<f32> {
        Some(components(&self.field.get(case)?)[self.axis])
    }

    pub fn set(self, case: &mut Case, number: f32) {
        if let Some(value) = self.field.get(case) {
            self.field.set(case, with_component(value, self.axis, number));
        }
    }

    pub fn moved(self, case: &Case, number: f32) -> Case {
        let mut moved = *case;
        self.set(&mut moved, number);
        moved
    }

    /// Whether the nth comparison of the call depends on this number.
    pub fn sways(self, case: &Case, trace: &Trace, nth: usize) -> bool {
        self.get(case).is_some_and(|number| {
            let (value, limit) = trace.remeasure(&self.moved(case, number + 0.37), nth);
            let was = trace.comparisons[nth];
            !(value.identical(&was.value) && limit.identical(&was.limit))
        })
    }

    pub(super) fn is_in_play(self, number: f32) -> bool {
        match (self.field.kind(), DOMAINS.iter().find(|it| it.field == self.field)) {
            (Value::Number(_), Some(domain)) => domain.range.contains(&number),
            _ => number.abs() <= 24.0,
        }
    }
}

type Spelling = &'static [&'static str; 3];

/// The numbers that each of the model's comparisons has been seen to depend on. Directions and
/// the frame's length are left alone: they would soon stop being plausible.
static LEVERS: LazyLock<HashMap<Spelling, Vec<Lever>>> = LazyLock::new(|| {
    const CALLS: u64 = 3000;
    const LOOKS: u32 = 24;
    let movable = |lever: &Lever| !is_direction(lever.field) && lever.field.key() != "framestep";
    let mut found: HashMap<Spelling, (u32, Vec<Lever>)> = HashMap::new();
    for index in 0..CALLS {
        let case = plain_case(index);
        let trace = Trace::of(&case);
        for (nth, comparison) in trace.comparisons.iter().enumerate() {
            let (looks, levers) = found.entry(comparison.source).or_default();
            *looks += 1;
            for lever in Lever::all().take_while(|_| *looks <= LOOKS).filter(movable) {
                if !levers.contains(&lever) && lever.sways(&case, &trace, nth) {
                    levers.push(lever);
                }
            }
        }
    }
    found.into_iter().map(|(spelling, (_, levers))| (spelling, levers)).collect()
});

/// One comparison of one call, to be brought to its limit.
pub struct Aim<'a> {
    case: &'a Case,
    trace: &'a Trace,
    nth: usize,
    /// Aims this far above the limit.
    pub offset: f64,
}

impl<'a> Aim<'a> {
    pub fn new(case: &'a Case, trace: &'a Trace, nth: usize) -> Option<Aim<'a>> {
        (nth < trace.comparisons.len()).then_some(Aim { case, trace, nth, offset: 0.0 })
    }

    pub fn levers(&self) -> &'static [Lever] {
        LEVERS.get(self.trace.comparisons[self.nth].source).map_or(&[], Vec::as_slice)
    }

    /// The lever's value that puts the comparison on that side of its limit, as nearly as it can.
    /// For `Equal` that may be a near miss, where floats leave a gap.
    pub fn solve(&self, lever: Lever, side: Ordering) -> Option<f32> {
        let mut case = *self.case;
        let mut excess = |number: f32| {
            lever.set(&mut case, number);
            let (value, limit) = self.trace.remeasure(&case, self.nth);
            f64::from(value) - f64::from(limit) - self.offset
        };
        let crossing = self.crossing(lever, &mut excess)?;
        if side == Ordering::Equal {
            return Some(crossing);
        }
        let size = crossing.abs().max(self.trace.comparisons[self.nth].limit.abs().min(1.0));
        let steps = (0..12).map(|doubling| size * f32::EPSILON * (1 << doubling) as f32 / 4.0);
        let nearby = [crossing, crossing.next_up(), crossing.next_down()].into_iter();
        let mut outward = nearby.chain(steps.flat_map(|step| [crossing + step, crossing - step]));
        outward.find(|&number| excess(number).partial_cmp(&0.0) == Some(side))
    }

    /// A value at which the excess is zero, or next to where it changes sign.
    fn crossing(&self, lever: Lever, excess: &mut impl FnMut(f32) -> f64) -> Option<f32> {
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
        let linear = [start - first as f32, start + first as f32];
        let direct = self.trace.comparisons[self.nth];
        let places = self.levers().iter().filter(|it| is_place(it.field) && it.axis == lever.axis);
        let guesses = [direct.limit, direct.value].into_iter().chain(linear);
        let mut other_side = None;
        for guess in guesses {
            match excess(guess) {
                0.0 => return Some(guess),
                it if it * first < 0.0 => other_side = Some(guess),
                _ => {}
            }
        }
        let far = [4.0, -4.0, 64.0, -64.0].map(|step| start + step);
        let mut wider = places.filter_map(|it| it.get(self.case)).chain([0.0]).chain(far);
        let end = other_side.or_else(|| wider.find(|&guess| excess(guess) * first <= 0.0))?;

        let (mut near, mut beyond) = (rank(start), rank(end));
        while near.abs_diff(beyond) > 1 {
            let middle = near.midpoint(beyond);
            match excess(unrank(middle)) {
                0.0 => return Some(unrank(middle)),
                it if it * first > 0.0 => near = middle,
                _ => beyond = middle,
            }
        }
        Some(unrank(beyond))
    }
}

/// A float's place in the order of all floats, so that bisection ends at two neighbours.
fn rank(number: f32) -> i32 {
    let magnitude = number.abs().to_bits() as i32;
    if number < 0.0 { -magnitude } else { magnitude }
}

fn unrank(rank: i32) -> f32 {
    f32::from_bits(rank.unsigned_abs()).copysign(rank as f32)
}
