//! Calls that come from a seed, or from a solver.

use followspec_calls::Case;
use followspec_calls::generator::CaseGenerator;
use followspec_check::verify;
use followspec_prove_words::{InputWords, decode_input, decode_reading};
use followspec_spec::Call;

/// One of the cases of `verify`. Unlike those, each has a call and a reading of its own.
pub fn sample_case(seed: u64, index: u64) -> Case {
    verify::generate_case(seed, index * CaseGenerator::BATCH_SIZE)
}

/// The call that a solver's inputs stand for. Words past the end of the list are 0.
pub fn decode_case(call: Call, inputs: &[u32]) -> Case {
    let words: InputWords = std::array::from_fn(|index| *inputs.get(index).unwrap_or(&0));
    let (before, world) = decode_input(&words);
    Case { call, reading: decode_reading(&words), world, before }
}
