//! Fingerprints the model's source, so that `prove` can refuse a stale translation.

// The ban on I/O is for the library, and not for its build script.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod fingerprint;

fn main() {
    // Once published, the model is a package of the same version, which Cargo unpacks beside this one.
    let published = concat!("../followspec-spec-", env!("CARGO_PKG_VERSION"), "/src");
    let mut candidates = ["../../spec/src", published].map(std::path::Path::new).into_iter();
    if let Some(directory) = candidates.find(|directory| directory.is_dir()) {
        println!("cargo::rerun-if-changed={}", directory.display());
        let fingerprint = fingerprint::fingerprint_directory(directory);
        println!("cargo::rustc-env=MODEL_FINGERPRINT={fingerprint}");
    }
}
