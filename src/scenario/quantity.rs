//! What can be asked about a run, at the end of a frame.

use super::key::{FollowerSlot, LeaderSlot};
use followspec_spec::Rule;

/// One number. A flag is 0 or 1. The component of what is not a vector is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Leader { slot: LeaderSlot, component: usize },
    Follower { who: usize, slot: FollowerSlot, component: usize },
    Measured { who: usize, measure: Measure },
    FiredByAnyone(Rule),
}

/// What the simulator works out about a follower.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Distance,
    MaxDistance,
    Offset { component: usize },
    Jumps,
    Teleports,
    Fired(Rule),
}

impl Quantity {
    /// The rules whose firings it counts.
    pub fn rules(&self) -> &[Rule] {
        match self {
            Quantity::Measured { measure, .. } => measure.rules(),
            Quantity::FiredByAnyone(rule) => std::slice::from_ref(rule),
            Quantity::Leader { .. } | Quantity::Follower { .. } => &[],
        }
    }

    /// Whether it sums up the run so far: a count, or a peak.
    pub fn is_cumulative(self) -> bool {
        let is_so_far = |measure: Measure| matches!(measure, Measure::Jumps | Measure::MaxDistance);
        !self.rules().is_empty()
            || matches!(self, Quantity::Measured { measure, .. } if is_so_far(measure))
    }

    /// The one follower that it is about.
    pub fn follower(self) -> Option<usize> {
        match self {
            Quantity::Leader { .. } | Quantity::FiredByAnyone(_) => None,
            Quantity::Follower { who, .. } | Quantity::Measured { who, .. } => Some(who),
        }
    }
}

impl Measure {
    /// The rules whose firings it counts.
    pub fn rules(&self) -> &[Rule] {
        match self {
            Measure::Teleports => &[Rule::TeleportFar, Rule::TeleportHeight],
            Measure::Fired(rule) => std::slice::from_ref(rule),
            _ => &[],
        }
    }
}
