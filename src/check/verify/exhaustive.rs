//! Every path through the model's decisions, with each threshold from all three sides.
//!
//! The paths are found by watching the model, so a new rule or comparison joins them unasked. Each
//! known path has a witness, whose neighbours are all checked. Any of them that takes a new path is
//! a witness in turn. When none is left, random calls audit the result; the search resumes from any
//! path that they add, and ends with an audit that adds none.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};

use super::agreement::VerifyStats;
use super::canary::Canary;
use super::neighbours::{PathCoverage, neighbours};
use super::oracle::DifferentialTester;
use super::path::Fingerprint;
use super::random::generate_case;
use followspec_calls::generator::baseline_case;
use followspec_calls::{Case, Trace};
use followspec_common::parallel::{Shard, Workers};

const STARTERS: u64 = 100_000;
const AUDIT: u64 = 1_000_000;
const SAMPLES_IN_A_JOB: u64 = 2000;
const WITNESSES_IN_A_JOB: usize = 16;

/// What the search has checked so far.
#[derive(Default)]
pub struct ExhaustiveStats {
    pub stats: VerifyStats,
    pub coverage: PathCoverage,
}

/// Every shard makes the whole search, and checks its share of the calls, until `progress` breaks.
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
    known: HashSet<Fingerprint>,
    total: ExhaustiveStats,
}

/// The witnesses of the paths that a round found, unless the search is to stop.
type Round = ControlFlow<(), Vec<Case>>;

/// A call that takes a path.
struct Witness {
    path: Fingerprint,
    case: Case,
}

/// What one job of a round brings back.
#[derive(Default)]
struct Harvest {
    explored: ExhaustiveStats,
    /// Those of paths that no earlier round knew.
    witnesses: Vec<Witness>,
}

impl<W: Workers> PathSearch<'_, W> {
    fn run(&mut self, seed: u64) -> ControlFlow<()> {
        let mut witnesses = self.sample(0..STARTERS, baseline_case)?;
        for audit in 0.. {
            while !witnesses.is_empty() {
                witnesses = self.expand(&witnesses)?;
            }
            witnesses = self
                .sample(audit * AUDIT..(audit + 1) * AUDIT, |index| generate_case(seed, index))?;
            if witnesses.is_empty() {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    fn sample(&mut self, indices: Range<u64>, case: impl Fn(u64) -> Case + Sync) -> Round {
        self.round((indices.end - indices.start) / SAMPLES_IN_A_JOB, |job, _| {
            let first = indices.start + job * SAMPLES_IN_A_JOB;
            (first..first + SAMPLES_IN_A_JOB).map(&case).collect()
        })
    }

    fn expand(&mut self, witnesses: &[Case]) -> Round {
        let chunks: Vec<&[Case]> = witnesses.chunks(WITNESSES_IN_A_JOB).collect();
        self.round(chunks.len() as u64, |job, coverage| {
            chunks[job as usize].iter().flat_map(|witness| neighbours(witness, coverage)).collect()
        })
    }

    /// Checks the cases of so many jobs, and returns a witness for each path that is new.
    fn round(
        &mut self,
        jobs: u64,
        cases_of: impl Fn(u64, &mut PathCoverage) -> Vec<Case> + Sync,
    ) -> Round {
        let own_jobs = self.shard.range(jobs);
        let canary = self.canary;
        let work = |job: u64| {
            let mut harvest = Harvest::default();
            let mut coverage = PathCoverage::default();
            let cases = cases_of(job, &mut coverage);
            if own_jobs.contains(&job) {
                let mut oracle = DifferentialTester { canary, ..DifferentialTester::default() };
                oracle.check(&cases);
                harvest.explored = ExhaustiveStats { stats: oracle.stats, coverage };
            }
            for case in cases {
                let path = Fingerprint::of(&case, &Trace::new(&case));
                if !self.known.contains(&path) {
                    harvest.witnesses.push(Witness { path, case });
                }
            }
            harvest
        };
        let mut new_paths = HashSet::new();
        let mut witnesses = Vec::new();
        let flow = self.workers.map_ordered(0..jobs, work, |harvest| {
            for witness in harvest.witnesses {
                if new_paths.insert(witness.path) {
                    witnesses.push(witness.case);
                }
            }
            self.total.stats.merge(harvest.explored.stats);
            self.total.coverage.add(harvest.explored.coverage);
            (self.progress)(&self.total)
        });
        flow?;
        self.known.extend(new_paths);
        ControlFlow::Continue(witnesses)
    }
}
