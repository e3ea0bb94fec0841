//! Which frame of one run to hold against a frame of another.
//!
//! Bodies move in physics steps, and acts happen at once. Two frames that are close in time can lie
//! on either side of one, and would seem to differ by all that it did. Each frame of
//! the faster run gets a counterpart in the slower, so the pairs do not depend on which is first.

use followspec_scenario::{Fps, Scenario};

pub struct Schedule {
    fps: Fps,
    last_frame: u32,
    /// The frame on which each act is due, in order.
    acts: Vec<u32>,
}

/// A frame of the slower run.
#[derive(Clone, Copy)]
pub struct Counterpart {
    pub frame: u32,
    /// The faster run has frames left before this one, in which to do what this one does. So a
    /// follower may as well be where the slower run had it a frame earlier.
    pub is_still_to_come: bool,
}

/// What the simulator has done by the end of a frame.
#[derive(PartialEq)]
struct Milestone {
    steps: u64,
    acts: usize,
}

impl Schedule {
    pub fn of(scenario: &Scenario) -> Schedule {
        let fps = scenario.fps;
        let mut acts: Vec<u32> =
            scenario.setup.acts.iter().map(|act| fps.frame_at(act.at)).collect();
        acts.sort();
        Schedule { fps, last_frame: scenario.frame_count(), acts }
    }

    pub fn is_faster_than(&self, other: &Schedule) -> bool {
        self.fps > other.fps
    }

    /// The frame of a run that is no faster against which this frame is held, if there is any.
    pub fn counterpart(&self, frame: u32, slower: &Schedule) -> Option<Counterpart> {
        let next = self.at_or_after(frame, slower);
        let has_chosen_this = |&own: &u32| {
            (1..=slower.last_frame).contains(&own) && slower.nearest(own, self) == Some(frame)
        };
        if let Some(frame) = [next - 1, next].into_iter().find(has_chosen_this) {
            return Some(Counterpart { frame, is_still_to_come: false });
        }
        let frame = self.nearest(frame, slower)?;
        Some(Counterpart { frame, is_still_to_come: frame == next })
    }

    /// The other run's first frame at or after this one, or else its frame before that: whichever
    /// has seen as many physics steps and acts. A slower run may have no such frame.
    fn nearest(&self, frame: u32, other: &Schedule) -> Option<u32> {
        let at_or_after = self.at_or_after(frame, other);
        [at_or_after, at_or_after - 1].into_iter().find(|&candidate| {
            (1..=other.last_frame).contains(&candidate)
                && other.milestone(candidate) == self.milestone(frame)
        })
    }

    /// The other run's first frame at or after this one.
    pub fn at_or_after(&self, frame: u32, other: &Schedule) -> u32 {
        other.fps.convert_frame_from(self.fps, frame)
    }

    fn milestone(&self, frame: u32) -> Milestone {
        Milestone {
            steps: self.fps.steps_by(frame),
            acts: self.acts.partition_point(|&due| due <= frame),
        }
    }
}
