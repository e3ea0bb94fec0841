//! Watches a run for what a player would notice.

use super::backstory::{RecentEvents, doing};
use super::ledger::FollowerCall;
use super::remark::{Activity, Remark, RemarkKind};
use super::roster::Roster;
use followspec_scenario::{Fps, Measure, Scenario};
use followspec_spec::{Entity, Player, Quirk, Rule};

/// Closer than this, one sprite hides the other. A teleport lands just beyond it.
const ONE_POINT: f32 = 0.08;
/// The party of three stays within this of the leader, even on the move.
const SHIELD_REACH: f32 = 2.5;
/// The highest `animid` of the party of three.
const LAST_OWN_ANIMID: u32 = 2;
/// A follower who is far behind and slower than this is held up by something.
const CRAWL: f32 = 0.5;
/// How many seconds a sight must last to be more than a passing.
const A_WHILE: f64 = 0.3;

/// The end of a frame.
pub struct Snapshot<'a> {
    pub frame: u32,
    pub leader: Player,
    pub followers: &'a [Entity],
    pub roster: &'a Roster,
    pub calls: &'a [FollowerCall],
}

impl Snapshot<'_> {
    /// The follower, unless it is absent.
    fn follower(&self, who: usize) -> Option<&Entity> {
        self.roster.is_present(who).then(|| &self.followers[who])
    }
}

pub struct RemarkDetector<'a> {
    fps: Fps,
    backstory: RecentEvents<'a>,
    /// The sights that are going on, and have lasted since their frames.
    spells: Vec<Spell>,
    were_present: Vec<bool>,
    pub remarks: Vec<Remark>,
}

struct Spell {
    remark: Remark,
    is_told: bool,
}

impl<'a> RemarkDetector<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        RemarkDetector {
            fps: scenario.fps,
            backstory: RecentEvents::new(scenario),
            spells: Vec::new(),
            were_present: scenario.setup.followers.iter().map(|one| one.present).collect(),
            remarks: Vec::new(),
        }
    }

    pub fn watch(&mut self, now: &Snapshot) {
        self.backstory.advance(now.frame, &now.leader);
        for call in now.calls {
            for leap in [failsafe(call, now), self.teleport(call, now)].into_iter().flatten() {
                self.tell(leap);
            }
        }
        let mut lasting = Vec::new();
        for who in 0..now.followers.len() {
            let follower = now.follower(who);
            if let Some(me) = follower {
                lasting.extend(self.overlap(who, me, now));
                lasting.extend(self.straying(who, me, now));
            } else if self.were_present[who] {
                self.tell(remark(
                    RemarkKind::Vanishing { who },
                    now,
                    0.0,
                    Some(Quirk::GuestVanishes),
                ));
            }
            self.were_present[who] = follower.is_some();
        }
        self.follow_spells(lasting, now.frame);
    }

    /// Tells of those among this frame's sights that have now lasted a while.
    fn follow_spells(&mut self, lasting: Vec<Remark>, frame: u32) {
        let mut earlier = std::mem::take(&mut self.spells);
        for remark in lasting {
            let distance = remark.distance;
            let mut spell = match earlier.iter().position(|old| old.remark.kind == remark.kind) {
                Some(index) => earlier.swap_remove(index),
                None => Spell { remark, is_told: false },
            };
            if !spell.is_told && self.fps.seconds_at(frame - spell.remark.frame) >= A_WHILE {
                spell.is_told = true;
                self.tell(Remark { distance, ..spell.remark });
            }
            self.spells.push(spell);
        }
    }

    fn tell(&mut self, remark: Remark) {
        let is_same = |told: &&mut Remark| told.kind == remark.kind && told.quirk == remark.quirk;
        match self.remarks.iter_mut().find(is_same) {
            Some(told) => told.times += 1,
            None => {
                let place = self.remarks.partition_point(|told| told.frame <= remark.frame);
                self.remarks.insert(place, remark);
            }
        }
    }

    fn teleport(&self, call: &FollowerCall, now: &Snapshot) -> Option<Remark> {
        let FollowerCall { who, case, outcome, .. } = call;
        let teleports = Measure::Teleports.rules().iter().any(|&rule| outcome.rules.contains(rule));
        if !teleports || doing(&now.leader) != Activity::Walk {
            return None;
        }
        let is_stuck = case.before.hitwall || case.before.velocity.with_y(0.0).length() < CRAWL;
        let quirk = if case.before.tempfollower && self.backstory.was_gathered() {
            Some(Quirk::GatherLeavesGuests)
        } else if !self.backstory.is_plain_walking() {
            return None;
        } else if outcome.rules.contains(Rule::TeleportFar) && !is_stuck {
            Some(Quirk::WalkingCanTeleport)
        } else {
            None
        };
        let leap = case.before.position.distance(outcome.after.position);
        Some(remark(RemarkKind::Teleport { who: *who }, now, leap, quirk))
    }

    /// The follower on one point with another, who is the first such in the file.
    fn overlap(&self, who: usize, me: &Entity, now: &Snapshot) -> Option<Remark> {
        let during = doing(&now.leader);
        if during == Activity::Dig {
            return None; // Nobody is seen underground.
        }
        for with in 0..who {
            let Some(other) = now.follower(with) else { continue };
            let distance = me.position.distance(other.position);
            if distance < ONE_POINT {
                let story = &self.backstory;
                let are_members = me.mainparty && other.mainparty;
                let are_guests = me.tempfollower && other.tempfollower;
                let quirk = match during {
                    Activity::Flight if me.leiffly && other.leiffly => Some(Quirk::FliersOverlap),
                    Activity::Flight if are_guests => {
                        story.numbered_by[who].or(story.numbered_by[with])
                    }
                    Activity::Shield | Activity::Walk if are_guests && story.was_huddled() => {
                        Some(Quirk::GuestsOverlap)
                    }
                    Activity::Walk if (are_members || are_guests) && story.was_gathered() => {
                        Some(Quirk::GatherLeavesGuests)
                    }
                    _ => None,
                };
                return Some(remark(
                    RemarkKind::Overlap { who, with, during },
                    now,
                    distance,
                    quirk,
                ));
            }
        }
        None
    }

    /// The follower far from where an ability keeps the rest.
    fn straying(&self, who: usize, me: &Entity, now: &Snapshot) -> Option<Remark> {
        let distance = me.position.distance(now.leader.position);
        match doing(&now.leader) {
            Activity::Shield if me.playerentity && distance > SHIELD_REACH => {
                let is_custom = me.mainparty && me.animid.unsigned_abs() > LAST_OWN_ANIMID;
                let quirk = is_custom.then_some(Quirk::ShieldGrowsWithAnimid);
                Some(remark(RemarkKind::OutsideShield { who }, now, distance, quirk))
            }
            Activity::Flight if me.tempfollower => {
                let present = (0..now.followers.len()).filter_map(|other| now.follower(other));
                let guests = present.filter(|one| one.tempfollower).count();
                let quirk = self.backstory.numbered_by[who];
                let is_aloft = me.tempfollowerid > guests as i32;
                is_aloft.then(|| remark(RemarkKind::Aloft { who }, now, distance, quirk))
            }
            _ => None,
        }
    }
}

fn failsafe(call: &FollowerCall, now: &Snapshot) -> Option<Remark> {
    let FollowerCall { who, case, outcome, .. } = call;
    if !outcome.rules.contains(Rule::LateFailsafe) {
        return None;
    }
    let quirk = if case.before.dead || case.before.iskill {
        Some(Quirk::DeadStillWalks)
    } else if outcome.rules.contains(Rule::PartyDig) {
        Some(Quirk::FailsafeUnderground)
    } else {
        None
    };
    let leap = case.before.position.distance(case.before.forcetarget);
    Some(remark(RemarkKind::Failsafe { who: *who }, now, leap, quirk))
}

fn remark(sight: RemarkKind, now: &Snapshot, distance: f32, quirk: Option<Quirk>) -> Remark {
    Remark { kind: sight, frame: now.frame, times: 1, distance, quirk }
}
