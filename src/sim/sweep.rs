//! Every variant of a scenario.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::Summary;
use super::ensemble::Ensemble;
use super::simulation::Simulation;
use super::solo::{Bare, Solo};
use crate::engine::with_best_simd;
use crate::lanes::{LANES, Reals};
use crate::scenario::{Condition, Scenario};

#[derive(Clone, Copy)]
pub struct Sweep<'a> {
    pub scenario: &'a Scenario,
    /// Each summary says on which frame this first held.
    pub watched: Option<&'a Condition>,
}

impl Sweep<'_> {
    /// How many variants share the engine's lanes.
    pub const TOGETHER: u64 = LANES as u64;

    /// Runs the variants one by one, on the model.
    pub fn on_model(self, variants: Range<u64>) -> Vec<Summary> {
        let Sweep { scenario, watched } = self;
        let run = |variant: u64| {
            let stage = Solo::new(Bare, scenario.reading, scenario.setup.followers.len());
            let mut simulation =
                Simulation::new(scenario, stage, 0.0, vec![scenario.variant(variant)], watched);
            while !simulation.is_over() {
                let Ok(()) = simulation.run_frame();
            }
            simulation.summary(0)
        };
        variants.map(run).collect()
    }

    /// Runs the variants in the engine's lanes, physics included.
    pub fn on_engine(self, variants: Range<u64>) -> Vec<Summary> {
        let blocks = variants
            .clone()
            .step_by(LANES)
            .map(|first| first..variants.end.min(first + Self::TOGETHER));
        blocks.flat_map(|block| with_best_simd!(simd => self.in_lanes(simd, block))).collect()
    }

    fn in_lanes<S: Simd>(self, simd: S, variants: Range<u64>) -> Vec<Summary> {
        let Sweep { scenario, watched } = self;
        // Spare lanes repeat the last variant, and so cost no branch of their own.
        let setups = (variants.start..)
            .take(LANES)
            .map(|it| scenario.variant(it.min(variants.end - 1)))
            .collect();
        let stage = Ensemble::new(simd, scenario.reading, scenario.setup.followers.len());
        let mut simulation =
            Simulation::new(scenario, stage, Reals::splat(simd, 0.0), setups, watched);
        simd.vectorize(
            #[inline(always)]
            || {
                while !simulation.is_over() {
                    let Ok(()) = simulation.run_frame();
                }
            },
        );
        (0..variants.count()).map(|lane| simulation.summary(lane)).collect()
    }
}
