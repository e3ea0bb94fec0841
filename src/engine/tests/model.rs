//! Differential test of the engine against the model, with no other crate of the workspace.
//!
//! Its inputs are not boundary values, so tests/agreement is the stronger test. But `.ci/mutants`
//! rebuilds for each of hundreds of mutants, and this test builds quickly and kills most of them.

use followspec_engine::Batch;
use followspec_spec::fields::Identical;
use followspec_spec::{Call, Entity, Reading, Rules, World};
use proptest::prelude::any;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

fn generate<T: proptest::arbitrary::Arbitrary>(runner: &mut TestRunner) -> T {
    any::<T>().new_tree(runner).unwrap().current()
}

fn assert_agrees(batch: &mut Batch, call: Call, reading: Reading, inputs: &[(Entity, World)]) {
    batch.clear();
    assert!(batch.is_empty() && format!("{batch:?}") == "[]");
    for (before, world) in inputs {
        batch.push(before, world);
    }
    assert!(!batch.is_empty() && batch.len() == inputs.len());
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

#[test]
fn the_engine_alone_agrees_with_the_model() {
    let mut runner = TestRunner::deterministic();
    let mut batch = Batch::new();
    for length in (1..40).cycle().take(2000) {
        let (call, reading): (Call, Reading) = generate(&mut runner);
        let inputs: Vec<(Entity, World)> = (0..length).map(|_| generate(&mut runner)).collect();
        assert_agrees(&mut batch, call, reading, &inputs);
    }
}

/// Stack frames are largest at opt-level 0, so `.ci/run` runs this at that level too.
#[test]
#[allow(clippy::disallowed_types, reason = "only a new thread can have a small stack")]
fn the_engine_runs_on_a_small_stack() {
    let mut runner = TestRunner::deterministic();
    let inputs: Vec<(Entity, World)> = (0..2000).map(|_| generate(&mut runner)).collect();
    let batches = [
        Batch::new(),
        #[cfg(target_arch = "x86_64")]
        Batch::on(fearless_simd::Level::new().as_sse2().unwrap()),
    ];
    let every_call = move || {
        for mut batch in batches {
            for &call in Call::ALL {
                assert_agrees(&mut batch, call, Reading::DOCUMENTED, &inputs);
                assert_agrees(&mut batch, call, Reading::OBSERVED, &inputs);
            }
        }
    };
    let thread = std::thread::Builder::new().name("128 KiB of stack".into()).stack_size(128 << 10);
    thread.spawn(every_call).unwrap().join().unwrap();
}
