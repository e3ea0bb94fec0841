//! What the site shows of an example that a reader has changed.

use serde::Serialize;

use super::live_edits::FormInput;
use followspec_calls::explain::TextSection;

#[derive(Default, Serialize)]
pub struct LiveResponse {
    pub inputs: Vec<FormInput>,
    /// Empty for an operation on the party, which is the same in every reading.
    pub errata: Vec<ErratumState>,
    /// The edits that could not be read. The answer is that of the call without them.
    pub refusals: Vec<InputError>,
    /// Whether it still shows the entry, and a sentence that says so.
    pub shows: bool,
    pub verdict: String,
    /// For an erratum, a table of the outputs in which its sides differ: the name, the documented
    /// value and the observed one.
    pub sides: Vec<Vec<String>>,
    pub passages: Vec<TextSection>,
    /// The changed call, and what `explain` prints of it.
    pub record: String,
    pub text: String,
}

#[derive(Serialize)]
pub struct ErratumState {
    pub id: &'static str,
    pub observed: bool,
}

#[derive(Serialize)]
pub struct InputError {
    pub name: String,
    pub cause: String,
}
