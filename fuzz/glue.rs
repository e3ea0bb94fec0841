//! Turns a failure into a file for `tests/regressions`, and then into a crash for libFuzzer.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::LazyLock;

use followspec::fuzzing::{Evidence, FuzzResult};

/// Whether `fuzz/night --canary` has asked for the planted bug.
pub static CANARY: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("FOLLOWSPEC_CANARY").is_some_and(|value| value == "1"));

pub fn report(target: &str, result: FuzzResult) {
    let Err(failure) = result else { return };
    // Raw input is saved by `fuzz/night`, once it is minimised.
    if let Evidence::Records(records) = &failure.evidence {
        let mut hasher = DefaultHasher::new();
        records.hash(&mut hasher);
        let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("findings");
        let path = folder.join(format!("{target}-{:08x}.jsonl", hasher.finish() as u32));
        std::fs::create_dir_all(&folder).expect("the folder for findings can be made");
        std::fs::write(&path, records).expect("the finding can be saved");
        eprintln!("finding: {}", path.display());
    }
    panic!("{}", failure.explanation);
}
