//! What runs and sweeps write for other programs: JSON, CSV and HTML.

mod csv;
mod html;
mod json;
mod replay;

pub use csv::{frame_header, frame_rows, variant_header, variant_row};
pub use html::{replay_page, sweep_page};
pub use json::{run_json, variant_json};
pub use replay::Recording;

use crate::spec::{Erratum, Reading};

/// What a newcomer must be told, lest they take the documented reading for a broken tool.
pub fn note_on(reading: Reading) -> Option<&'static str> {
    let hops_or_lags = !reading.has(Erratum::GapProbe) || !reading.has(Erratum::WalkSpeed);
    hops_or_lags.then_some(
        "Taken at its word, the public page makes followers hop on flat ground (gap-probe), and fall \
         behind and teleport (walk-speed). The tool is not broken. For the game as it was observed, \
         add --reading observed.",
    )
}
