//! The file that holds a failure: what it may be called, and what became of it.

use serde::Serialize;

use crate::text::sanitize;

/// `stem.extension`, then `stem-2.extension`, and so on. A file that the user has not named takes
/// the first of these that is free.
pub fn numbered_file_names(stem: &str, extension: &str) -> impl Iterator<Item = String> {
    (1_u64..).map(move |number| match number {
        1 => format!("{stem}.{extension}"),
        _ => format!("{stem}-{number}.{extension}"),
    })
}

/// In JSON it is the file's name, or else an object with the cause and what the file would hold.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum SavedFailure {
    File(String),
    Unsaved { unsaved: String, text: String },
}

impl SavedFailure {
    pub fn file(&self) -> Option<&str> {
        if let SavedFailure::File(name) = self { Some(name) } else { None }
    }

    /// For people: the text that could not be saved, so that it is not lost.
    pub fn unsaved_text(&self) -> String {
        let SavedFailure::Unsaved { unsaved, text } = self else { return String::new() };
        let lines: String =
            text.lines().map(|line| sanitize(&line.replace('\t', " ")) + "\n").collect();
        format!("It is not saved ({unsaved}). The file would hold:\n\n{lines}\n")
    }
}
