//! The laws hold on calls whose floats are overwritten with raw bit patterns.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    followspec_fuzz::report("laws", followspec_fuzzing::check_laws(bytes));
});
