//! What a newcomer must be told, lest they take the documented reading for a broken tool.

use crate::spec::{Erratum, Reading};

const WIDTH: usize = 96;

pub fn note_on(reading: Reading) -> Option<&'static str> {
    let hops_or_lags = !reading.has(Erratum::GapProbe) || !reading.has(Erratum::WalkSpeed);
    hops_or_lags.then_some(
        "Taken at its word, the public page makes followers hop on flat ground (gap-probe), and fall \
         behind and teleport (walk-speed). The tool is not broken. For the game as it was observed, \
         add --reading observed.",
    )
}

/// The text in lines that fit a terminal, each after its indent. An id is never split.
pub fn wrapped(text: &str, first_indent: &str, later_indent: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(first_indent)
        .subsequent_indent(later_indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}

/// The note as a paragraph of a report, or nothing.
pub fn paragraph_on(reading: Reading) -> String {
    match note_on(reading) {
        Some(note) => wrapped(&format!("Note: {note}"), "", "") + "\n",
        None => String::new(),
    }
}
