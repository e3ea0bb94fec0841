//! Makes a run's calls, keeps them, and holds each to the laws.

use super::solo::{Aftermath, Performer};
use crate::call::{Case, DEFAULT_TOLERANCE, Implementation, Outcome};
use crate::judge::{Judgement, Standard};
use crate::port::{Port, PortError};
use crate::spec::{Call, Effects, Entity, Law, Reading, Vec3, World};

/// Who makes the calls.
pub enum Caller {
    Own(Implementation),
    Port(Box<dyn Port>),
}

/// A call that was made on one of the followers.
#[derive(Clone, Debug)]
pub struct FollowerCall {
    pub who: usize,
    pub case: Case,
    pub outcome: Outcome,
}

#[derive(Clone, Debug)]
pub struct Violation {
    pub law: Law,
    pub call: FollowerCall,
}

pub struct Witness {
    pub caller: Caller,
    /// The last call, until it is kept or made again.
    attempt: Option<Attempt>,
    /// The calls of this frame, in order.
    pub calls: Vec<FollowerCall>,
    /// How many calls broke a law.
    pub violations: u64,
    pub first_violation: Option<Violation>,
}

struct Attempt {
    case: Case,
    outcome: Outcome,
    /// A port answered as the model does, but for rounding. The laws compare bits.
    is_excused: bool,
}

impl Witness {
    pub fn new(caller: Caller) -> Witness {
        Witness { caller, attempt: None, calls: Vec::new(), violations: 0, first_violation: None }
    }
}

impl Performer for Witness {
    type Error = PortError;

    fn perform(
        &mut self,
        call: Call,
        reading: Reading,
        me: &mut Entity,
        world: &World,
    ) -> Result<Aftermath, PortError> {
        let case = Case { call, reading, world: *world, before: *me };
        let attempt = match &mut self.caller {
            Caller::Own(own) => Attempt { case, outcome: own.run(&case), is_excused: false },
            Caller::Port(port) => ask(port.as_mut(), case)?,
        };
        let Outcome { after, effects, rules } = attempt.outcome;
        *me = after;
        self.attempt = Some(attempt);
        Ok(Aftermath { effects, rules })
    }

    fn keep(&mut self, who: usize) {
        let Some(Attempt { case, outcome, is_excused }) = self.attempt.take() else { return };
        let call = FollowerCall { who, case, outcome };
        if !is_excused && let Some(law) = case.broken_laws(&outcome).next() {
            self.violations += 1;
            self.first_violation.get_or_insert(Violation { law, call: call.clone() });
        }
        self.calls.push(call);
    }
}

fn ask(port: &mut dyn Port, case: Case) -> Result<Attempt, PortError> {
    let record = port.ask(&case)?;
    let judgement = Standard::within(DEFAULT_TOLERANCE).judge(&record, &case.model());
    let mut outcome = record.answer();
    if record.effects.is_none() {
        outcome.effects = inferred_effects(&case, &outcome.after);
    }
    Ok(Attempt { case, outcome, is_excused: !matches!(judgement, Judgement::Mismatch(_)) })
}

/// What a port that reports no effects must have done, to judge by the entity.
fn inferred_effects(case: &Case, after: &Entity) -> Effects {
    let mut effects = Effects::default();
    effects.jumped = after.jumpcooldown > case.before.jumpcooldown;
    if effects.jumped || (case.model().effects.probe.is_some() && after.forcemove) {
        effects.probe = Some(after.position + after.detect_forward + Vec3::Y * 0.3);
    }
    effects
}
