//! A parameter sweep: runs the variants that a scenario's `[[vary]]` tables define, one in each
//! lane. For speed it records no calls and checks no laws, only the expectations.

use std::ops::{Range, RangeInclusive};

use followspec_engine::lanes::{LANES, LaneAccess, LaneMask, Real};
use followspec_engine::with_best_simd;
use followspec_scenario::{Condition, Expectation, Scenario};

use crate::backend::{Backend, MaskOf, ScalarBackend, SimdBackend};
use crate::counters::FollowerStats;
use crate::monitor::vacuity::{MetPrerequisites, VacuityMonitor};
use crate::script::IgnoredAct;
use crate::simulation::Simulation;

#[derive(Clone, Copy)]
pub struct Sweep<'a> {
    pub scenario: &'a Scenario,
    /// The condition of `--where`. Each result says on which frame it first held.
    pub watched: Option<&'a Condition>,
}

/// How one variant ended.
#[derive(Clone, Debug)]
pub struct VariantResult {
    pub variant: u64,
    /// The indices of the expectations that failed.
    pub failed: Vec<usize>,
    pub prerequisites: MetPrerequisites,
    pub stats: Vec<FollowerStats>,
    pub ignored_acts: Vec<IgnoredAct>,
    /// The first frame on which the watched condition held.
    pub first_held: Option<u32>,
}

impl Sweep<'_> {
    /// How many variants the engine runs at once.
    pub const BATCH_SIZE: u64 = LANES as u64;

    /// Whether the watched condition, if there is one, ever held in the variant.
    pub fn is_match(self, result: &VariantResult) -> bool {
        self.watched.is_none() || result.first_held.is_some()
    }

    /// Runs the variants one by one, on the scalar backend.
    pub fn run_on_model(self, variants: Range<u64>) -> Vec<VariantResult> {
        self.run_on(|| ScalarBackend::new(self.scenario), variants)
    }

    /// Runs the variants in batches, on the SIMD backend.
    pub fn run_on_engine(self, variants: Range<u64>) -> Vec<VariantResult> {
        with_best_simd!(simd => self.run_on(|| SimdBackend::new(simd, self.scenario), variants))
    }

    fn run_on<B: Backend>(
        self,
        backend: impl Fn() -> B,
        variants: Range<u64>,
    ) -> Vec<VariantResult> {
        let mut results = Vec::new();
        for first in variants.clone().step_by(B::Real::LANES) {
            let batch_variants = first..variants.end.min(first + B::Real::LANES as u64);
            let mut batch = Batch::new(self, backend(), &batch_variants);
            batch.run();
            results.extend(batch_variants.enumerate().map(|(lane, one)| batch.result(lane, one)));
        }
        results
    }
}

/// The variants that share a simulation.
struct Batch<'a, B: Backend> {
    simulation: Simulation<'a, B>,
    expectations: Vec<ExpectationState<'a, MaskOf<B>>>,
    vacuity: VacuityMonitor<'a, MaskOf<B>>,
    watched: Option<&'a Condition>,
    /// The lanes in which the watched condition has yet to hold.
    waiting: MaskOf<B>,
    first_held: [Option<u32>; LANES],
}

struct ExpectationState<'a, M> {
    expectation: &'a Expectation,
    frames: RangeInclusive<u32>,
    /// The lanes in which it is met so far.
    met: M,
}

impl<'a, B: Backend> Batch<'a, B> {
    fn new(sweep: Sweep<'a>, backend: B, variants: &Range<u64>) -> Self {
        let Sweep { scenario, watched } = sweep;
        let mut setups = Vec::with_capacity(B::Real::LANES);
        for variant in (variants.start..).take(B::Real::LANES) {
            // Spare lanes repeat the last variant, so that they take no branch of their own.
            setups.push(scenario.variant_setup(variant.min(variants.end - 1)));
        }
        let mut expectations = Vec::new();
        for expectation in &scenario.expectations {
            let frames = scenario.expectation_frames(expectation);
            let met = LaneMask::splat(!expectation.eventually);
            expectations.push(ExpectationState { expectation, frames, met });
        }
        let variables = watched.map(Condition::variables).unwrap_or_default();
        Batch {
            simulation: Simulation::new(scenario, backend, setups, &variables),
            expectations,
            vacuity: VacuityMonitor::new(scenario),
            watched,
            waiting: LaneMask::ALL,
            first_held: [None; LANES],
        }
    }

    fn run(&mut self) {
        let simulation = &mut self.simulation;
        while !simulation.is_over() {
            simulation.run_frame();
            self.vacuity.observe(simulation.frame(), LaneMask::ALL, |formula, lanes| {
                simulation.formula_holds(formula, lanes)
            });
            for state in &mut self.expectations {
                if !state.frames.contains(&simulation.frame()) {
                    continue;
                }
                let Expectation { condition, eventually, .. } = state.expectation;
                state.met = if *eventually {
                    state.met | simulation.holds(condition, !state.met)
                } else {
                    simulation.holds(condition, state.met)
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

    fn result(&self, lane: usize, variant: u64) -> VariantResult {
        let has_failed = |&index: &usize| {
            (!self.expectations[index].met & self.vacuity.may_fail(index)).get_lane(lane)
        };
        VariantResult {
            variant,
            failed: (0..self.expectations.len()).filter(has_failed).collect(),
            prerequisites: self.vacuity.in_lane(lane),
            stats: self.simulation.stats(lane),
            ignored_acts: self.simulation.scripts[lane].ignored.clone(),
            first_held: self.first_held[lane],
        }
    }
}
