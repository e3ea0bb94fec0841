//! The causes of a drift.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use followspec_spec::Rule;

/// What a change of position is put down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    /// The rule wrote the position, or the velocity with which physics then moved the body.
    Rule(Rule),
    Acts,
    /// A fall that no jump began, or a push out of a box.
    Physics,
    /// A port moved a follower where the model has no rule that would.
    Port,
}

impl Mover {
    pub fn id(self) -> &'static str {
        match self {
            Mover::Rule(rule) => rule.id(),
            Mover::Acts => "acts",
            Mover::Physics => "physics",
            Mover::Port => "port",
        }
    }
}

impl Display for Mover {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl Ord for Mover {
    fn cmp(&self, other: &Mover) -> Ordering {
        self.id().cmp(other.id())
    }
}

impl PartialOrd for Mover {
    fn partial_cmp(&self, other: &Mover) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
