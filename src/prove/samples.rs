//! Calls that come from a seed, or from a solver.

use followspec_calls::Case;
use followspec_calls::generator::Recipe;
use followspec_check::verify;
use followspec_prove_words::{InputWords, read_input, read_reading};
use followspec_spec::Call;

/// One of the cases of `verify`. Unlike those, each has a call and a reading of its own.
pub fn varied_case(seed: u64, index: u64) -> Case {
    verify::case(seed, index * Recipe::LENGTH)
}

/// The call that a solver's inputs stand for. Words past the end of the list are 0.
pub fn case_of(call: Call, inputs: &[u32]) -> Case {
    let words: InputWords = std::array::from_fn(|index| *inputs.get(index).unwrap_or(&0));
    let (before, world) = read_input(&words);
    Case { call, reading: read_reading(&words), world, before }
}
