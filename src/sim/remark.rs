//! What a player would notice in a run, although no law forbids it.

use followspec_spec::catalogue::RuleKind;
use followspec_spec::{Quirk, Rule};

/// Whether it is a jump, a teleport or the failsafe.
pub fn is_notable(rule: Rule) -> bool {
    matches!(rule.entry().kind, RuleKind::Jump | RuleKind::Teleport) || rule == Rule::LateFailsafe
}

pub fn notable_rules() -> impl Iterator<Item = Rule> {
    Rule::ALL.iter().copied().filter(|&rule| is_notable(rule))
}

/// It is told once, however often it happens.
#[derive(Clone, Debug)]
pub struct Remark {
    pub kind: RemarkKind,
    /// The frame on which it first began.
    pub frame: u32,
    pub times: u32,
    /// How far it was, the first time: the leap, or the way to the leader.
    pub distance: f32,
    pub quirk: Option<Quirk>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RemarkKind {
    /// A force move ran out of time, and put the follower at its target.
    Failsafe {
        who: usize,
    },
    /// With no ability in use, and nothing that a script did to account for it.
    Teleport {
        who: usize,
    },
    /// Two followers stay on one point.
    Overlap {
        who: usize,
        with: usize,
        during: Activity,
    },
    OutsideShield {
        who: usize,
    },
    /// In flight, a guest rides well above the others.
    Aloft {
        who: usize,
    },
    /// A map load left a guest out.
    Vanishing {
        who: usize,
    },
}

/// What the leader is doing, as far as that changes where the followers stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Walk,
    Dig,
    Flight,
    Shield,
}
