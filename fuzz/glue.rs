//! Turns a failure into a file for `tests/regressions`, and then into a crash for libFuzzer.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::LazyLock;

use followspec::fuzzing::FuzzResult;

/// Whether `fuzz/night --canary` has asked for the planted bug.
pub static CANARY: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("FOLLOWSPEC_CANARY").is_some_and(|it| it == "1"));

pub fn report(target: &str, verdict: FuzzResult) {
    let Err(failure) = verdict else { return };
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("findings");
    let mut hasher = DefaultHasher::new();
    failure.contents.hash(&mut hasher);
    let path =
        folder.join(format!("{target}-{:08x}.{}", hasher.finish() as u32, failure.extension));

    // Only records arrive here shrunk. Raw input is saved by `fuzz/night`, once it is minimised.
    if failure.extension == "jsonl" {
        std::fs::create_dir_all(&folder).expect("the folder for findings can be made");
        std::fs::write(&path, &failure.contents).expect("the finding can be saved");
        eprintln!("finding: {}", path.display());
    }
    panic!("{}", failure.explanation);
}
