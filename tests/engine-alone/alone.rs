//! The engine agrees with the model, as a crate with `default-features = false` sees them.
//!
//! Its calls are not aimed at thresholds, so tests/agreement is the stronger. But `.ci/mutants`
//! builds a test for each of hundreds of bugs, and this one catches most of them.

use followspec::engine::Batch;
use followspec::spec::fields::Identical;
use followspec::spec::{Call, Entity, Reading, Rules, World};
use proptest::prelude::any;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

fn draw<T: proptest::arbitrary::Arbitrary>(runner: &mut TestRunner) -> T {
    any::<T>().new_tree(runner).unwrap().current()
}

#[test]
fn the_engine_alone_agrees_with_the_model() {
    let mut runner = TestRunner::deterministic();
    let mut batch = Batch::new();
    for length in (1..40).cycle().take(2000) {
        let (call, reading): (Call, Reading) = draw(&mut runner);
        let inputs: Vec<(Entity, World)> = (0..length).map(|_| draw(&mut runner)).collect();
        batch.clear();
        for (before, world) in &inputs {
            batch.push(before, world);
        }
        batch.run(call, reading);
        for (index, (before, world)) in inputs.iter().enumerate() {
            let (mut after, mut rules) = (*before, Rules::default());
            let effects = call.run(&mut after, world, reading, &mut rules);
            let agrees = after.identical(&batch.entity(index))
                && effects.identical(&batch.effects(index))
                && rules == batch.rules(index);
            assert!(agrees, "{call} under {reading:?}\n{before:?}\n{world:?}");
        }
    }
}
