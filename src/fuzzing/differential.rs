//! The fuzz targets that test the engine against the model, and both against the laws.
//!
//! They are structure-aware: the fuzzer's bytes supply the random choices of the case generator.

use arbitrary::Unstructured;

use crate::{FuzzFailure, FuzzResult, Reproducer};
use followspec_calls::Case;
use followspec_calls::generator::{FloatInput, RandomSource, random_history};
use followspec_check::verify::{Canary, DifferentialTester, VerifyStats};
use followspec_spec::Call;
use followspec_spec::generators::from_bytes;

/// A little more than four blocks of sixteen lanes.
const MAX_BATCH_SIZE: usize = 70;

/// Checks a whole batch. With `canary`, a bug is injected for the fuzzer to find.
pub fn check_agreement(bytes: &[u8], canary: bool) -> FuzzResult {
    let mut bytes = Unstructured::new(bytes);
    let first = arbitrary_case(&mut bytes);
    let mut cases = vec![first];
    while !bytes.is_empty() && cases.len() < MAX_BATCH_SIZE {
        cases.push(Case { call: first.call, reading: first.reading, ..arbitrary_case(&mut bytes) });
    }
    let mut tester = DifferentialTester::with_canary(canary.then_some(Canary::LongCooldown));
    tester.check(&cases);
    to_result(tester.stats)
}

/// Checks one input under every call. Leftover bytes overwrite its floats with raw bit patterns.
pub fn check_laws(bytes: &[u8]) -> FuzzResult {
    let mut bytes = Unstructured::new(bytes);
    let mut case = arbitrary_case(&mut bytes);
    let inputs: Vec<FloatInput> = FloatInput::all().collect();
    while !bytes.is_empty() {
        from_bytes(&mut bytes, |dice| {
            dice.pick(&inputs).set(&mut case, f32::from_bits(dice.bits()))
        });
    }
    let mut tester = DifferentialTester::default();
    for &call in Call::ALL {
        tester.check(&[Case { call, ..case }]);
    }
    to_result(tester.stats)
}

/// Checks a history of calls on one follower, and so the laws over time.
pub fn check_sequence(bytes: &[u8]) -> FuzzResult {
    let history = from_bytes(&mut Unstructured::new(bytes), |dice| random_history(dice));
    let mut tester = DifferentialTester::default();
    tester.check_history(&history);
    to_result(tester.stats)
}

/// Usually a case from the generator, and otherwise one whose parts are drawn independently.
fn arbitrary_case(bytes: &mut Unstructured) -> Case {
    let case = match bytes.arbitrary::<u8>() {
        Ok(192..) => bytes.arbitrary().map(|(call, reading, world, before)| Case {
            call,
            reading,
            world,
            before,
        }),
        _ => bytes.arbitrary(),
    };
    case.expect("any bytes make a call")
}

fn to_result(stats: VerifyStats) -> FuzzResult {
    if let Some(failure) = stats.failure {
        let failure = failure.shrink();
        let reproducer = Reproducer::Records(failure.records());
        return Err(FuzzFailure { reproducer, explanation: failure.explanation() });
    }
    Ok(stats.rules.fired().collect())
}
