//! The scenario parser never panics, and valid scenarios match on the engine and the model.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    followspec_fuzz::report("scenarios", followspec_fuzzing::check_scenarios(bytes));
});
