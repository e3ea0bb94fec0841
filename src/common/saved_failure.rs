//! Names the file to which a command saves a failing case, and reports whether it was written.
//! The command line does the writing.

use serde::Serialize;

use crate::text::sanitize;

/// `stem.extension`, then `stem-2.extension`, and so on. If the user has not named the file, it
/// takes the first of these that does not exist.
pub fn numbered_file_names(stem: &str, extension: &str) -> impl Iterator<Item = String> {
    (1_u64..).map(move |number| match number {
        1 => format!("{stem}.{extension}"),
        _ => format!("{stem}-{number}.{extension}"),
    })
}

/// The result of saving a failing case. It serializes as a string or as an object.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum SavedFailure {
    /// The name of the file that was written.
    File(String),
    /// Why the file was not written, and what it would have contained.
    Unsaved { unsaved: String, text: String },
}

impl SavedFailure {
    pub fn file(&self) -> Option<&str> {
        if let SavedFailure::File(name) = self { Some(name) } else { None }
    }

    /// A message with the contents that could not be saved, so that they are not lost. It is empty
    /// if the file was written.
    pub fn unsaved_text(&self) -> String {
        let SavedFailure::Unsaved { unsaved, text } = self else { return String::new() };
        let lines: String =
            text.lines().map(|line| sanitize(&line.replace('\t', " ")) + "\n").collect();
        format!("It is not saved ({unsaved}). The file would hold:\n\n{lines}\n")
    }
}
