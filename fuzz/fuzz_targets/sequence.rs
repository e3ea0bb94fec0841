//! Differential fuzzing of the engine against the model, on one follower over many frames.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    followspec_fuzz::report("sequence", followspec_fuzzing::check_sequence(bytes));
});
