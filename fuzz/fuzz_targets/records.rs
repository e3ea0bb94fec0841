//! The record reader never panics, and records round-trip through the writer.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    followspec_fuzz::report("records", followspec_fuzzing::check_records(bytes));
});
