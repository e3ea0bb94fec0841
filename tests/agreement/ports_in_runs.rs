//! Fault injection: ports with a known bug, and what a run reports for each.
//!
//! A run checks a port against the laws, and not against the model's answers, since a patch differs
//! on purpose. So some faults break no law. The run must then still know that the port has differed,
//! and a comparison with the model must find where.

use followspec_calls::LawSet;
use followspec_calls::port::{CallContext, Port, PortError};
use followspec_calls::record::Record;
use followspec_calls::{Case, Implementation, Outcome};
use followspec_scenario::{Scenario, parse};
use followspec_sim::{Caller, Run, RunResult, run_in_lockstep};
use followspec_spec::{Call, Law, Rule, Vec3};

/// Corrupts the model's answer to a call.
type Fault = fn(&Case, &mut Outcome);

struct Faulty(Fault);

impl Port for Faulty {
    fn ask(&mut self, case: &Case, _: CallContext) -> Result<Record, PortError> {
        let Faulty(corrupt) = self;
        let mut outcome = case.model();
        corrupt(case, &mut outcome);
        Ok(Record::new(*case, outcome.after, Some(outcome.effects)))
    }

    fn finish(&mut self) -> Result<(), PortError> {
        Ok(())
    }
}

/// A walk up a ledge, a teleport, a pause, a death and a dig.
const SCENARIO: &str = "
seconds = 5
reading = 'observed'
follower = [{ name = 'Kabbu', animid = 1 }, { name = 'Leif', animid = 2 }]
box = [{ min = [6, 0, -5], max = [60, 1, 5] }]
act = [
  { at = 0, walk = [1, 0] },
  { at = 0.6, jump = true },
  { at = 2.5, warp = [30, 1, 0] },
  { at = 3, set = { 'world.pause' = true } },
  { at = 3.2, set = { 'world.pause' = false, 'Leif.dead' = true } },
  { at = 4, ability = 'dig' },
]";

/// The result of the port's run, and whether it diverges from the model's.
fn run_with(scenario: &Scenario, fault: Fault, allowed: LawSet) -> (RunResult, bool) {
    let mut runs = [
        Run::new(scenario, Caller::Builtin(Implementation::Model), allowed),
        Run::new(scenario, Caller::Port(Box::new(Faulty(fault))), allowed),
    ];
    let compared = run_in_lockstep::<PortError>(&mut runs, false, |_, _| Ok(())).unwrap();
    (runs[1].result(), compared.diffs[0].divergence.is_some())
}

#[track_caller]
fn assert_breaks(law: Law, fault: Fault) {
    let (result, _) = run_with(&parse(SCENARIO).unwrap(), fault, LawSet::default());
    let violations = &result.laws.first_violations;
    assert!(violations.iter().any(|violation| violation.laws.contains(&law)), "{violations:?}");
    assert!(result.has_failed());
}

#[track_caller]
fn assert_only_diverges(fault: Fault) {
    let (result, diverges) = run_with(&parse(SCENARIO).unwrap(), fault, LawSet::default());
    assert_eq!((result.laws.violations, diverges), (0, true));
}

fn decides_on_every_frame(case: &Case, outcome: &mut Outcome) {
    let mut odd = *case;
    odd.world.frame = 1;
    *outcome = odd.model();
}

#[test]
fn a_port_that_is_right_but_for_rounding_passes() {
    let rounds: Fault = |_, outcome| outcome.after.position.x = outcome.after.position.x.next_up();
    let scenario = parse(&SCENARIO.replace("seconds = 5", "seconds = 3.1")).unwrap();
    let (result, _) = run_with(&scenario, rounds, LawSet::default());
    assert!(!result.has_failed() && result.laws.any_applied());
    assert_eq!(result.stats[0].teleports, Some(1));
}

#[test]
fn the_three_main_laws_catch_faults() {
    assert_breaks(Law::DiggingIsKinematic, |_, outcome| outcome.after.kinematic = false);
    assert_breaks(Law::DiggingIsKinematic, |_, outcome| outcome.after.collider = true);
    assert_breaks(Law::DeadIsStill, |case, outcome| {
        outcome.after.position.x += f32::from(case.before.dead);
    });
    assert_breaks(Law::JumpNeedsGround, |case, outcome| {
        let mut grounded = *case;
        grounded.before.onground = true;
        grounded.world.probe_hit &= case.before.onground;
        *outcome = grounded.model();
        outcome.after.onground = case.before.onground;
    });
}

#[test]
fn the_other_laws_catch_faults() {
    assert_breaks(Law::OutputsAreFinite, |_, outcome| outcome.after.position = Vec3::NAN);
    assert_breaks(Law::OutputsAreFinite, |_, outcome| outcome.after.forcetimer = f32::INFINITY);
    assert_breaks(Law::SettingsAreKept, |_, outcome| outcome.after.speed *= 1.01);
    assert_breaks(Law::PauseIsStill, |_, outcome| outcome.after.jumpcooldown -= 1.0);
    assert_breaks(Law::FrameParity, decides_on_every_frame);
    assert_breaks(Law::SpeedIsLimited, |_, outcome| outcome.after.velocity.z = 11.0);
    assert_breaks(Law::ReturnUndoesAbilities, |_, outcome| outcome.after.shadow = false);
    assert_breaks(Law::JumpLaunches, |_, outcome| {
        if outcome.effects.jumped {
            outcome.after.velocity.y *= -1.0;
        }
    });
    assert_breaks(Law::WalkHeadsForTarget, |case, outcome| {
        if case.call == Call::FixedUpdate {
            outcome.after.velocity.x *= -1.0;
        }
    });
    assert_breaks(Law::TeleportLandsBeside, |_, outcome| {
        if outcome.rules.contains(Rule::TeleportFar) {
            outcome.after.position.z += 0.1;
        }
    });
}

#[test]
fn a_fault_that_breaks_no_law_shows_in_a_comparison() {
    assert_only_diverges(|_, outcome| outcome.effects.jumped = false);
    assert_only_diverges(|_, outcome| {
        if outcome.rules.contains(Rule::DefaultWalk) {
            outcome.after.forcemultiplier *= 1.01;
        }
    });
    assert_only_diverges(|case, outcome| {
        let mut shifted = *case;
        shifted.before.followdistance *= 1.2;
        *outcome = shifted.model();
        outcome.after.followdistance = case.before.followdistance;
    });
}

#[test]
fn an_allowed_law_is_no_violation() {
    let allowed = [Law::FrameParity].into_iter().collect();
    let (result, _) = run_with(&parse(SCENARIO).unwrap(), decides_on_every_frame, allowed);
    assert!(result.laws.excused > 0);
    assert_eq!(result.laws.violations, 0, "{:?}", result.laws.first_violations);
}

#[test]
fn an_uncertain_count_is_judged_only_where_every_value_agrees() {
    // It differs once, on a frame long after Kabbu's one teleport.
    let fault: Fault = |case, outcome| {
        if case.world.frame == 200 && case.call == Call::LateUpdate && !case.before.dead {
            outcome.after.flip ^= true;
        }
    };
    let verdict = |that: &str| {
        let scenario = parse(&format!("{SCENARIO}\nexpect = [{{ that = '{that}' }}]")).unwrap();
        let (result, _) = run_with(&scenario, fault, LawSet::default());
        (result.failures.len(), result.unjudged.iter().flatten().count())
    };
    assert_eq!(verdict("Kabbu.teleports >= 1 and Kabbu.fired(fixed.leif) == 0"), (0, 0));
    assert_eq!(verdict("Kabbu.teleports == 0"), (1, 0));
    assert_eq!(verdict("Kabbu.teleports == 99"), (1, 0));
    assert_eq!(verdict("Kabbu.teleports == 1"), (0, 1));
    assert_eq!(verdict("Kabbu.teleports == 1 and Kabbu.dead == false"), (0, 1));
}
