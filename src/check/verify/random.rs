//! Generated calls. Case `i` of a seed is the same on any machine and any number of threads.

use std::ops::{ControlFlow, Range};

use super::agreement::Agreement;
use super::oracle::Oracle;
use followspec_calls::generator::{Random, Recipe, Source};
use followspec_calls::{Case, ReadingChoice};
use followspec_common::parallel::Workers;

/// How many cases a thread takes at a time: a whole number of recipes.
const CASES_IN_A_JOB: u64 = 64 * Recipe::LENGTH;

/// Case `index` of a seed.
pub fn case(seed: u64, index: u64) -> Case {
    Recipe::of(seed, index).case(&mut Random::new(seed, index))
}

/// Checks those cases of the seed, until `progress` breaks.
pub fn random(
    seed: u64,
    cases: Range<u64>,
    choice: ReadingChoice,
    workers: &impl Workers,
    mut progress: impl FnMut(&Agreement) -> ControlFlow<()>,
) -> Agreement {
    let jobs = cases.start / CASES_IN_A_JOB..cases.end.div_ceil(CASES_IN_A_JOB);
    let work = |job: u64| check_job(seed, job, &cases, choice);
    let mut total = Agreement::default();
    let _ = workers.in_order(jobs, work, |tally| {
        total.add(tally);
        progress(&total)
    });
    total
}

/// Checks those of the job's cases that are wanted.
fn check_job(seed: u64, job: u64, wanted: &Range<u64>, choice: ReadingChoice) -> Agreement {
    let mut oracle = Oracle::default();
    let mut batch = Vec::with_capacity(Recipe::LENGTH as usize);
    let start = job * CASES_IN_A_JOB;
    for first in (start..start + CASES_IN_A_JOB).step_by(Recipe::LENGTH as usize) {
        let mut recipe = Recipe::of(seed, first);
        recipe.reading = choice.apply(recipe.reading);
        batch.clear();
        for index in first.max(wanted.start)..(first + Recipe::LENGTH).min(wanted.end) {
            batch.push(recipe.case(&mut Random::new(seed, index)));
        }
        // In two uneven parts, so that every length of batch is tried.
        let cut = Random::new(seed, !first).below(batch.len() as u32 + 1) as usize;
        oracle.check(&batch[..cut]);
        oracle.check(&batch[cut..]);
    }
    oracle.tally
}
