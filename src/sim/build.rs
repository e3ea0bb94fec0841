//! Sets the `optimised` cfg, which decides inlining. See src/engine/lanes/mod.rs.

// A build script is no part of the pure library.
#![allow(clippy::disallowed_methods)]

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if std::env::var("OPT_LEVEL").expect("Cargo sets OPT_LEVEL") != "0" {
        println!("cargo::rustc-cfg=optimised");
    }
}
