//! Random calls that reach every rule and sit on its thresholds.
//!
//! Independent numbers almost never meet a threshold. So a scene is laid out around the follower,
//! limits are set to the distances that they are compared with, and some calls are then aimed at
//! one of the comparisons that the model turns out to make.

use std::cmp::Ordering;

use super::aim::BoundarySolver;
use super::lever::FloatInput;
use super::recipe::CaseGenerator;
use super::source::RandomSource;
use crate::{Case, Trace};

impl CaseGenerator {
    /// A call, perhaps aimed at a threshold.
    pub fn generate(&self, source: &mut impl RandomSource) -> Case {
        let mut case = self.generate_untargeted(source);
        let odds = if self.distribution.in_play { 12 } else { 5 };
        if source.chance(odds)
            && let Some((lever, number)) = self.aim(&case, source)
        {
            lever.set(&mut case, number);
        }
        case
    }

    /// A number of the call, and the value that takes it to a threshold.
    fn aim(&self, case: &Case, source: &mut impl RandomSource) -> Option<(FloatInput, f32)> {
        let trace = Trace::new(case);
        let count = trace.comparisons.len() as u32;
        // The better of two draws: late comparisons are reached less often.
        let nth = source.below(count.max(1)).max(source.below(count.max(1))) as usize;
        let mut aim = BoundarySolver::new(case, &trace, nth)?;
        let mut side = source.pick(&[Ordering::Equal, Ordering::Less, Ordering::Greater]);
        if self.distribution.in_play {
            let margin = source.pick(&[0.125, 1.0 / 256.0]) * f64::from(side as i8);
            aim.offset = margin * f64::from(trace.comparisons[nth].limit.abs()).clamp(1.0, 4.0);
            side = Ordering::Equal;
        }
        let levers = aim.inputs();
        let lever = *levers.get(source.below(levers.len().max(1) as u32) as usize)?;
        let number = aim.solve(lever, side)?;
        (!self.distribution.in_play || lever.is_realistic(number)).then_some((lever, number))
    }
}
