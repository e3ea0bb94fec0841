//! Random differential testing of calls and histories: the default mode of `verify`.
//!
//! Case `i` of a seed is the same on any machine, and with any number of threads or shards.

use std::ops::{ControlFlow, Range};

use super::differential::{DifferentialTester, VerifyStats};
use followspec_calls::generator::{CaseGenerator, RandomSource, Rng};
use followspec_calls::{Case, ReadingOverride};
use followspec_common::workers::{Workers, chunks};

/// How many cases a thread takes at a time: a whole number of batches.
const JOB_SIZE: u64 = 64 * CaseGenerator::BATCH_SIZE;

/// One batch in this many consists of histories. Their calls take several times as long.
const HISTORY_PERIOD: u64 = 32;

/// Case `index` of a seed, unless its batch consists of histories.
pub fn generate_case(seed: u64, index: u64) -> Case {
    CaseGenerator::for_index(seed, index).generate(&mut Rng::new(seed, index))
}

/// Checks the seed's cases with these indices, until `progress` breaks.
pub fn run_random(
    seed: u64,
    cases: Range<u64>,
    reading_override: ReadingOverride,
    workers: &impl Workers,
    mut progress: impl FnMut(&VerifyStats) -> ControlFlow<()>,
) -> VerifyStats {
    let work = |indices: Range<u64>| check_cases(seed, indices, reading_override);
    let mut total = VerifyStats::default();
    let _ = workers.map_chunks(cases, JOB_SIZE, work, |stats| {
        total.merge(stats);
        progress(&total)
    });
    total
}

fn check_cases(seed: u64, indices: Range<u64>, reading_override: ReadingOverride) -> VerifyStats {
    let mut tester = DifferentialTester::default();
    let mut batch = Vec::with_capacity(CaseGenerator::BATCH_SIZE as usize);
    for indices in chunks(indices, CaseGenerator::BATCH_SIZE) {
        let first = indices.start - indices.start % CaseGenerator::BATCH_SIZE;
        let mut generator = CaseGenerator::for_index(seed, first);
        generator.reading = reading_override.apply(generator.reading);
        if first / CaseGenerator::BATCH_SIZE % HISTORY_PERIOD == 1 {
            check_histories(&mut tester, generator, seed, indices);
            continue;
        }
        batch.clear();
        batch.extend(indices.map(|index| generator.generate(&mut Rng::new(seed, index))));
        // Split at a random point, so that every batch length is tested.
        let split = Rng::new(seed, !first).index(batch.len() + 1);
        tester.check(&batch[..split]);
        tester.check(&batch[split..]);
    }
    tester.stats
}

/// Checks the cases with these indices, as the calls of histories that divide their batch evenly.
fn check_histories(
    tester: &mut DifferentialTester,
    generator: CaseGenerator,
    seed: u64,
    indices: Range<u64>,
) {
    let length =
        Rng::new(seed, !(indices.start / CaseGenerator::BATCH_SIZE)).pick(&[4, 8, 8, 16, 64]);
    for indices in chunks(indices, length) {
        let skipped = indices.start % length;
        let first = indices.start - skipped;
        let history =
            generator.generate_history((indices.end - first) as usize, &mut Rng::new(seed, first));
        tester.check_history_from(&history, skipped as usize);
    }
}
