//! Heuristics for glitches that a player would notice, although no law forbids them: a teleport
//! during a plain walk, two followers on one point, and so on. Each becomes a [`Remark`], with the
//! quirk that explains it where the recent acts and abilities point to one.

use followspec_scenario::{Act, Fps, Measure, Scenario};
use followspec_spec::{Entity, Player, Quirk, Rule};
use itertools::Itertools;

use super::Snapshot;
use crate::executor::FollowerCall;

/// Closer than this, one sprite hides the other. A teleport lands just beyond it.
const OVERLAP_DISTANCE: f32 = 0.08;
/// The party of three stays within this of a shielding leader, even on the move.
const SHIELD_REACH: f32 = 2.5;
/// The highest `animid` of the party of three.
const MAX_PARTY_ANIMID: u32 = 2;
/// A follower that is far behind and slower than this is blocked by something.
const STUCK_SPEED: f32 = 0.5;
/// A state must last for this many seconds before it is reported.
const DEBOUNCE_SECONDS: f64 = 0.3;
/// For this many seconds, an act or an ability counts as the cause of what follows it.
const RECENT_SECONDS: f64 = 0.5;

/// One kind of glitch, however often it happens.
#[derive(Clone, Debug)]
pub struct Remark {
    pub kind: RemarkKind,
    /// The frame on which it first began.
    pub frame: u32,
    pub times: u32,
    /// The first time, how far the follower was moved, or how far it was from the other character.
    pub distance: f32,
    pub quirk: Option<Quirk>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RemarkKind {
    /// A force move ran out of time, and put the follower at its target.
    Failsafe { who: usize },
    /// A teleport with no ability in use, and no act to account for it.
    Teleport { who: usize },
    /// Two followers stay on one point.
    Overlap { who: usize, with: usize, during: Activity },
    /// A follower stays outside the leader's shield.
    OutsideShield { who: usize },
    /// In flight, a guest rides well above the others.
    Aloft { who: usize },
    /// A map load left a guest out.
    Vanishing { who: usize },
}

/// What the leader is doing, as far as that changes where the followers stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Walk,
    Dig,
    Flight,
    Shield,
}

impl Remark {
    fn new(kind: RemarkKind, now: &Snapshot, distance: f32, quirk: Option<Quirk>) -> Remark {
        Remark { kind, frame: now.frame(), times: 1, distance, quirk }
    }
}

impl Activity {
    fn of(leader: &Player) -> Activity {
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
}

pub struct RemarkMonitor<'a> {
    recent: RecentEvents<'a>,
    ongoing: Vec<Ongoing>,
    /// One for each follower.
    was_present: Vec<bool>,
    /// In order of time.
    pub remarks: Vec<Remark>,
}

/// A state that has held on every frame since its remark's.
struct Ongoing {
    remark: Remark,
    is_reported: bool,
}

impl<'a> RemarkMonitor<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        RemarkMonitor {
            recent: RecentEvents::new(scenario),
            ongoing: Vec::new(),
            was_present: scenario.setup.followers.iter().map(|one| one.present).collect(),
            remarks: Vec::new(),
        }
    }

    pub fn observe(&mut self, now: &Snapshot) {
        self.recent.observe(now.frame(), now.leader());
        for call in now.calls() {
            for event in [failsafe(call, now), self.teleport(call, now)].into_iter().flatten() {
                self.report(event);
            }
        }
        let mut states = Vec::new();
        for who in 0..self.was_present.len() {
            let follower = now.follower(who);
            if let Some(me) = follower {
                states.extend(self.overlap(who, me, now));
                states.extend(self.out_of_formation(who, me, now));
            } else if self.was_present[who] {
                let kind = RemarkKind::Vanishing { who };
                self.report(Remark::new(kind, now, 0.0, Some(Quirk::GuestVanishes)));
            }
            self.was_present[who] = follower.is_some();
        }
        self.debounce(states, now);
    }

    /// Reports those of this frame's states that have now lasted long enough.
    fn debounce(&mut self, states: Vec<Remark>, now: &Snapshot) {
        let mut earlier = std::mem::take(&mut self.ongoing);
        for remark in states {
            let distance = remark.distance;
            let mut state = match earlier.iter().position(|old| old.remark.kind == remark.kind) {
                Some(index) => earlier.swap_remove(index),
                None => Ongoing { remark, is_reported: false },
            };
            let seconds = self.recent.fps.seconds_at(now.frame() - state.remark.frame);
            if !state.is_reported && seconds >= DEBOUNCE_SECONDS {
                state.is_reported = true;
                self.report(Remark { distance, ..state.remark });
            }
            self.ongoing.push(state);
        }
    }

    fn report(&mut self, remark: Remark) {
        let is_same = |old: &&mut Remark| old.kind == remark.kind && old.quirk == remark.quirk;
        match self.remarks.iter_mut().find(is_same) {
            Some(old) => old.times += 1,
            None => {
                let index = self.remarks.partition_point(|old| old.frame <= remark.frame);
                self.remarks.insert(index, remark);
            }
        }
    }

    fn teleport(&self, call: &FollowerCall, now: &Snapshot) -> Option<Remark> {
        let FollowerCall { who, case, outcome, .. } = call;
        let teleports = Measure::Teleports.rules().iter().any(|&rule| outcome.rules.contains(rule));
        if !teleports || Activity::of(now.leader()) != Activity::Walk {
            return None;
        }
        let before = &case.before;
        let is_stuck = before.hitwall || before.velocity.with_y(0.0).length() < STUCK_SPEED;
        // Faster than it comes down from a jump.
        let is_falling = before.velocity.y < -before.jumpheight;
        let quirk = if before.tempfollower && self.recent.was_gathered() {
            Some(Quirk::GatherLeavesGuests)
        } else if self.recent.was_disturbed() {
            return None;
        } else if outcome.rules.contains(Rule::TeleportFar) && !is_stuck && !is_falling {
            Some(Quirk::WalkingCanTeleport)
        } else {
            None
        };
        let distance = before.position.distance(outcome.after.position);
        Some(Remark::new(RemarkKind::Teleport { who: *who }, now, distance, quirk))
    }

    /// Looks for the first earlier follower that is on the same point as this one.
    fn overlap(&self, who: usize, me: &Entity, now: &Snapshot) -> Option<Remark> {
        let during = Activity::of(now.leader());
        if during == Activity::Dig {
            return None; // Nobody is visible underground.
        }
        let (with, other) = (0..who)
            .filter_map(|with| Some((with, now.follower(with)?)))
            .find(|(_, other)| me.position.distance(other.position) < OVERLAP_DISTANCE)?;
        let recent = &self.recent;
        let are_members = me.mainparty && other.mainparty;
        let are_guests = me.tempfollower && other.tempfollower;
        let quirk = match during {
            Activity::Flight if me.leiffly && other.leiffly => Some(Quirk::FliersOverlap),
            Activity::Flight if are_guests => recent.id_quirk[who].or(recent.id_quirk[with]),
            Activity::Shield | Activity::Walk if are_guests && recent.were_guests_stacked() => {
                Some(Quirk::GuestsOverlap)
            }
            Activity::Walk if (are_members || are_guests) && recent.was_gathered() => {
                Some(Quirk::GatherLeavesGuests)
            }
            _ => None,
        };
        let kind = RemarkKind::Overlap { who, with, during };
        Some(Remark::new(kind, now, me.position.distance(other.position), quirk))
    }

    /// Checks whether the follower is far from where an ability keeps the others.
    fn out_of_formation(&self, who: usize, me: &Entity, now: &Snapshot) -> Option<Remark> {
        let distance = me.position.distance(now.leader().position);
        match Activity::of(now.leader()) {
            Activity::Shield if me.playerentity && distance > SHIELD_REACH => {
                let is_custom = me.mainparty && me.animid.unsigned_abs() > MAX_PARTY_ANIMID;
                let quirk = is_custom.then_some(Quirk::ShieldGrowsWithAnimid);
                Some(Remark::new(RemarkKind::OutsideShield { who }, now, distance, quirk))
            }
            Activity::Flight if me.tempfollower => {
                let present = (0..self.was_present.len()).filter_map(|other| now.follower(other));
                let guests = present.filter(|one| one.tempfollower).count();
                let quirk = self.recent.id_quirk[who];
                let is_aloft = me.tempfollowerid > guests as i32;
                is_aloft.then(|| Remark::new(RemarkKind::Aloft { who }, now, distance, quirk))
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
    let distance = case.before.position.distance(case.before.forcetarget);
    Some(Remark::new(RemarkKind::Failsafe { who: *who }, now, distance, quirk))
}

/// The recent acts and abilities, which explain why a follower is where it is.
struct RecentEvents<'a> {
    fps: Fps,
    /// The acts that are yet to come, with the next one last.
    pending: Vec<&'a Act>,
    frame: u32,
    /// The last frame on which an act rearranged the scene, or an ability was in use. The start of
    /// the run counts too, as frame 0.
    disturbed_at: u32,
    /// The last frame on which the members were gathered.
    gathered_at: Option<u32>,
    /// The last frame on which an ability drew the guests to one point.
    guests_stacked_at: Option<u32>,
    /// For each guest, the quirk of the operation that last set its `tempfollowerid`.
    id_quirk: Vec<Option<Quirk>>,
}

impl<'a> RecentEvents<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        let acts = scenario.setup.acts.iter().sorted_by_key(|act| scenario.fps.frame_at(act.at));
        RecentEvents {
            fps: scenario.fps,
            pending: acts.rev().collect(),
            frame: 0,
            disturbed_at: 0,
            gathered_at: None,
            guests_stacked_at: None,
            id_quirk: vec![None; scenario.setup.followers.len()],
        }
    }

    fn observe(&mut self, frame: u32, leader: &Player) {
        self.frame = frame;
        while let Some(act) = self.pending.pop_if(|act| self.fps.frame_at(act.at) <= frame) {
            self.record_act(act);
        }
        let activity = Activity::of(leader);
        if activity != Activity::Walk || leader.dashing {
            self.disturbed_at = frame;
        }
        if activity == Activity::Flight || activity == Activity::Dig {
            self.gathered_at = Some(frame);
        }
        if activity == Activity::Shield || activity == Activity::Dig {
            self.guests_stacked_at = Some(frame);
        }
    }

    fn record_act(&mut self, act: &Act) {
        let rearranges = act.warp.is_some() || !act.set.is_empty() || !act.redirections.is_empty();
        if rearranges || act.join.is_some() || act.load_map.is_some() {
            self.disturbed_at = self.frame;
        }
        if act.gather.is_some() || act.line_up.is_some() {
            self.gathered_at = Some(self.frame);
        }
        if act.load_map.is_some() {
            self.id_quirk.fill(Some(Quirk::IdFromAllowList));
        }
        if let Some(who) = act.join {
            self.id_quirk[who] = Some(Quirk::JoinerHasIdZero);
        }
    }

    fn was_disturbed(&self) -> bool {
        self.is_recent(self.disturbed_at)
    }

    fn was_gathered(&self) -> bool {
        self.gathered_at.is_some_and(|frame| self.is_recent(frame))
    }

    fn were_guests_stacked(&self) -> bool {
        self.guests_stacked_at.is_some_and(|frame| self.is_recent(frame))
    }

    fn is_recent(&self, frame: u32) -> bool {
        self.fps.seconds_at(self.frame - frame) <= RECENT_SECONDS
    }
}
