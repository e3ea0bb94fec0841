//! Where a follower stands in the chain, which may differ from lane to lane.

use crate::lanes::Flags;
use crate::scenario::Followed;
use crate::spec::Tag;

#[derive(Clone)]
pub struct Link<F> {
    /// No lane is in two of these.
    pub ties: Vec<Tie<F>>,
    /// The last party member, or else the leader.
    pub last_member: Followed,
}

/// Whom the follower follows in some of the lanes.
#[derive(Clone)]
pub struct Tie<F> {
    pub followed: Followed,
    pub tag: Tag,
    pub lanes: F,
}

impl<F: Flags> Link<F> {
    pub fn new(last_member: Followed) -> Self {
        Link { ties: Vec::new(), last_member }
    }

    /// Makes the follower follow someone in one lane.
    pub fn tie(&mut self, lane: usize, followed: Followed, tag: Tag) {
        for tie in &mut self.ties {
            tie.lanes.put(lane, tie.followed == followed);
        }
        self.ties.retain(|tie| tie.lanes.any());
        if self.ties.iter().all(|tie| tie.followed != followed) {
            self.ties.push(Tie { followed, tag, lanes: F::only(lane) });
        }
    }
}
