//! The model and the engine as functions from words to words.
//!
//! The prover reads the LLVM IR of these functions, and also calls them natively: to test its
//! translation, and to replay what the solver finds. A call is named by its place in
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
    seen: InputWords,
    answer: OutputWords,
    /// For each law, whether it applies and whether it is broken.
    laws: [[u32; 2]; Law::ALL.len()],
}

/// Makes the call on the model, and judges it by every law.
#[unsafe(no_mangle)]
pub fn model(input: &InputWords, call: usize, output: &mut CallWords) {
    let call = Call::ALL[call];
    let reading = decode_reading(input);
    let (before, world) = decode_input(input);
    output.seen = encode_input(reading, before, world);

    let mut after = before;
    let mut rules = Rules::default();
    let effects = call.run(&mut after, &world, reading, &mut rules);
    output.answer = encode_output(after, effects, rules);

    let transition = Transition::new(call, reading, &world, &before, &after, effects);
    for &law in Law::ALL {
        output.laws[law as usize] = judge(law, &transition);
    }
}

#[inline(never)]
fn judge(law: Law, transition: &Transition) -> [u32; 2] {
    let verdict = law.judge(transition);
    [(verdict != Verdict::DoesNotApply).into(), (verdict == Verdict::Broken).into()]
}

/// A batch that has made the call on the first `length` inputs, under the reading of the first.
///
/// Before that, it has held the rest of the inputs, has run `late_update`, and has been cleared.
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

fn engine(simd: impl Simd, inputs: &[InputWords], call: usize, answers: &mut [OutputWords]) {
    let batch = batch(simd, inputs, Call::ALL[call], answers.len());
    for (index, answer) in answers.iter_mut().enumerate() {
        *answer = encode_output(batch.entity(index), batch.effects(index), batch.rules(index));
    }
}

/// In the IR, the token is no parameter, and a slice is two: its address and its length.
#[unsafe(no_mangle)]
pub fn engine_avx2(simd: Avx2, inputs: &[InputWords], call: usize, answers: &mut [OutputWords]) {
    engine(simd, inputs, call, answers);
}

#[unsafe(no_mangle)]
pub fn engine_sse2(simd: Sse2, inputs: &[InputWords], call: usize, answers: &mut [OutputWords]) {
    engine(simd, inputs, call, answers);
}
