//! Who is in one lane's party, and who follows whom.

use std::collections::VecDeque;

use super::scene::Scene;
use super::troupe::Backend;
use followspec_scenario::{
    Assignment, FollowSetting, FollowTarget, FollowerConfig, FollowerKind, FollowerSlot, Setup,
};
use followspec_spec::chain::CHOMPY;
use followspec_spec::{Entity, Vec3};

pub struct Roster {
    pub lane: usize,
    /// The `animid` of whoever leads.
    pub animid: i32,
    pub switching: bool,
    /// Each follower as it would be made afresh, and whether it is present.
    pub makings: Vec<FollowerConfig>,
    pub follows: Vec<Option<FollowTarget>>,
    /// Followers, by their places in the file. The first two lists are in the chain's order.
    pub members: Vec<usize>,
    pub guests: Vec<usize>,
    pub invited: Vec<usize>,
    pub landings: VecDeque<Landing>,
}

/// Where a gathering puts Chompy, a frame later.
pub struct Landing {
    pub frame: u32,
    pub who: usize,
    pub place: Vec3,
}

impl Roster {
    /// Puts the setup's followers in the lane.
    pub fn start(scene: &mut Scene<impl Backend>, lane: usize, setup: &Setup) -> Roster {
        let mut roster = Roster {
            lane,
            animid: setup.leader_animid,
            switching: false,
            makings: setup.followers.clone(),
            follows: setup.initial_chain(),
            members: Vec::new(),
            guests: Vec::new(),
            invited: Vec::new(),
            landings: VecDeque::new(),
        };
        for (who, follower) in setup.followers.iter().enumerate() {
            let entity = setup.initial_entity(who, scene.scenario.reading);
            roster.makings[who].entity = entity;
            scene.backend.put_entity(who, lane, &entity);
            match follower.kind {
                FollowerKind::Party => roster.members.push(who),
                FollowerKind::Temp if follower.present => roster.invite_and_seat(who),
                FollowerKind::Temp | FollowerKind::Other => {}
            }
        }
        roster.relink(scene);
        roster
    }

    pub fn is_present(&self, who: usize) -> bool {
        self.makings[who].present
    }

    /// Whom the follower follows, if both are there.
    pub fn followed_by(&self, who: usize) -> Option<FollowTarget> {
        match self.follows[who] {
            Some(FollowTarget::Follower(ahead)) if !self.is_present(ahead) => None,
            followed => followed.filter(|_| self.is_present(who)),
        }
    }

    /// Notes a `set` of a follower's field, where that is to outlast its being made afresh.
    pub fn note(&mut self, who: usize, field: usize, assignment: Assignment) {
        if !self.is_present(who) || field == Entity::animid {
            self.makings[who].assign(FollowerSlot::Field(field), assignment);
        }
    }

    pub fn redirect(
        &mut self,
        scene: &mut Scene<impl Backend>,
        who: usize,
        follows: FollowSetting,
    ) {
        self.makings[who].follows = follows;
        self.follows[who] = follows.resolve(FollowTarget::Leader);
        self.relink(scene);
    }

    pub fn chompy(&self) -> Option<usize> {
        self.guests.iter().copied().find(|&who| self.makings[who].entity.animid == CHOMPY)
    }

    pub fn end_of_the_chain(&self) -> FollowTarget {
        let last = self.guests.last().or(self.members.last());
        last.map_or(FollowTarget::Leader, |&who| FollowTarget::Follower(who))
    }

    pub fn seat(&mut self, who: usize) {
        self.makings[who].present = true;
        self.guests.push(who);
    }

    pub fn invite_and_seat(&mut self, who: usize) {
        self.seat(who);
        // Chompy needs no invitation, and with one a map that allowed her would make two.
        if self.chompy() != Some(who) && !self.invited.contains(&who) {
            self.invited.push(who);
        }
    }

    pub fn drop_guests(&mut self) {
        self.landings.clear();
        for guest in std::mem::take(&mut self.guests) {
            self.makings[guest].present = false;
            // The place that the scenario gave was in the old map.
            self.makings[guest].explicit.position = [false; 3];
            // The chain closes over the gap. Only a bystander waits for the guest to come back.
            let ahead = self.follows[guest];
            for (followed, follower) in self.follows.iter_mut().zip(&self.makings) {
                let is_in_the_chain = follower.kind != FollowerKind::Other;
                if is_in_the_chain && *followed == Some(FollowTarget::Follower(guest)) {
                    *followed = ahead;
                }
            }
        }
    }

    pub fn relink(&self, scene: &mut Scene<impl Backend>) {
        for who in 0..self.makings.len() {
            scene.link(self.lane, who, self.is_present(who), self.followed_by(who));
        }
    }
}
