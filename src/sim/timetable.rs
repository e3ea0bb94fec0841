//! Which frame of one run to hold against a frame of another.
//!
//! Bodies move in physics steps, and acts happen at once. Two frames that are close in time can lie
//! on either side of one, and would seem to differ by all that it did. Each frame of
//! the faster run gets a counterpart in the slower, so the pairs do not depend on which is first.

use crate::scenario::{Fps, Scenario};

pub struct Timetable {
    fps: Fps,
    last_frame: u32,
    /// The frame on which each act is due, in order.
    acts: Vec<u32>,
}

/// What the simulator has done by the end of a frame.
#[derive(PartialEq)]
struct Milestone {
    steps: u64,
    acts: usize,
}

impl Timetable {
    pub fn of(scenario: &Scenario) -> Timetable {
        let fps = scenario.fps;
        let mut acts: Vec<u32> =
            scenario.setup.acts.iter().map(|act| fps.frame_at(act.at)).collect();
        acts.sort();
        Timetable { fps, last_frame: scenario.frames(), acts }
    }

    pub fn is_faster_than(&self, other: &Timetable) -> bool {
        self.fps > other.fps
    }

    /// The other run's first frame at or after this one, or else its frame before that: whichever
    /// has seen as many physics steps and acts. A slower run may have no such frame.
    pub fn counterpart(&self, frame: u32, other: &Timetable) -> Option<u32> {
        let at_or_after = self.at_or_after(frame, other);
        [at_or_after, at_or_after - 1].into_iter().find(|&candidate| {
            (1..=other.last_frame).contains(&candidate)
                && other.milestone(candidate) == self.milestone(frame)
        })
    }

    /// The other run's first frame at or after this one.
    pub fn at_or_after(&self, frame: u32, other: &Timetable) -> u32 {
        other.fps.frame_at_that_of(self.fps, frame)
    }

    fn milestone(&self, frame: u32) -> Milestone {
        Milestone {
            steps: self.fps.steps_by(frame),
            acts: self.acts.partition_point(|&due| due <= frame),
        }
    }
}
