//! What `previous` needs: the values that some quantities had in the last few frames.

use std::collections::VecDeque;

use followspec_engine::lanes::LANES;
use followspec_scenario::{Quantity, Variable};

/// One quantity's past, in every lane.
pub struct Memory {
    pub quantity: Quantity,
    frames_to_keep: usize,
    /// The latest comes first.
    frames: VecDeque<[f64; LANES]>,
}

impl Memory {
    /// One for each of the variables that looks back.
    pub fn for_each(variables: &[Variable]) -> Vec<Memory> {
        let mut memories: Vec<Memory> = Vec::new();
        for &Variable { quantity, frames_ago } in variables {
            if let Some(memory) = memories.iter_mut().find(|memory| memory.quantity == quantity) {
                memory.frames_to_keep = memory.frames_to_keep.max(frames_ago);
            } else if frames_ago > 0 {
                let frames = VecDeque::new();
                memories.push(Memory { quantity, frames_to_keep: frames_ago, frames });
            }
        }
        memories
    }

    pub fn keep(&mut self, values: [f64; LANES]) {
        self.frames.truncate(self.frames_to_keep - 1);
        self.frames.push_front(values);
    }

    /// The first frame stands in for those before it. During the first, there is nothing to recall.
    pub fn recall(&self, frames_ago: usize) -> Option<&[f64; LANES]> {
        self.frames.get(frames_ago - 1).or(self.frames.back())
    }
}
