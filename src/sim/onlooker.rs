//! Watches a run for what a player would notice, although no law forbids it.

use super::ledger::FollowerCall;
use crate::spec::{Quirk, Rule};

/// Something that a player would notice. It is told once, however often it happens.
#[derive(Clone, Debug)]
pub struct Remark {
    pub sight: Sight,
    /// The frame on which it first began.
    pub frame: u32,
    pub times: u32,
    /// How far the follower was moved, the first time.
    pub distance: f32,
    pub quirk: Option<Quirk>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sight {
    /// A force move ran out of time, and put the follower at its target.
    Failsafe { who: usize },
}

#[derive(Default)]
pub struct Onlooker {
    pub remarks: Vec<Remark>,
}

impl Onlooker {
    /// Looks at the calls of the frame that has just run.
    pub fn watch(&mut self, frame: u32, calls: &[FollowerCall]) {
        for FollowerCall { who, case, outcome, .. } in calls {
            if outcome.rules.contains(Rule::LateFailsafe) {
                let quirk = if case.before.dead || case.before.iskill {
                    Some(Quirk::DeadStillWalks)
                } else if outcome.rules.contains(Rule::PartyDig) {
                    Some(Quirk::FailsafeUnderground)
                } else {
                    None
                };
                let distance = case.before.position.distance(case.before.forcetarget);
                let sight = Sight::Failsafe { who: *who };
                self.add(Remark { sight, frame, times: 1, distance, quirk });
            }
        }
    }

    fn add(&mut self, remark: Remark) {
        let is_same = |told: &&mut Remark| told.sight == remark.sight && told.quirk == remark.quirk;
        match self.remarks.iter_mut().find(is_same) {
            Some(told) => told.times += 1,
            None => self.remarks.push(remark),
        }
    }
}
