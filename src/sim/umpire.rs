//! Makes a run's calls, keeps them, and holds each to the laws.

use super::ledger::{FollowerCall, LawStats};
use super::solo::{CallOutput, Executor};
use followspec_calls::port::{Port, PortError};
use followspec_calls::record::Record;
use followspec_calls::{Case, DEFAULT_TOLERANCE, Implementation, Outcome};
use followspec_check::conformance::{CompareOptions, LawResults, LawSet};
use followspec_check::property::KnownParts;
use followspec_spec::catalogue::Stage;
use followspec_spec::{Call, Effects, Entity, Reading, Rule, Rules, Vec3, World};

/// Who makes the calls.
pub enum Caller {
    Builtin(Implementation),
    Port(Box<dyn Port>),
}

pub struct CheckedExecutor {
    pub caller: Caller,
    /// What a port's answers are held to.
    standard: CompareOptions,
    /// What is known of the last of `calls`, until that is kept or made again.
    attempt: Option<Attempt>,
    /// The calls of this frame, in order.
    pub calls: Vec<FollowerCall>,
    pub ledger: LawStats,
    /// One of each for each follower.
    doubts: Vec<Doubts>,
    names: Vec<String>,
    /// How many of a port's answers left its effects out.
    pub without_effects: u64,
}

struct Attempt {
    lawfulness: LawResults,
    knows_effects: bool,
}

/// In how many of a follower's calls it is not known which rules fired, or whether it jumped.
#[derive(Clone, Copy, Default)]
struct Doubts {
    fixed_updates: u32,
    late_updates: u32,
    jumps: u32,
}

impl CheckedExecutor {
    pub fn new(caller: Caller, names: &[String], allowed_laws: LawSet) -> CheckedExecutor {
        CheckedExecutor {
            caller,
            attempt: None,
            calls: Vec::new(),
            standard: CompareOptions {
                allowed_laws,
                ..CompareOptions::with_tolerance(DEFAULT_TOLERANCE)
            },
            ledger: LawStats::allowing(allowed_laws),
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

    /// How often it may have jumped, beyond the times that are known.
    pub fn doubtful_jumps(&self, who: usize) -> u32 {
        self.doubts[who].jumps
    }
}

impl Executor for CheckedExecutor {
    type Error = PortError;

    fn perform(
        &mut self,
        who: usize,
        call: Call,
        reading: Reading,
        me: &mut Entity,
        world: &World,
    ) -> Result<CallOutput, PortError> {
        if self.attempt.take().is_some() {
            self.calls.pop();
        }
        let case = Case { call, reading, world: *world, before: *me };
        let attempt = match &mut self.caller {
            Caller::Builtin(implementation) => {
                let outcome = implementation.run(&case);
                let lawfulness = LawResults::evaluate(&outcome, &case);
                self.calls.push(FollowerCall {
                    who,
                    case,
                    outcome,
                    matches_model: true,
                    known: KnownParts::ALL,
                });
                Attempt { lawfulness, knows_effects: true }
            }
            Caller::Port(port) => {
                let record = port.ask(&case, Some(&self.names[who]))?;
                let model = case.model();
                self.calls.push(answered(who, &record, &model, &self.standard));
                let lawfulness = self.standard.check_laws(&record, &model);
                Attempt { lawfulness, knows_effects: record.effects.is_some() }
            }
        };
        self.attempt = Some(attempt);
        let outcome = &self.calls.last().expect("the call has just been added").outcome;
        *me = outcome.after;
        Ok(CallOutput { effects: outcome.effects, rules: outcome.rules })
    }

    fn keep(&mut self, who: usize) {
        let (Some(attempt), Some(call)) = (self.attempt.take(), self.calls.last()) else { return };
        self.ledger.enter(call, attempt.lawfulness);
        self.without_effects += u64::from(!attempt.knows_effects);
        self.doubts[who].jumps += u32::from(!call.known.effects && !call.outcome.effects.jumped);
        if !call.known.rules {
            match call.case.call {
                Call::FixedUpdate => self.doubts[who].fixed_updates += 1,
                _ => self.doubts[who].late_updates += 1,
            }
        }
    }
}

/// Where a port answers as the model does, the rules and effects that it leaves out are the model's.
fn answered(
    who: usize,
    record: &Record,
    model: &Outcome,
    standard: &CompareOptions,
) -> FollowerCall {
    let case = record.case;
    let known = standard.known_parts(record, model);
    let mut outcome = record.answer_with_defaults(model);
    if !known.rules {
        outcome.rules = Rules::default();
    }
    if !known.effects {
        outcome.effects = inferred_effects(&case, &outcome.after, model);
    }
    let matches_the_model = standard.differences(record, model).is_empty();
    FollowerCall { who, case, outcome, matches_model: matches_the_model, known }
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
