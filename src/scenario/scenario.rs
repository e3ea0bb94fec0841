//! A parsed scenario, and the limits on its size.

use followspec_calls::ReadingOverride;
use followspec_common::toml::Diagnostic;
use followspec_spec::Reading;

use crate::act::Control;
use crate::expectation::Expectation;
use crate::keys::NameTable;
use crate::setup::Setup;
use crate::sweep::SweepAxis;
use crate::time::{Fps, Time};

pub const MAX_BYTES: usize = 1 << 20;
pub const MAX_FOLLOWERS: usize = 64;
pub const MAX_BOXES: usize = 4096;
pub const MAX_PARAMETERS: usize = 256;
pub const MAX_SECONDS: f64 = 3600.0;
pub const MAX_VARIANTS: u64 = 1_000_000_000;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub title: Option<String>,
    pub duration: Time,
    pub fps: Fps,
    pub reading: Reading,
    /// The file's own `reading`, `with` and `without`, to be combined with the command line's.
    pub reading_choice: ReadingOverride,
    pub floor: bool,
    pub names: NameTable,
    pub setup: Setup,
    pub expectations: Vec<Expectation>,
    pub sweep_axes: Vec<SweepAxis>,
    pub play: PlayConfig,
    /// A search or a game has written a play into its text. It changes no run.
    pub is_saved_play: bool,
    pub warnings: Vec<Diagnostic>,
}

impl Scenario {
    pub fn frame_count(&self) -> u32 {
        self.fps.frames_in(self.duration)
    }

    /// The first line that has an act or an expectation with a `frame`.
    pub fn first_line_in_frames(&self) -> Option<usize> {
        let acts = self.setup.acts.iter().filter_map(|act| act.frame.and(Some(act.line)));
        acts.chain(self.expectations.iter().filter_map(|one| one.frame.and(Some(one.line)))).min()
    }
}

/// The `[play]` table: what the player of a generated play may do.
#[derive(Clone, Debug)]
pub struct PlayConfig {
    /// When the player takes over.
    pub from: Time,
    /// Never empty, and in the order of [`Control::ALL`].
    pub controls: Vec<Control>,
}

impl Default for PlayConfig {
    fn default() -> PlayConfig {
        PlayConfig { from: Time::START, controls: Control::ALL.to_vec() }
    }
}
