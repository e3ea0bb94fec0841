//! Random calls that reach every rule and sit on its thresholds.
//!
//! Independent numbers almost never meet a threshold. So a scene is laid out around the follower,
//! limits are set to the distances that they are compared with, and some calls are then aimed at
//! one of the comparisons that the model turns out to make.

use std::cmp::Ordering;

use super::aim::Aim;
use super::lever::Lever;
use super::recipe::Recipe;
use super::source::Source;
use crate::{Case, Trace};

impl Recipe {
    /// A call, perhaps aimed at a threshold.
    pub fn case(&self, source: &mut impl Source) -> Case {
        let mut case = self.unaimed(source);
        let odds = if self.climate.in_play { 12 } else { 5 };
        if source.chance(odds)
            && let Some((lever, number)) = self.aim(&case, source)
        {
            lever.set(&mut case, number);
        }
        case
    }

    /// A number of the call, and the value that takes it to a threshold.
    fn aim(&self, case: &Case, source: &mut impl Source) -> Option<(Lever, f32)> {
        let trace = Trace::of(case);
        let count = trace.comparisons.len() as u32;
        // The better of two draws: late comparisons are reached less often.
        let nth = source.below(count.max(1)).max(source.below(count.max(1))) as usize;
        let mut aim = Aim::new(case, &trace, nth)?;
        let mut side = source.pick(&[Ordering::Equal, Ordering::Less, Ordering::Greater]);
        if self.climate.in_play {
            let margin = source.pick(&[0.125, 1.0 / 256.0]) * f64::from(side as i8);
            aim.offset = margin * f64::from(trace.comparisons[nth].limit.abs()).clamp(1.0, 4.0);
            side = Ordering::Equal;
        }
        let levers = aim.levers();
        let lever = *levers.get(source.below(levers.len().max(1) as u32) as usize)?;
        let number = aim.solve(lever, side)?;
        (!self.climate.in_play || lever.is_in_play(number)).then_some((lever, number))
    }
}
