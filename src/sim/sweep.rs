//! A parameter sweep: runs the variants that a scenario's `[[vary]]` tables define, one in each
//! lane. For speed it records no calls and checks no laws, only the expectations. A port
//! gets a full [`Run`] of each variant, laws included.

use std::ops::Range;

use followspec_calls::LawSet;
use followspec_calls::port::PortError;
use followspec_engine::lanes::{LANES, LaneAccess, LaneMask};
use followspec_engine::with_best_simd;
use followspec_scenario::{Condition, Scenario};
use itertools::{Itertools, izip};

use crate::backend::{Backend, MaskOf, ScalarBackend, SimdBackend};
use crate::counters::FollowerStats;
use crate::executor::{Caller, PooledPort};
use crate::monitor::condition::{ConditionMonitor, frame_monitor};
use crate::monitor::condition_uncertainty;
use crate::monitor::vacuity::{MetPrerequisites, VacuityMonitor};
use crate::run::Run;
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
    /// Why a port's answers leave it unknown whether the watched condition held, if they do.
    pub watched_uncertainty: Option<String>,
    /// The laws that a port broke.
    pub broken_laws: LawSet,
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
        self.run_on::<_, 1>(|| ScalarBackend::new(self.scenario), variants)
    }

    /// Runs the variants in batches, on the SIMD backend.
    pub fn run_on_engine(self, variants: Range<u64>) -> Vec<VariantResult> {
        with_best_simd!(simd => self.run_on::<_, LANES>(|| SimdBackend::new(simd, self.scenario), variants))
    }

    pub fn run_on_port(self, port: PooledPort, variant: u64) -> Result<VariantResult, PortError> {
        let Sweep { scenario, watched } = self;
        let (setup, caller) = (scenario.variant_setup(variant), Caller::Port(port.pool.lease()?));
        let variables = watched.map(Condition::variables).unwrap_or_default();
        let mut run = Run::with_setup(scenario, setup, &variables, caller, port.allowed_laws);
        run.remarks = None;
        let mut watched =
            watched.map(|condition| (condition, frame_monitor(condition, scenario.fps)));
        let (mut first_held, mut uncertainty) = (None, None);
        while run.advance()? {
            let Some((condition, monitor)) = watched.as_mut().filter(|_| first_held.is_none())
            else {
                continue;
            };
            let now = run.snapshot();
            match monitor.step(condition, &now).evaluate(&condition.formula()) {
                Some(true) => (first_held, uncertainty) = (Some(run.frame()), None),
                Some(false) => {}
                None => {
                    uncertainty =
                        uncertainty.or_else(|| condition_uncertainty(condition, now.executor))
                }
            }
        }
        let result = run.result();
        Ok(VariantResult {
            variant,
            failed: result.failures.iter().map(|failure| failure.index).sorted().collect(),
            prerequisites: run.prerequisites(),
            broken_laws: result.laws.broken().map(|tally| tally.law).collect(),
            stats: result.stats,
            ignored_acts: result.ignored_acts,
            first_held,
            watched_uncertainty: uncertainty,
        })
    }

    /// N is the backend's number of lanes.
    fn run_on<B: Backend, const N: usize>(
        self,
        backend: impl Fn() -> B,
        variants: Range<u64>,
    ) -> Vec<VariantResult> {
        let mut results = Vec::new();
        for first in variants.clone().step_by(N) {
            let end = variants.end.min(first + N as u64);
            results.extend(self.run_batch::<B, N>(backend(), first..end));
        }
        results
    }

    /// Runs variants that fit in the lanes of one simulation.
    fn run_batch<B: Backend, const N: usize>(
        self,
        backend: B,
        variants: Range<u64>,
    ) -> Vec<VariantResult> {
        let Sweep { scenario, watched } = self;
        // Spare lanes repeat the last variant, so that they take no branch of their own.
        let setup = |variant: u64| scenario.variant_setup(variant.min(variants.end - 1));
        let setups = (variants.start..).take(N).map(setup).collect();
        let variables = watched.map(Condition::variables).unwrap_or_default();
        let mut simulation = Simulation::new(scenario, backend, setups, &variables);

        let expectations = &scenario.expectations;
        let frames = expectations.iter().map(|one| scenario.expectation_frames(one)).collect_vec();
        let monitor = |condition| ConditionMonitor::<N>::new(condition, scenario.fps);
        let mut monitors = expectations.iter().map(|one| monitor(&one.condition)).collect_vec();
        let mut watched = watched.map(monitor);
        // For each expectation, the lanes in which it is met so far.
        let mut met: Vec<MaskOf<B>> =
            expectations.iter().map(|one| LaneMask::splat(!one.eventually)).collect();
        let mut vacuity = VacuityMonitor::new(scenario);
        // The lanes in which the watched condition has yet to hold.
        let mut waiting: MaskOf<B> = LaneMask::ALL;
        let mut first_held = [None; LANES];

        while !simulation.is_over() {
            simulation.run_frame();
            let frame = simulation.frame();
            for monitor in monitors.iter_mut().chain(&mut watched) {
                monitor.observe(&simulation);
            }
            vacuity.observe(frame, LaneMask::ALL, |index, formula, lanes| {
                monitors[index].formula_holds(&simulation, formula, lanes)
            });
            for (expectation, monitor, frames, met) in
                izip!(expectations, &monitors, &frames, &mut met)
            {
                if !frames.contains(&frame) {
                    continue;
                }
                *met = if expectation.eventually {
                    *met | monitor.holds(&simulation, !*met)
                } else {
                    monitor.holds(&simulation, *met)
                };
            }
            if let Some(monitor) = &watched {
                for lane in monitor.holds(&simulation, waiting).lanes() {
                    first_held[lane] = Some(frame);
                    waiting.set_lane(lane, false);
                }
            }
        }

        let result = |(lane, variant): (usize, u64)| {
            let has_failed =
                |&index: &usize| (!met[index] & vacuity.may_fail(index)).get_lane(lane);
            VariantResult {
                variant,
                failed: (0..expectations.len()).filter(has_failed).collect(),
                prerequisites: vacuity.in_lane(lane),
                stats: simulation.stats(lane),
                ignored_acts: simulation.scripts[lane].ignored.clone(),
                first_held: first_held[lane],
                watched_uncertainty: None,
                broken_laws: LawSet::EMPTY,
            }
        };
        variants.enumerate().map(result).collect()
    }
}
