//! The files that the releases made.

use crate::shell::{Folder, project};

const RELEASES: [&str; 2] = ["1.0", "1.1"];

/// A scratch folder with a copy of them all.
pub fn saved() -> Folder {
    let folder = Folder::with("");
    for release in RELEASES {
        for entry in project(&format!("tests/release/{release}")).read_dir().unwrap() {
            let entry = entry.unwrap();
            std::fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
        }
    }
    folder
}

/// The text of a list that each release has, such as `flags.txt`.
pub fn promised(list: &str) -> [String; RELEASES.len()] {
    RELEASES.map(|release| {
        std::fs::read_to_string(project(&format!("tests/release/{release}/{list}"))).unwrap()
    })
}
