//! Pairs the frames of two runs that have different frame rates.
//!
//! Physics steps and acts move bodies in jumps. Two frames that are close in time can lie on either
//! side of one, and would then seem to differ by its whole effect. So frames are paired only if
//! they have seen the same number of both. Pairing always goes from the faster run to the slower,
//! so the pairs do not depend on the order of the runs.

use followspec_scenario::{Fps, Scenario};
use itertools::Itertools;

/// When a run's frames, physics steps and acts happen.
pub struct Timeline {
    pub fps: Fps,
    last_frame: u32,
    /// The frame on which each act is due, in order.
    acts: Vec<u32>,
}

/// The frame of the slower run with which a frame of the faster is compared.
#[derive(Clone, Copy)]
pub struct PairedFrame {
    pub frame: u32,
    /// The faster run has more frames before this one's time, in which to do what this one did. So
    /// a follower also counts as matching where the slower run had it a frame earlier.
    pub is_ahead: bool,
}

impl Timeline {
    pub fn new(scenario: &Scenario) -> Timeline {
        let fps = scenario.fps;
        let acts = scenario.setup.acts.iter().map(|act| fps.frame_at(act.at)).sorted().collect();
        Timeline { fps, last_frame: scenario.frame_count(), acts }
    }

    /// The frame to compare this one with, in a run that is no faster. There may be none.
    pub fn pair(&self, frame: u32, slower: &Timeline) -> Option<PairedFrame> {
        let next = self.at_or_after(frame, slower);
        let maps_back = |&candidate: &u32| {
            (1..=slower.last_frame).contains(&candidate)
                && slower.nearest(candidate, self) == Some(frame)
        };
        if let Some(frame) = [next - 1, next].into_iter().find(maps_back) {
            return Some(PairedFrame { frame, is_ahead: false });
        }
        let frame = self.nearest(frame, slower)?;
        Some(PairedFrame { frame, is_ahead: frame == next })
    }

    /// The other run's first frame at or after this one, or else the frame before that: whichever
    /// has seen as many physics steps and acts. A slower run may have no such frame.
    fn nearest(&self, frame: u32, other: &Timeline) -> Option<u32> {
        let at_or_after = self.at_or_after(frame, other);
        [at_or_after, at_or_after - 1].into_iter().find(|&candidate| {
            (1..=other.last_frame).contains(&candidate)
                && other.events_by(candidate) == self.events_by(frame)
        })
    }

    /// The other run's first frame at or after this one.
    pub fn at_or_after(&self, frame: u32, other: &Timeline) -> u32 {
        other.fps.convert_frame_from(self.fps, frame)
    }

    /// How many physics steps, and how many acts, have run by the end of the frame.
    fn events_by(&self, frame: u32) -> (u64, usize) {
        (self.fps.steps_by(frame), self.acts.partition_point(|&due| due <= frame))
    }
}
