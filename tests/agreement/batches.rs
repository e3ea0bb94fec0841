//! The engine's `Batch`: a lane's result does not depend on the other lanes, on the padding, or on
//! what the batch held before.

use followspec_calls::generator::{CaseGenerator, Rng};
use followspec_calls::{Case, Outcome};
use followspec_check::verify::DifferentialTester;
use followspec_engine::Batch;
use followspec_spec::fields::Identical;
use followspec_spec::{Call, Effects, Entity, Reading, Rules, World};

fn cases(seed: u64, length: u64) -> Vec<Case> {
    let generator = CaseGenerator::for_index(seed, 0);
    (0..length).map(|index| generator.generate(&mut Rng::new(seed, index))).collect()
}

fn assert_agrees_at_every_length(batch: Batch) {
    let mut tester = DifferentialTester { batch, ..DifferentialTester::default() };
    for (seed, length) in (0..70).chain((0..70).rev()).chain([1000; 10]).enumerate() {
        tester.check(&cases(seed as u64, length));
    }
    assert_eq!(tester.stats.failure.map(|failure| failure.explanation()), None);
    assert_eq!(tester.stats.cases, 14_830);
}

#[test]
fn a_batch_of_any_length_agrees_with_the_model() {
    assert_agrees_at_every_length(Batch::new());
}

#[cfg(target_arch = "x86_64")]
#[test]
fn a_batch_of_any_length_agrees_without_avx2() {
    assert_agrees_at_every_length(Batch::on(fearless_simd::Level::new().as_sse2().unwrap()));
}

#[test]
fn an_entity_can_be_replaced_between_calls() {
    let cases = cases(3, 40);
    let mut batch = Batch::default();
    cases.iter().for_each(|_| batch.push(&Entity::default(), &World::default()));
    batch.run(Call::LateUpdate, Reading::OBSERVED);
    for (index, case) in cases.iter().enumerate() {
        batch.set_entity(index, &case.before);
        batch.set_world(index, &case.world);
    }
    batch.run(cases[0].call, cases[0].reading);
    assert!(
        cases
            .iter()
            .enumerate()
            .all(|(index, case)| Outcome::from_batch(&batch, index).identical(&case.model()))
    );
}

#[test]
fn a_new_entity_has_made_no_call() {
    let mut batch = Batch::new();
    for round in 0..2 {
        for (index, case) in cases(round, 40).iter().enumerate() {
            batch.push(&case.before, &case.world);
            assert_eq!(
                (batch.rules(index), batch.effects(index)),
                (Rules::default(), Effects::default())
            );
        }
        batch.run(Call::LateUpdate, Reading::OBSERVED);
        assert_eq!((batch.len(), batch.is_empty()), (40, false));
        assert_eq!(format!("{batch:?}").matches("Entity {").count(), 40);
        batch.clear();
        assert!(batch.is_empty());
    }
}

#[test]
#[should_panic = "index 1 is outside a batch of 1"]
fn the_padding_cannot_be_read() {
    let mut batch = Batch::new();
    batch.push(&Entity::default(), &World::default());
    batch.entity(1);
}

#[test]
fn a_call_allocates_nothing() {
    let mut batch = Batch::new();
    cases(0, 100).iter().for_each(|case| batch.push(&case.before, &case.world));
    let allocations = allocation_counter::measure(|| {
        Call::ALL.iter().for_each(|&call| batch.run(call, Reading::OBSERVED));
    });
    assert_eq!(allocations.count_total, 0);
}
