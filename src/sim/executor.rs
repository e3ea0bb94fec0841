//! Makes the follower calls of a [`crate::Run`], on the model, the engine or a port. It records
//! each call, and checks it against the laws and the user's properties.
//!
//! A port may leave the rules and effects out of its answers. The executor counts those calls, so
//! that an expectation about jumps or rules can be judged on a range of counts.

use followspec_calls::port::{CallContext, Port, PortError, PortPool};
use followspec_calls::record::Record;
use followspec_calls::{
    Case, DEFAULT_TOLERANCE, Implementation, LawResults, LawSet, Outcome, Step,
};
use followspec_check::conformance::CompareOptions;
use followspec_check::histories::{Histories, Position};
use followspec_check::laws::LawTallies;
use followspec_check::property::{CallLocation, CallObservation, KnownParts, PropertyTallies};
use followspec_scenario::{Measure, Quantity};
use followspec_spec::catalogue::Stage;
use followspec_spec::{Call, Effects, Entity, Rule, Rules, Vec3};

use crate::backend::{CallOutput, LANE, ScalarBackend};
use crate::scene::Scene;
use crate::simulation::Simulation;

/// The implementation that answers a run's calls.
pub enum Caller {
    Builtin(Implementation),
    Port(Box<dyn Port>),
}

/// A port that makes the calls of many runs, on several threads.
#[derive(Clone, Copy)]
pub struct PooledPort<'a> {
    pub pool: &'a dyn PortPool,
    /// A call that breaks only these is not a violation.
    pub allowed_laws: LawSet,
}

/// A call that was made on one of the followers.
#[derive(Clone, Debug)]
pub struct FollowerCall {
    pub who: usize,
    pub case: Case,
    pub outcome: Outcome,
    /// False only if a port's answer differs from the model's.
    pub matches_model: bool,
    /// If the rules are unknown, the outcome has none. If the effects are, they are inferred.
    pub known: KnownParts,
    /// If it is the first to break a law over time, the frame since which that law has applied.
    pub law_applied_since: Option<u64>,
}

pub struct Executor {
    pub caller: Caller,
    /// How a port's answers are compared with the model's.
    options: CompareOptions,
    /// The calls of the current frame, in order.
    pub calls: Vec<FollowerCall>,
    pub laws: LawTallies<FollowerCall>,
    pub properties: PropertyTallies,
    pub histories: Histories,
    /// One for each follower.
    unknown: Vec<UnknownCounts>,
    /// How many of a port's answers left their effects out.
    pub without_effects: u64,
}

/// In how many of a follower's calls it is unknown which rules fired, or whether it jumped.
#[derive(Clone, Copy, Default)]
struct UnknownCounts {
    fixed_updates: u32,
    late_updates: u32,
    jumps: u32,
}

/// What is tallied for an execution, once it is certain not to be rolled back.
struct CallChecks {
    position: Position,
    laws: LawResults,
    lacks_effects: bool,
}

impl Executor {
    pub fn new(caller: Caller, followers: usize, allowed_laws: LawSet) -> Executor {
        Executor {
            caller,
            options: CompareOptions {
                allowed_laws,
                ..CompareOptions::with_tolerance(DEFAULT_TOLERANCE)
            },
            calls: Vec::new(),
            laws: LawTallies::new(allowed_laws),
            properties: PropertyTallies::default(),
            histories: Histories::default(),
            unknown: vec![UnknownCounts::default(); followers],
            without_effects: 0,
        }
    }

    /// Runs the simulation's next frame, and keeps its calls in `calls`.
    pub fn run_frame(
        &mut self,
        simulation: &mut Simulation<ScalarBackend>,
    ) -> Result<(), PortError> {
        self.calls.clear();
        simulation.run_frame_with(|scene, call, who| self.call(scene, call, who))
    }

    fn call(
        &mut self,
        scene: &mut Scene<ScalarBackend>,
        call: Call,
        who: usize,
    ) -> Result<(), PortError> {
        let Scene { scenario, backend, links, terrain, parameters, .. } = scene;
        let name = Some(scenario.names.followers[who].as_str());
        let context = CallContext { name, parameters: &parameters[LANE] };
        let index = self.calls.len();
        let mut checks = None;
        backend.call_with(call, who, &links[who], terrain, |me, world| {
            // A second execution replaces the first, which the backend has rolled back.
            self.calls.truncate(index);
            let case = Case { call, reading: scenario.reading, world: *world, before: *me };
            checks = Some(self.execute(who, context, &case)?);
            let outcome = &self.calls[index].outcome;
            *me = outcome.after;
            Ok::<_, PortError>(CallOutput { effects: outcome.effects, rules: outcome.rules })
        })?;
        self.tally(index, checks.expect("the backend has made the call"));
        Ok(())
    }

    /// Appends the call to `calls`.
    fn execute(
        &mut self,
        who: usize,
        context: CallContext,
        case: &Case,
    ) -> Result<CallChecks, PortError> {
        let position = self.histories.locate(who, case);
        match &mut self.caller {
            Caller::Builtin(implementation) => {
                let outcome = implementation.run(case);
                let laws = LawResults::evaluate(&outcome, case, position.held_laws);
                let (case, known) = (*case, KnownParts::ALL);
                self.calls.push(FollowerCall {
                    who,
                    case,
                    outcome,
                    matches_model: true,
                    known,
                    law_applied_since: None,
                });
                Ok(CallChecks { position, laws, lacks_effects: false })
            }
            Caller::Port(port) => {
                let record = port.ask(case, context)?;
                let model = case.model();
                self.calls.push(FollowerCall::from_port(who, &record, &model, &self.options));
                let laws = self.options.check_laws(&record, &model, position.held_laws);
                Ok(CallChecks { position, laws, lacks_effects: record.effects.is_none() })
            }
        }
    }

    fn tally(&mut self, index: usize, checks: CallChecks) {
        let call = &self.calls[index];
        self.laws.record(checks.laws, || FollowerCall {
            law_applied_since: self.histories.applied_since(checks.position, checks.laws.broken),
            ..call.clone()
        });
        let observed =
            CallObservation { step: &Step::new(call.case, call.outcome), known: call.known };
        let location =
            CallLocation::Follower { who: call.who, frame: call.case.world.frame as u32 };
        self.histories.add(
            checks.position,
            observed,
            checks.laws.held,
            location,
            &mut self.properties,
        );
        self.without_effects += u64::from(checks.lacks_effects);
        let unknown = &mut self.unknown[call.who];
        unknown.jumps += u32::from(!call.known.effects && !call.outcome.effects.jumped);
        if !call.known.rules {
            match call.case.call {
                Call::FixedUpdate => unknown.fixed_updates += 1,
                _ => unknown.late_updates += 1,
            }
        }
    }

    /// By how much a count may exceed its known value. It is not 0 for a flag that is unknown.
    pub fn uncertainty(&self, quantity: Quantity) -> u32 {
        if let Quantity::Measured { who, measure: Measure::Jumps } = quantity {
            return self.unknown[who].jumps;
        }
        if let Quantity::Measured { who, measure: Measure::Jumped } = quantity {
            let own = || self.calls.iter().filter(|call| call.who == who);
            let has_jumped = own().any(|call| call.outcome.effects.jumped);
            return (!has_jumped && own().any(|call| !call.known.effects)).into();
        }
        match quantity.follower() {
            Some(who) => self.unknown[who].firings(quantity.rules()),
            None => self.unknown.iter().map(|unknown| unknown.firings(quantity.rules())).sum(),
        }
    }
}

impl UnknownCounts {
    /// How often these rules may have fired without being reported.
    fn firings(&self, rules: &[Rule]) -> u32 {
        let of_rule = |rule: &Rule| match rule.entry().stage {
            Stage::Fixed => self.fixed_updates,
            _ => self.late_updates,
        };
        rules.iter().map(of_rule).max().unwrap_or(0)
    }
}

impl FollowerCall {
    /// Where a port agrees with the model, its missing rules and effects are the model's.
    fn from_port(who: usize, record: &Record, model: &Outcome, options: &CompareOptions) -> Self {
        let case = record.case;
        let known = options.known_parts(record, model);
        let mut outcome = record.answer_with_defaults(model);
        if !known.rules {
            outcome.rules = Rules::default();
        }
        if !known.effects {
            outcome.effects = infer_effects(&case, &outcome.after, model);
        }
        let matches_model = options.differences(record, model).is_empty();
        FollowerCall { who, case, outcome, matches_model, known, law_applied_since: None }
    }
}

/// The effects of a port that reports none, as far as the entity shows them.
fn infer_effects(case: &Case, after: &Entity, model: &Outcome) -> Effects {
    let mut effects = Effects::default();
    effects.jumped = after.jumpcooldown > case.before.jumpcooldown;
    if effects.jumped || (model.effects.probe.is_some() && after.forcemove) {
        effects.probe = Some(after.position + after.detect_forward + Vec3::Y * 0.3);
    }
    effects
}
