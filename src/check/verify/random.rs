//! Random differential testing: the default mode of `verify`, and the sequences for the fuzzer.
//!
//! Case `i` of a seed is the same on any machine, and with any number of threads or shards.

use std::ops::{ControlFlow, Range};

use super::differential::{DifferentialTester, Sequence, SequenceStep, VerifyStats};
use followspec_calls::generator::{CaseGenerator, RandomSource, Rng};
use followspec_calls::{Case, Field, Part, ReadingOverride};
use followspec_common::workers::{Workers, chunks};
use followspec_spec::Call;

/// How many cases a thread takes at a time: a whole number of batches.
const JOB_SIZE: u64 = 64 * CaseGenerator::BATCH_SIZE;

/// Case `index` of a seed.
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
        batch.clear();
        batch.extend(indices.map(|index| generator.generate(&mut Rng::new(seed, index))));
        // Split at a random point, so that every batch length is tested.
        let split = Rng::new(seed, !first).index(batch.len() + 1);
        tester.check(&batch[..split]);
        tester.check(&batch[split..]);
    }
    tester.stats
}

impl Sequence {
    /// Up to 48 frames, between which the world changes a few fields at a time.
    pub fn random(source: &mut impl RandomSource) -> Sequence {
        let generator = CaseGenerator::random(source);
        let mut case = generator.generate(source);
        let donor = generator.generate_untargeted(source);
        let world_fields: Vec<Field> =
            Field::all().filter(|field| field.part != Part::Entity).collect();
        let mut steps = Vec::new();
        for _frame in 0..=source.below(48) {
            for _change in 0..source.below(4) {
                let field = source.pick(&world_fields);
                let value = match field.get(&donor) {
                    Some(value) if source.chance(20) => value,
                    _ => field.default_value(generator.reading),
                };
                field.set(&mut case, value);
            }
            case.world.frame = case.world.frame.wrapping_add(1);
            for _physics_step in 0..source.below(3) {
                steps.push(SequenceStep { call: Call::FixedUpdate, world: case.world });
            }
            let call = source.pick(&[Call::LateUpdate, Call::Follow]);
            steps.push(SequenceStep { call, world: case.world });
        }
        Sequence { reading: generator.reading, start: case.before, steps }
    }
}
