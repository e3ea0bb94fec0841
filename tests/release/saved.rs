//! The files that release 1.0 made.

use crate::shell::{Folder, project};

/// A scratch folder with a copy of them.
pub fn saved() -> Folder {
    let folder = Folder::with("");
    for entry in project("tests/release/1.0").read_dir().unwrap() {
        let entry = entry.unwrap();
        std::fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
    }
    folder
}
