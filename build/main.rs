//! Tells the library whether it is optimised, which decides inlining (see `src/lanes/mod.rs`), and
//! which model it is built with, so that `prove` can refuse a stale translation.

#[cfg(feature = "workbench")]
mod fingerprint;

fn main() {
    println!("cargo::rerun-if-changed=build");

    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if std::env::var("OPT_LEVEL").expect("Cargo sets OPT_LEVEL") != "0" {
        println!("cargo::rustc-cfg=optimised");
    }

    #[cfg(feature = "workbench")]
    {
        // In a checkout, the model is a folder of this package. Once published, it is a package of
        // the same version, which Cargo unpacks beside this one.
        let published = concat!("../followspec-spec-", env!("CARGO_PKG_VERSION"), "/src");
        let mut folders = ["spec/src", published].map(std::path::Path::new).into_iter();
        if let Some(folder) = folders.find(|folder| folder.is_dir()) {
            println!("cargo::rerun-if-changed={}", folder.display());
            println!("cargo::rustc-env=MODEL_FINGERPRINT={}", fingerprint::of_folder(folder));
        }
    }
}
