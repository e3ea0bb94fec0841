//! Connects the checks in `followspec_fuzzing` to libFuzzer. A failure is saved in `fuzz/findings`,
//! in a form that `tests/regressions` can replay, and then becomes a panic.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::LazyLock;

use followspec_fuzzing::{FuzzResult, Reproducer};

/// Whether `fuzz/night --canary` has asked for the injected bug.
pub static CANARY: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("FOLLOWSPEC_CANARY").is_some_and(|value| value == "1"));

/// Saves the reproducer and panics, if the check failed.
pub fn report(target: &str, result: FuzzResult) {
    let Err(failure) = result else { return };
    match &failure.reproducer {
        Reproducer::Records(records) => save(target, "jsonl", records),
        Reproducer::Scenario(scenario) => save(target, "toml", scenario),
        // `fuzz/night` saves it, once it is minimised.
        Reproducer::Input => {}
    }
    panic!("{}", failure.explanation);
}

fn save(target: &str, extension: &str, text: &str) {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("findings");
    let path = folder.join(format!("{target}-{:08x}.{extension}", hasher.finish() as u32));
    std::fs::create_dir_all(&folder).expect("the folder for findings can be made");
    std::fs::write(&path, text).expect("the finding can be saved");
    eprintln!("finding: {}", path.display());
}
