//! Differential fuzzing of the engine against the model, on whole batches.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    followspec_fuzz::report(
        "agreement",
        followspec_fuzzing::check_agreement(bytes, *followspec_fuzz::CANARY),
    );
});
