//! Generated calls. Case `i` of a seed is the same on any machine and any number of threads.

use std::ops::{ControlFlow, Range};

use super::agreement::VerifyStats;
use super::oracle::DifferentialTester;
use followspec_calls::generator::{CaseGenerator, RandomSource, Rng};
use followspec_calls::{Case, ReadingOverride};
use followspec_common::parallel::Workers;

/// How many cases a thread takes at a time: a whole number of recipes.
const CASES_IN_A_JOB: u64 = 64 * CaseGenerator::BATCH_SIZE;

/// Case `index` of a seed.
pub fn generate_case(seed: u64, index: u64) -> Case {
    CaseGenerator::for_index(seed, index).generate(&mut Rng::new(seed, index))
}

/// Checks those cases of the seed, until `progress` breaks.
pub fn run_random(
    seed: u64,
    cases: Range<u64>,
    choice: ReadingOverride,
    workers: &impl Workers,
    mut progress: impl FnMut(&VerifyStats) -> ControlFlow<()>,
) -> VerifyStats {
    let jobs = cases.start / CASES_IN_A_JOB..cases.end.div_ceil(CASES_IN_A_JOB);
    let work = |job: u64| check_job(seed, job, &cases, choice);
    let mut total = VerifyStats::default();
    let _ = workers.map_ordered(jobs, work, |tally| {
        total.merge(tally);
        progress(&total)
    });
    total
}

/// Checks those of the job's cases that are wanted.
fn check_job(seed: u64, job: u64, wanted: &Range<u64>, choice: ReadingOverride) -> VerifyStats {
    let mut oracle = DifferentialTester::default();
    let mut batch = Vec::with_capacity(CaseGenerator::BATCH_SIZE as usize);
    let start = job * CASES_IN_A_JOB;
    for first in (start..start + CASES_IN_A_JOB).step_by(CaseGenerator::BATCH_SIZE as usize) {
        let mut recipe = CaseGenerator::for_index(seed, first);
        recipe.reading = choice.apply(recipe.reading);
        batch.clear();
        for index in first.max(wanted.start)..(first + CaseGenerator::BATCH_SIZE).min(wanted.end) {
            batch.push(recipe.generate(&mut Rng::new(seed, index)));
        }
        // In two uneven parts, so that every length of batch is tried.
        let cut = Rng::new(seed, !first).below(batch.len() as u32 + 1) as usize;
        oracle.check(&batch[..cut]);
        oracle.check(&batch[cut..]);
    }
    oracle.stats
}
