//! Access to the files saved from each release, in tests/release.

use crate::harness::{Folder, repo_path};

const RELEASES: [&str; 3] = ["1.0", "1.1", "2.0"];

/// A scratch folder with a copy of them all.
pub fn saved_files() -> Folder {
    let folder = Folder::with("");
    for release in RELEASES {
        for entry in repo_path(&format!("tests/release/{release}")).read_dir().unwrap() {
            let entry = entry.unwrap();
            std::fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
        }
    }
    folder
}

/// The text of a list that each release has, such as `flags.txt`.
pub fn saved_lists(list: &str) -> [String; RELEASES.len()] {
    RELEASES.map(|release| {
        std::fs::read_to_string(repo_path(&format!("tests/release/{release}/{list}"))).unwrap()
    })
}
