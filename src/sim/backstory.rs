//! What has lately been done to the party. It tells why a follower is where it is.

use super::remark::Activity;
use followspec_scenario::{Act, Scenario};
use followspec_spec::{Player, Quirk};

/// For this long, what an act or an ability did accounts for what follows.
const LATELY: f64 = 0.5;

pub struct RecentEvents<'a> {
    scenario: &'a Scenario,
    /// The acts that are yet to come, the next one last.
    coming: Vec<&'a Act>,
    frame: u32,
    /// The last frames on which a script rearranged things, or an ability was in use; on which the
    /// members were gathered; and on which the guests were drawn to one point. The start is frame 0.
    disturbed: u32,
    gathered: Option<u32>,
    huddled: Option<u32>,
    /// For each guest, the quirk of the operation that last gave it its `tempfollowerid`.
    pub numbered_by: Vec<Option<Quirk>>,
}

impl<'a> RecentEvents<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let mut coming: Vec<&Act> = scenario.setup.acts.iter().collect();
        coming.sort_by_key(|act| scenario.fps.frame_at(act.at));
        coming.reverse();
        let numbered_by = vec![None; scenario.setup.followers.len()];
        RecentEvents {
            scenario,
            coming,
            frame: 0,
            disturbed: 0,
            gathered: None,
            huddled: None,
            numbered_by,
        }
    }

    /// Takes in the frame that has just run.
    pub fn advance(&mut self, frame: u32, leader: &Player) {
        self.frame = frame;
        let fps = self.scenario.fps;
        while let Some(act) = self.coming.pop_if(|act| fps.frame_at(act.at) <= frame) {
            self.take_in(act);
        }
        let doing = doing(leader);
        if doing != Activity::Walk || leader.dashing {
            self.disturbed = frame;
        }
        if doing == Activity::Flight || doing == Activity::Dig {
            self.gathered = Some(frame);
        }
        if doing == Activity::Shield || doing == Activity::Dig {
            self.huddled = Some(frame);
        }
    }

    fn take_in(&mut self, act: &Act) {
        let rearranges = act.warp.is_some() || !act.set.is_empty() || !act.redirections.is_empty();
        if rearranges || act.join.is_some() || act.load_map.is_some() {
            self.disturbed = self.frame;
        }
        if act.gather.is_some() || act.line_up.is_some() {
            self.gathered = Some(self.frame);
        }
        if act.load_map.is_some() {
            self.numbered_by.fill(Some(Quirk::IdFromAllowList));
        }
        if let Some(who) = act.join {
            self.numbered_by[who] = Some(Quirk::JoinerHasIdZero);
        }
    }

    pub fn is_plain_walking(&self) -> bool {
        !self.is_recent(self.disturbed)
    }

    pub fn was_gathered(&self) -> bool {
        self.gathered.is_some_and(|frame| self.is_recent(frame))
    }

    pub fn was_huddled(&self) -> bool {
        self.huddled.is_some_and(|frame| self.is_recent(frame))
    }

    fn is_recent(&self, frame: u32) -> bool {
        self.scenario.fps.seconds_at(self.frame - frame) <= LATELY
    }
}

pub fn doing(leader: &Player) -> Activity {
    if leader.digging || leader.startdig {
        Activity::Dig
    } else if leader.flying {
        Activity::Flight
    } else if leader.shield {
        Activity::Shield
    } else {
        Activity::Walk
    }
}
