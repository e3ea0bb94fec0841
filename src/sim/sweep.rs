//! Every variant of a scenario.

use std::convert::Infallible;
use std::ops::{Range, RangeInclusive};

use fearless_simd::prelude::*;

use super::ensemble::SimdBackend;
use super::ignored::IgnoredAct;
use super::simulation::Simulation;
use super::solo::{ModelExecutor, ScalarBackend};
use super::tracks::FollowerStats;
use super::troupe::{Backend, FlagsOf};
use super::vacuity::{MetPrerequisites, VacuityMonitor};
use followspec_engine::lanes::{LANES, LaneAccess, LaneMask};
use followspec_engine::with_best_simd;
use followspec_scenario::{Condition, Expectation, Scenario, Setup};

#[derive(Clone, Copy)]
pub struct Sweep<'a> {
    pub scenario: &'a Scenario,
    /// Each summary says on which frame this first held.
    pub watched: Option<&'a Condition>,
}

/// How one variant ended.
#[derive(Clone, Debug)]
pub struct VariantResult {
    pub variant: u64,
    /// The expectations that failed, as their places in the scenario's list.
    pub failed: Vec<usize>,
    pub prerequisites: MetPrerequisites,
    pub stats: Vec<FollowerStats>,
    pub ignored_acts: Vec<IgnoredAct>,
    /// The first frame on which the watched condition held.
    pub first_held: Option<u32>,
}

impl Sweep<'_> {
    /// How many variants share the engine's lanes.
    pub const BATCH_SIZE: u64 = LANES as u64;

    /// Whether the watched condition, if there is one, ever held in the variant.
    pub fn is_match(self, summary: &VariantResult) -> bool {
        self.watched.is_none() || summary.first_held.is_some()
    }

    /// Runs the variants one by one, on the model.
    pub fn run_on_model(self, variants: Range<u64>) -> Vec<VariantResult> {
        let scenario = self.scenario;
        let mut summaries = Vec::new();
        for variant in variants {
            let troupe =
                ScalarBackend::new(ModelExecutor, scenario.reading, scenario.setup.followers.len());
            let mut heat = Heat::new(self, troupe, vec![scenario.variant_setup(variant)]);
            heat.run();
            summaries.push(heat.summary(0, variant));
        }
        summaries
    }

    /// Runs the variants in the engine's lanes, physics included.
    pub fn run_on_engine(self, variants: Range<u64>) -> Vec<VariantResult> {
        let mut summaries = Vec::new();
        for first in variants.clone().step_by(LANES) {
            let together = first..variants.end.min(first + Self::BATCH_SIZE);
            summaries.extend(with_best_simd!(simd => self.in_lanes(simd, together)));
        }
        summaries
    }

    fn in_lanes<S: Simd>(self, simd: S, variants: Range<u64>) -> Vec<VariantResult> {
        let scenario = self.scenario;
        let mut setups = Vec::with_capacity(LANES);
        for variant in variants.start..variants.start + Self::BATCH_SIZE {
            // Spare lanes repeat the last variant, and so cost no branch of their own.
            setups.push(scenario.variant_setup(variant.min(variants.end - 1)));
        }
        let troupe = SimdBackend::new(simd, scenario.reading, scenario.setup.followers.len());
        let mut heat = Heat::new(self, troupe, setups);
        heat.run();
        variants.enumerate().map(|(lane, variant)| heat.summary(lane, variant)).collect()
    }
}

/// The variants that run together, one in each lane.
struct Heat<'a, T: Backend> {
    simulation: Simulation<'a, T>,
    claims: Vec<Claim<'a, FlagsOf<T>>>,
    vacuity: VacuityMonitor<'a, FlagsOf<T>>,
    watched: Option<&'a Condition>,
    /// The lanes in which the watched condition has yet to hold.
    waiting: FlagsOf<T>,
    first_held: [Option<u32>; LANES],
}

/// An expectation, and the lanes in which it is met so far.
struct Claim<'a, F> {
    expectation: &'a Expectation,
    frames: RangeInclusive<u32>,
    met: F,
}

impl<'a, T: Backend<Error = Infallible>> Heat<'a, T> {
    fn new(sweep: Sweep<'a>, troupe: T, setups: Vec<Setup>) -> Self {
        let Sweep { scenario, watched } = sweep;
        let mut claims = Vec::new();
        for expectation in &scenario.expectations {
            let frames = scenario.expectation_frames(expectation);
            let met = if expectation.eventually { LaneMask::NONE } else { LaneMask::ALL };
            claims.push(Claim { expectation, frames, met });
        }
        let variables = watched.map(Condition::variables).unwrap_or_default();
        Heat {
            simulation: Simulation::new(scenario, troupe, setups, &variables),
            claims,
            vacuity: VacuityMonitor::new(scenario),
            watched,
            waiting: LaneMask::ALL,
            first_held: [None; LANES],
        }
    }

    fn run(&mut self) {
        let simulation = &mut self.simulation;
        while !simulation.is_over() {
            let Ok(()) = simulation.run_frame();
            self.vacuity.observe(simulation.frame(), LaneMask::ALL, |formula, lanes| {
                simulation.meets(formula, lanes)
            });
            for claim in &mut self.claims {
                if !claim.frames.contains(&simulation.frame()) {
                    continue;
                }
                let Expectation { condition, eventually, .. } = claim.expectation;
                claim.met = if *eventually {
                    claim.met | simulation.holds(condition, !claim.met)
                } else {
                    simulation.holds(condition, claim.met)
                };
            }
            if let Some(condition) = self.watched {
                for lane in simulation.holds(condition, self.waiting).lanes() {
                    self.first_held[lane] = Some(simulation.frame());
                    self.waiting.set_lane(lane, false);
                }
            }
        }
    }

    fn summary(&self, lane: usize, variant: u64) -> VariantResult {
        let has_failed =
            |&nth: &usize| (!self.claims[nth].met & self.vacuity.may_fail(nth)).get_lane(lane);
        VariantResult {
            variant,
            failed: (0..self.claims.len()).filter(has_failed).collect(),
            prerequisites: self.vacuity.in_lane(lane),
            stats: self.simulation.scores(lane),
            ignored_acts: self.simulation.scripts[lane].ignored.clone(),
            first_held: self.first_held[lane],
        }
    }
}
