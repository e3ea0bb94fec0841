//! Where a follower stands in the chain, which may differ from lane to lane.

use followspec_engine::lanes::LaneMask;
use followspec_scenario::FollowTarget;
use followspec_spec::Tag;

#[derive(Clone)]
pub struct Link<F> {
    pub present: F,
    /// No lane is in two of these. In one that is in none, it follows nobody.
    pub ties: Vec<Tie<F>>,
    /// The last party member, or else the leader.
    pub last_member: FollowTarget,
}

/// Whom the follower follows in some of the lanes.
#[derive(Clone)]
pub struct Tie<F> {
    pub followed: FollowTarget,
    pub tag: Tag,
    pub lanes: F,
}

impl<F: LaneMask> Link<F> {
    pub fn new(last_member: FollowTarget) -> Self {
        Link { present: F::NONE, ties: Vec::new(), last_member }
    }

    /// Makes the follower follow nobody in one lane.
    pub fn untie(&mut self, lane: usize) {
        for tie in &mut self.ties {
            tie.lanes.set_lane(lane, false);
        }
        self.ties.retain(|tie| tie.lanes.any());
    }

    /// Makes the follower follow someone, in a lane where it follows nobody.
    pub fn tie(&mut self, lane: usize, followed: FollowTarget, tag: Tag) {
        match self.ties.iter_mut().find(|tie| tie.followed == followed) {
            Some(tie) => tie.lanes.set_lane(lane, true),
            None => self.ties.push(Tie { followed, tag, lanes: F::only(lane) }),
        }
    }
}
