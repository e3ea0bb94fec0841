//! Where a search's calls come from: fresh ones, and random changes to its best.

use std::cmp::Ordering;

use super::knob::move_scene;
use crate::property::ORDINARY_LIMIT;
use followspec_calls::generator::{
    BoundarySolver, CaseGenerator, Distribution, FloatInput, RandomSource, Rng, random_call,
};
use followspec_calls::{Case, Field, Trace};
use followspec_spec::{Call, Reading};

/// What the fresh calls of one episode have in common.
pub struct Supply {
    call: Option<Call>,
    reading: Reading,
    climate: Distribution,
    /// So many numbers in 32 get any size, as if no game were behind them.
    scattered: u32,
}

impl Supply {
    pub fn in_play(call: Option<Call>, reading: Reading) -> Supply {
        Supply { call, reading, climate: Distribution::REALISTIC, scattered: 0 }
    }

    pub fn any(call: Option<Call>, reading: Reading, source: &mut Rng) -> Supply {
        let in_play = Supply::in_play(call, reading);
        match source.below(4) {
            0 => Supply { climate: Distribution::random(source), ..in_play },
            1 => Supply { scattered: source.pick(&[2, 6, 16]), ..in_play },
            _ => in_play,
        }
    }

    pub fn fresh(&self, source: &mut Rng) -> Case {
        let call = self.call.unwrap_or(random_call(source));
        let mut case = CaseGenerator { call, reading: self.reading, distribution: self.climate }
            .generate(source);
        if self.scattered > 0 {
            for lever in FloatInput::all() {
                if source.chance(self.scattered) {
                    let size = source.pick(&[0.01, 1.0, 10.0, 100.0, ORDINARY_LIMIT]);
                    lever.set(&mut case, size * signed_share(source));
                }
            }
        }
        case
    }

    /// The case on one of the model's own thresholds, or with some fields of a fresh call.
    pub fn varied(&self, case: &Case, source: &mut Rng) -> Case {
        if source.chance(6)
            && let Some(aimed) = aimed(case, source)
        {
            return aimed;
        }
        let mut fresh = self.fresh(source);
        let odds = source.pick(&[2, 4, 8, 16, 32]);
        if odds == 32 {
            return fresh;
        }
        let step = case.before.position - fresh.before.position;
        move_scene(&mut fresh, step);
        let mut varied = *case;
        for field in Field::all() {
            if source.chance(odds)
                && let Some(value) = field.get(&fresh)
            {
                field.set(&mut varied, value);
            }
        }
        varied
    }
}

/// A number from −1 to 1.
pub fn signed_share(source: &mut Rng) -> f32 {
    (source.below(20_001) as f32 - 10_000.0) / 10_000.0
}

/// The case with one of the model's comparisons decided the other way, by as little as it takes.
fn aimed(case: &Case, source: &mut Rng) -> Option<Case> {
    let trace = Trace::new(case);
    let nth = source.below(trace.comparisons.len().max(1) as u32) as usize;
    let aim = BoundarySolver::new(case, &trace, nth)?;
    let comparison = trace.comparisons[nth];
    let side = if comparison.value > comparison.limit { Ordering::Less } else { Ordering::Greater };
    let lever = *aim.inputs().get(source.below(aim.inputs().len().max(1) as u32) as usize)?;
    Some(lever.with_value(case, aim.solve(lever, side)?))
}
