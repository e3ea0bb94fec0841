//! `verify --exhaustive`: a coverage-guided search for every execution path of the model, which
//! tests each comparison on each path just below, on and just above its limit.
//!
//! Paths are discovered by tracing the model, so a new rule or comparison needs no change here. The
//! search is breadth-first. Each known path has a witness, whose neighbours are all checked, and a
//! neighbour that takes a new path becomes a witness in turn. When the frontier is empty, a million
//! random cases audit the result. The search resumes from any path that they add, and ends with an
//! audit that adds none.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};

use super::differential::{DifferentialTester, VerifyStats};
use super::failure::Canary;
use super::paths::{PathCoverage, PathHash, neighbours};
use super::random::generate_case;
use followspec_calls::generator::baseline_case;
use followspec_calls::{Case, Trace};
use followspec_common::workers::{Shard, Workers};

const INITIAL_CASES: u64 = 100_000;
const CASES_PER_AUDIT: u64 = 1_000_000;
const SAMPLES_PER_JOB: u64 = 2000;
const WITNESSES_PER_JOB: usize = 16;

/// What the search has checked so far.
#[derive(Default)]
pub struct ExhaustiveStats {
    pub stats: VerifyStats,
    pub coverage: PathCoverage,
}

/// Searches until no new path is found, or `progress` breaks. Every shard does the whole search,
/// but runs only its share of the cases on the engine.
pub fn run_exhaustive(
    seed: u64,
    shard: Shard,
    canary: Option<Canary>,
    workers: &impl Workers,
    progress: &mut dyn FnMut(&ExhaustiveStats) -> ControlFlow<()>,
) -> ExhaustiveStats {
    let mut search = PathSearch {
        shard,
        canary,
        workers,
        progress,
        known: HashSet::new(),
        total: ExhaustiveStats::default(),
    };
    let _ = search.run(seed);
    search.total
}

struct PathSearch<'a, W> {
    shard: Shard,
    canary: Option<Canary>,
    workers: &'a W,
    progress: &'a mut dyn FnMut(&ExhaustiveStats) -> ControlFlow<()>,
    known: HashSet<PathHash>,
    total: ExhaustiveStats,
}

/// The witnesses of the new paths that a round found, unless the search is to stop.
type Round = ControlFlow<(), Vec<Case>>;

#[derive(Default)]
struct JobResult {
    checked: ExhaustiveStats,
    /// The cases whose paths no earlier round had found.
    witnesses: Vec<(PathHash, Case)>,
}

impl<W: Workers> PathSearch<'_, W> {
    fn run(&mut self, seed: u64) -> ControlFlow<()> {
        let mut witnesses = self.sample(0..INITIAL_CASES, baseline_case)?;
        for audit in 0.. {
            while !witnesses.is_empty() {
                witnesses = self.expand(&witnesses)?;
            }
            let indices = audit * CASES_PER_AUDIT..(audit + 1) * CASES_PER_AUDIT;
            witnesses = self.sample(indices, |index| generate_case(seed, index))?;
            if witnesses.is_empty() {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    fn sample(&mut self, indices: Range<u64>, case: impl Fn(u64) -> Case + Sync) -> Round {
        self.round((indices.end - indices.start) / SAMPLES_PER_JOB, |job, _| {
            let first = indices.start + job * SAMPLES_PER_JOB;
            (first..first + SAMPLES_PER_JOB).map(&case).collect()
        })
    }

    fn expand(&mut self, witnesses: &[Case]) -> Round {
        let chunks: Vec<&[Case]> = witnesses.chunks(WITNESSES_PER_JOB).collect();
        self.round(chunks.len() as u64, |job, coverage| {
            chunks[job as usize].iter().flat_map(|witness| neighbours(witness, coverage)).collect()
        })
    }

    /// Checks the cases of each job, and returns one witness for each new path.
    fn round(
        &mut self,
        jobs: u64,
        cases_of: impl Fn(u64, &mut PathCoverage) -> Vec<Case> + Sync,
    ) -> Round {
        let own_jobs = self.shard.range(jobs);
        let canary = self.canary;
        let work = |job: u64| {
            let mut result = JobResult::default();
            let mut coverage = PathCoverage::default();
            let cases = cases_of(job, &mut coverage);
            if own_jobs.contains(&job) {
                let mut tester = DifferentialTester::with_canary(canary);
                tester.check(&cases);
                result.checked = ExhaustiveStats { stats: tester.stats, coverage };
            }
            for case in cases {
                let path = PathHash::of(&case, &Trace::new(&case));
                if !self.known.contains(&path) {
                    result.witnesses.push((path, case));
                }
            }
            result
        };
        let mut new_paths = HashSet::new();
        let mut witnesses = Vec::new();
        self.workers.map_ordered(0..jobs, work, |result| {
            for (path, case) in result.witnesses {
                if new_paths.insert(path) {
                    witnesses.push(case);
                }
            }
            self.total.stats.merge(result.checked.stats);
            self.total.coverage.merge(result.checked.coverage);
            (self.progress)(&self.total)
        })?;
        self.known.extend(new_paths);
        ControlFlow::Continue(witnesses)
    }
}
