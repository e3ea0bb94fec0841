//! The expression parser never panics, and branch distances agree with truth values.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    followspec_fuzz::report("expressions", followspec_fuzzing::check_expressions(bytes));
});
