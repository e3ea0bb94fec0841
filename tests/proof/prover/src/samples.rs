//! Calls on which to hold a translation against the native code.

use followspec_calls::Case;
use followspec_calls::generator::{RandomSource, Rng};
use followspec_prove::{decode_case, sample_case};
use followspec_prove_words::{INPUT_WORDS, encode_input};

/// Mostly the calls of `verify`, which sit on thresholds. In some, words are overwritten with noise.
pub fn sample(index: u64) -> Case {
    let case = sample_case(1, index);
    let mut random = Rng::new(2, index);
    let mut words = encode_input(case.reading, case.before, case.world);
    if random.chance(8) {
        for _ in 0..random.below(INPUT_WORDS as u32) {
            words[random.below(INPUT_WORDS as u32) as usize] = random.bits();
        }
    }
    decode_case(case.call, &words)
}
