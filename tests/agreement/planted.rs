//! The checkers are tested as the engine is: wrong answers of many sorts are planted in a log and
//! in a port, and must be caught.

use followspec_calls::record::Record;
use followspec_calls::{Case, Outcome, Trace, components, with_component};
use followspec_check::conformance::{CompareOptions, LawSet};
use followspec_spec::catalogue::{Operator, Role, Threshold};
use followspec_spec::fields::Value;
use followspec_spec::{Call, Comparison, Effects, Entity, Erratum, Law, Observer, Rule, Vec3};

use crate::planter::{CASES, Planted, READING, allowing, held, usual};

#[test]
fn a_right_port_passes_with_every_law_applied_and_rounding_breaks_none() {
    let rounds = |_: &Case, outcome: &mut Outcome| {
        outcome.after.position *= 1.000001;
        outcome.after.velocity += 1e-6;
    };
    for tally in Planted(rounds).tallies(usual()) {
        assert!(held(&tally));
        assert!(Law::ALL.iter().all(|&law| tally.law_counts(law).applied > 0));
    }
}

#[test]
fn a_small_slip_in_any_field_in_one_rule_must_be_caught() {
    for field in Entity::FIELDS {
        let slips = |_: &Case, outcome: &mut Outcome| {
            let wrong = match (field.get)(&outcome.after) {
                Value::Flag(flag) => Value::Flag(!flag),
                Value::Integer(integer) => Value::Integer(integer + 1),
                value => with_component(value, 0, components(&value)[0] * 1.001 + 0.001),
            };
            if outcome.rules.contains(Rule::JumpWall) {
                (field.set)(&mut outcome.after, wrong);
            }
        };
        Planted(slips).must_be_caught(field.name);
    }
}

#[test]
fn nan_and_the_infinities_are_caught_at_a_loose_tolerance_and_under_any_allowed_rule() {
    for number in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let spoils = |_: &Case, outcome: &mut Outcome| outcome.after.forcetarget.x = number;
        for tally in Planted(spoils).tallies(CompareOptions::with_tolerance(0.01)) {
            assert_eq!(tally.mismatches, tally.records);
        }
        for tally in Planted(spoils).tallies(allowing(Rule::ALL, &[])) {
            assert_eq!(tally.law_counts(Law::OutputsAreFinite).broken, tally.records);
        }
    }
}

#[test]
fn a_dropped_or_invented_effect_must_be_caught() {
    type Slip = fn(&mut Effects);
    let slips: [(&str, Slip); 5] = [
        ("no jump", |effects| effects.jumped = false),
        ("no probe", |effects| effects.probe = None),
        ("no fault", |effects| effects.fault = None),
        ("a jump at every probe", |effects| effects.jumped |= effects.probe.is_some()),
        ("a probe from higher up", |effects| effects.probe = effects.probe.map(|at| at + Vec3::Y)),
    ];
    for (what, slip) in slips {
        Planted(|_: &Case, outcome: &mut Outcome| slip(&mut outcome.effects)).must_be_caught(what);
    }
}

struct MovedThreshold {
    threshold: Threshold,
    factor: f32,
}

impl Observer for MovedThreshold {
    fn compared(&mut self, comparison: Comparison) -> bool {
        let limit = comparison.limit * self.factor;
        match comparison.operator {
            _ if comparison.threshold != self.threshold => comparison.holds,
            Operator::Above => comparison.value > limit,
            Operator::Below => comparison.value < limit,
            Operator::AtMost => comparison.value <= limit,
            Operator::Equals => comparison.value == limit,
        }
    }
}

/// A limit of zero cannot be moved by a share of itself.
#[test]
fn any_threshold_that_is_moved_by_one_per_cent_must_be_caught() {
    let mut thresholds = Vec::new();
    for Comparison { threshold, limit, .. } in
        CASES.iter().flat_map(|case| Trace::new(case).comparisons)
    {
        let decides = threshold.entry().role == Role::Decision;
        if decides && limit != 0.0 && !thresholds.contains(&threshold) {
            thresholds.push(threshold);
        }
    }
    assert!(thresholds.len() > 10);
    let mut missed = Vec::new();
    for threshold in thresholds {
        for factor in [0.99, 1.01] {
            let moves = |case: &Case, outcome: &mut Outcome| {
                (outcome.after, outcome.effects) =
                    case.run_observed(&mut MovedThreshold { threshold, factor });
            };
            if Planted(moves).tallies(usual()).iter().any(held) {
                missed.push((threshold, factor));
            }
        }
    }
    assert_eq!(missed, []);
}

#[test]
fn the_other_side_of_any_erratum_must_be_caught() {
    // A port is always sent `followjump`, so its default never shows.
    for &erratum in Erratum::ALL.iter().filter(|&&erratum| erratum != Erratum::FollowjumpDefault) {
        let misreads = |case: &Case, outcome: &mut Outcome| {
            *outcome = Case { reading: READING.without(erratum), ..*case }.model();
        };
        Planted(misreads).must_be_caught(erratum.id());
    }
}

#[test]
fn an_allowed_rule_does_not_excuse_a_broken_law_unless_that_is_allowed_too() {
    let stays_solid = |case: &Case, outcome: &mut Outcome| {
        if case.call == Call::LateUpdate && outcome.rules.contains(Rule::PartyDig) {
            outcome.after.collider = true;
        }
    };
    for tally in Planted(stays_solid).tallies(allowing(&[Rule::PartyDig], &[])) {
        assert_eq!(tally.broken_laws().collect::<Vec<_>>(), [Law::DiggingIsKinematic]);
        assert!(tally.mismatches == 0 && !held(&tally));
    }
    for tally in Planted(stays_solid).tallies(allowing(&[], &[Law::DiggingIsKinematic])) {
        assert!(tally.violations == 0 && !held(&tally), "the mismatch still counts");
    }
    for tally in
        Planted(stays_solid).tallies(allowing(&[Rule::PartyDig], &[Law::DiggingIsKinematic]))
    {
        assert!(held(&tally) && tally.law_counts(Law::DiggingIsKinematic).excused > 0);
    }
}

#[test]
fn a_harmless_patch_breaks_no_law_although_its_numbers_are_rounded() {
    let patch = |_: &Case, outcome: &mut Outcome| {
        outcome.after.position *= 1.000001;
        if outcome.rules.contains(Rule::DefaultWalk) {
            outcome.after.forcemultiplier *= 2.0;
        }
    };
    for tally in Planted(patch).tallies(allowing(&[Rule::DefaultWalk], &[])) {
        assert!(held(&tally) && tally.allowed > 0);
    }
}

#[test]
fn a_fix_that_decides_on_other_frames_passes_once_frame_parity_is_allowed() {
    let on_the_other_frames = |case: &Case, outcome: &mut Outcome| {
        let mut shifted = *case;
        shifted.world.frame += 1;
        *outcome = shifted.model();
    };
    for tally in Planted(on_the_other_frames).tallies(usual()) {
        assert!(tally.law_counts(Law::FrameParity).broken > 0);
    }
    for tally in Planted(on_the_other_frames).tallies(allowing(&[], &[Law::FrameParity])) {
        assert!(held(&tally), "{:?}", tally.broken_laws().collect::<Vec<_>>());
    }

    let jumps_downward_too = |case: &Case, outcome: &mut Outcome| {
        on_the_other_frames(case, outcome);
        if outcome.effects.jumped {
            outcome.after.velocity.y = -3.0;
        }
    };
    for tally in Planted(jumps_downward_too).tallies(allowing(Rule::ALL, &[Law::FrameParity])) {
        assert!(tally.law_counts(Law::JumpLaunches).broken > 0 && !held(&tally));
    }
}

#[test]
fn effects_that_were_not_recorded_break_no_law() {
    let jumps = |case: &&Case| case.call == Call::Follow && case.model().effects.jumped;
    let case = CASES.iter().find(jumps).unwrap();
    let mut stays_down = case.model().after;
    stays_down.velocity.y = 0.0;
    let broken = |effects: Option<Effects>| {
        usual().check_laws(&Record::new(*case, stays_down, effects), &case.model()).broken
    };
    assert_eq!(broken(None), LawSet::default());
    assert!(broken(Some(case.model().effects)).contains(Law::JumpLaunches));
}
