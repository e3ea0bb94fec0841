//! Calls on which to hold a translation against the native code.

use followspec_calls::Case;
use followspec_calls::generator::{Random, Source};
use followspec_prove::{case_of, varied_case};
use followspec_prove_words::{INPUT_WORDS, write_input};

/// Mostly the calls of `verify`, which sit on thresholds. In some, words are overwritten with noise.
pub fn sample(index: u64) -> Case {
    let case = varied_case(1, index);
    let mut random = Random::new(2, index);
    let mut words = write_input(case.reading, case.before, case.world);
    if random.chance(8) {
        for _ in 0..random.below(INPUT_WORDS as u32) {
            words[random.below(INPUT_WORDS as u32) as usize] = random.bits();
        }
    }
    case_of(case.call, &words)
}
