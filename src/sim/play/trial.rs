//! How near a play came, and where it went.

use super::audit::{Audit, Checksum};
use super::input::Play;
use crate::MetPrerequisites;
use followspec_scenario::{Ability, Act};
use followspec_spec::Vec3;

/// What came of one play.
#[derive(Clone, Debug)]
pub struct Trial {
    /// As far as it took effect.
    pub play: Play,
    pub acts: Vec<Act>,
    /// If it stopped early with an ability in use, the act that would have ended that.
    pub release: Option<Act>,
    /// The frame on which it came nearest.
    pub nearest: Sample,
    pub marks: Vec<Sample>,
    /// How many frames were played, and what the followers did in them, if the quest is audited.
    pub frames: u32,
    pub checksum: Checksum,
    pub audit: Option<Audit>,
    pub met: MetPrerequisites,
    /// The search was cancelled before this play, or its audit, was over.
    pub is_abandoned: bool,
}

/// A moment of a play.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub frame: u32,
    /// How far the nearest target is. At 0 it is met.
    pub distance: f64,
    /// How many acts led here.
    pub acts: usize,
    pub leader: Vec3,
    pub ability: Ability,
    /// A bit for each follower and notable rule that has fired. They wrap around.
    pub fired: u64,
}

impl Trial {
    pub fn succeeded(&self) -> bool {
        self.nearest.distance == 0.0
    }
}
