//! The causes of a drift.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use followspec_spec::Rule;

/// What a change of position is put down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveCause {
    /// The rule wrote the position, or the velocity with which physics then moved the body.
    Rule(Rule),
    Acts,
    /// A fall that no jump began, or a push out of a box.
    Physics,
    /// A port moved a follower where the model has no rule that would.
    Port,
}

impl MoveCause {
    pub fn id(self) -> &'static str {
        match self {
            MoveCause::Rule(rule) => rule.id(),
            MoveCause::Acts => "acts",
            MoveCause::Physics => "physics",
            MoveCause::Port => "port",
        }
    }
}

impl Display for MoveCause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl Ord for MoveCause {
    fn cmp(&self, other: &MoveCause) -> Ordering {
        self.id().cmp(other.id())
    }
}

impl PartialOrd for MoveCause {
    fn partial_cmp(&self, other: &MoveCause) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
