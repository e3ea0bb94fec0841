//! The scenario reader never panics, and what it accepts runs alike on both implementations.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    followspec_fuzz::report("scenarios", followspec_fuzzing::check_scenarios(bytes));
});
