//! What a player does keeps the laws, and goes alike in the engine's lanes and on the model.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    followspec_fuzz::report("plays", followspec_fuzzing::check_plays(bytes));
});
