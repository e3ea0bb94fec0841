//! The proof harness: the model and the engine, as functions from arrays of words to arrays of
//! words.
//!
//! The prover symbolically executes the LLVM IR of these functions. It also calls them natively, to
//! test its translation and to replay counterexamples. A call is identified by its index in
//! `Call::ALL`.

use fearless_simd::{Avx2, Simd, Sse2};
use followspec::engine::Batch;
use followspec::spec;
use followspec_prove_words::{
    InputWords, OutputWords, decode_input, decode_reading, encode_input, encode_output,
};
use spec::{Call, Law, Rules, Transition, Verdict};

/// The words of `followspec_prove::CallWires`, in their order.
#[repr(C)]
pub struct CallWords {
    input: InputWords,
    output: OutputWords,
    /// For each law, whether it applies and whether it is broken: first on the call alone, and then if
    /// it held on the last call of the history.
    laws: [[[u32; 2]; 2]; Law::ALL.len()],
}

/// Runs the call on the model, and evaluates every law.
#[unsafe(no_mangle)]
pub fn model(input: &InputWords, call: usize, result: &mut CallWords) {
    let call = Call::ALL[call];
    let reading = decode_reading(input);
    let (before, world) = decode_input(input);
    result.input = encode_input(reading, before, world);

    let mut after = before;
    let mut rules = Rules::default();
    let effects = call.run(&mut after, &world, reading, &mut rules);
    result.output = encode_output(after, effects, rules);

    let transition = Transition::new(call, reading, &world, &before, &after, effects);
    for &law in Law::ALL {
        result.laws[law as usize] = [
            law_verdict(law, Verdict::DoesNotApply, &transition),
            law_verdict(law, Verdict::Holds, &transition),
        ];
    }
}

#[inline(never)]
fn law_verdict(law: Law, last: Verdict, transition: &Transition) -> [u32; 2] {
    let verdict = law.judge_after(last, transition);
    [(verdict != Verdict::DoesNotApply).into(), (verdict == Verdict::Broken).into()]
}

/// Runs the call on the first `length` inputs, under the reading of the first.
///
/// To cover reuse, the batch is first filled with the remaining inputs, run with `late_update`, and
/// cleared.
pub fn batch(simd: impl Simd, inputs: &[InputWords], call: Call, length: usize) -> Batch {
    let mut batch = Batch::on(simd);
    let (present, earlier) = inputs.split_at(length);
    if !earlier.is_empty() {
        run(&mut batch, earlier, Call::LateUpdate);
        batch.clear();
    }
    run(&mut batch, present, call);
    batch
}

#[inline(never)]
fn run(batch: &mut Batch, inputs: &[InputWords], call: Call) {
    for input in inputs {
        let (entity, world) = decode_input(input);
        batch.push(&entity, &world);
    }
    batch.run(call, decode_reading(&inputs[0]));
}

fn engine(simd: impl Simd, inputs: &[InputWords], call: usize, outputs: &mut [OutputWords]) {
    let batch = batch(simd, inputs, Call::ALL[call], outputs.len());
    for (index, output) in outputs.iter_mut().enumerate() {
        *output = encode_output(batch.entity(index), batch.effects(index), batch.rules(index));
    }
}

/// In the IR, the zero-sized SIMD token has no parameter, and a slice has two: address and length.
#[unsafe(no_mangle)]
pub fn engine_avx2(simd: Avx2, inputs: &[InputWords], call: usize, outputs: &mut [OutputWords]) {
    engine(simd, inputs, call, outputs);
}

#[unsafe(no_mangle)]
pub fn engine_sse2(simd: Sse2, inputs: &[InputWords], call: usize, outputs: &mut [OutputWords]) {
    engine(simd, inputs, call, outputs);
}
