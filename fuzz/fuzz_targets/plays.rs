//! Simulations with random player input keep the laws, and match on the engine and the model.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    followspec_fuzz::report("plays", followspec_fuzzing::check_plays(bytes));
});
