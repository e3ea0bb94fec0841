//! Fingerprints the model's source, so that `prove` can refuse a stale translation.

// A build script is no part of the pure library.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod fingerprint;

fn main() {
    // Once published, the model is a package of the same version, which Cargo unpacks beside this one.
    let published = concat!("../followspec-spec-", env!("CARGO_PKG_VERSION"), "/src");
    let mut folders = ["../../spec/src", published].map(std::path::Path::new).into_iter();
    if let Some(folder) = folders.find(|folder| folder.is_dir()) {
        println!("cargo::rerun-if-changed={}", folder.display());
        println!(
            "cargo::rustc-env=MODEL_FINGERPRINT={}",
            fingerprint::fingerprint_directory(folder)
        );
    }
}
