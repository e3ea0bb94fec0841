//! Makes a run's calls, keeps them, and holds each to the laws.

use super::ledger::{FollowerCall, LawLedger};
use super::solo::{Aftermath, Performer};
use crate::call::{Case, DEFAULT_TOLERANCE, Implementation, Outcome};
use crate::judge::{Lawfulness, Laws, Standard};
use crate::port::{Port, PortError};
use crate::record::Record;
use crate::spec::catalogue::Stage;
use crate::spec::{Call, Effects, Entity, Reading, Rule, Rules, Vec3, Verdict, World};

/// Who makes the calls.
pub enum Caller {
    Own(Implementation),
    Port(Box<dyn Port>),
}

pub struct Umpire {
    pub caller: Caller,
    /// What a port's answers are held to.
    standard: Standard,
    /// The last call, until it is kept or made again.
    attempt: Option<Attempt>,
    /// The calls of this frame, in order.
    pub calls: Vec<FollowerCall>,
    pub ledger: LawLedger,
    /// One of each for each follower.
    doubts: Vec<Doubts>,
    names: Vec<String>,
    /// How many of a port's answers left its effects out.
    pub without_effects: u64,
}

struct Attempt {
    case: Case,
    outcome: Outcome,
    lawfulness: Lawfulness,
    knows_rules: bool,
    knows_effects: bool,
}

/// In how many of a follower's calls it is not known which rules fired.
#[derive(Clone, Copy, Default)]
struct Doubts {
    fixed_updates: u32,
    late_updates: u32,
}

impl Umpire {
    pub fn new(caller: Caller, names: &[String], allowed_laws: Laws) -> Umpire {
        Umpire {
            caller,
            attempt: None,
            calls: Vec::new(),
            standard: Standard { allowed_laws, ..Standard::within(DEFAULT_TOLERANCE) },
            ledger: LawLedger::allowing(allowed_laws),
            doubts: vec![Doubts::default(); names.len()],
            names: names.to_vec(),
            without_effects: 0,
        }
    }

    /// How often the follower may have fired these rules, beyond the times that are known.
    pub fn doubt(&self, who: usize, rules: &[Rule]) -> u32 {
        let doubts = self.doubts[who];
        let of_rule = |rule: &Rule| match rule.entry().stage {
            Stage::Fixed => doubts.fixed_updates,
            _ => doubts.late_updates,
        };
        rules.iter().map(of_rule).max().unwrap_or(0)
    }
}

impl Performer for Umpire {
    type Error = PortError;

    fn perform(
        &mut self,
        who: usize,
        call: Call,
        reading: Reading,
        me: &mut Entity,
        world: &World,
    ) -> Result<Aftermath, PortError> {
        let case = Case { call, reading, world: *world, before: *me };
        let attempt = match &mut self.caller {
            Caller::Own(implementation) => Attempt::own(case, implementation.run(&case)),
            Caller::Port(port) => {
                let record = port.ask(&case, Some(&self.names[who]))?;
                Attempt::answered(case, &record, &self.standard)
            }
        };
        let Outcome { after, effects, rules } = attempt.outcome;
        *me = after;
        self.attempt = Some(attempt);
        Ok(Aftermath { effects, rules })
    }

    fn keep(&mut self, who: usize) {
        let Some(attempt) = self.attempt.take() else { return };
        let Attempt { case, outcome, lawfulness, knows_rules, knows_effects } = attempt;
        let call = FollowerCall { who, case, outcome, knows_rules };
        self.ledger.enter(&call, lawfulness);
        self.calls.push(call);
        self.without_effects += u64::from(!knows_effects);
        if !knows_rules {
            match case.call {
                Call::FixedUpdate => self.doubts[who].fixed_updates += 1,
                _ => self.doubts[who].late_updates += 1,
            }
        }
    }
}

impl Attempt {
    fn own(case: Case, outcome: Outcome) -> Attempt {
        let mut lawfulness = Lawfulness::default();
        for (law, verdict) in case.verdicts(&outcome) {
            if verdict != Verdict::DoesNotApply {
                lawfulness.applied.insert(law);
            }
            if verdict == Verdict::Broken {
                lawfulness.broken.insert(law);
            }
        }
        Attempt { case, outcome, lawfulness, knows_rules: true, knows_effects: true }
    }

    fn answered(case: Case, record: &Record, standard: &Standard) -> Attempt {
        let model = case.model();
        let lawfulness = standard.lawfulness(record, &model);
        let knows_rules = standard.differences(record, &model).is_empty();
        let knows_effects = record.effects.is_some();

        // A port names no rules. Where it answers as the model does, they are the model's.
        let mut outcome = Outcome { after: record.answer().after, ..model };
        if !knows_rules {
            outcome.rules = Rules::default();
            outcome.effects = inferred_effects(&case, &outcome.after, &model);
        }
        outcome.effects = record.effects.unwrap_or(outcome.effects);
        Attempt { case, outcome, lawfulness, knows_rules, knows_effects }
    }
}

/// What a port that reports no effects must have done, to judge by the entity.
fn inferred_effects(case: &Case, after: &Entity, model: &Outcome) -> Effects {
    let mut effects = Effects::default();
    effects.jumped = after.jumpcooldown > case.before.jumpcooldown;
    if effects.jumped || (model.effects.probe.is_some() && after.forcemove) {
        effects.probe = Some(after.position + after.detect_forward + Vec3::Y * 0.3);
    }
    effects
}
