//! The laws, on scenes whose numbers are overwritten with raw bits.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    followspec_fuzz::report("laws", followspec_fuzzing::check_laws(bytes));
});
