//! Fault injection for `check` and `conform`: many kinds of wrong answers are injected into a log
//! and into a port, and each must be caught.

use std::sync::LazyLock;

use followspec_calls::LawSet;
use followspec_calls::port::{CallContext, Port, PortError};
use followspec_calls::record::{Record, Writer};
use followspec_calls::{
    Case, DEFAULT_TOLERANCE, History, Implementation, Outcome, ReadingOverride, Trace, components,
    with_component,
};
use followspec_check::conformance::{self, CompareOptions, ConformanceTally, TestVectors};
use followspec_check::property::PropertyTallies;
use followspec_spec::catalogue::{Operator, Role, Threshold};
use followspec_spec::fields::Value;
use followspec_spec::{
    Call, Comparison, Effects, Entity, Erratum, Law, Observer, Reading, Rule, Vec3,
};

const READING: Reading = Reading::OBSERVED;

const VECTORS: TestVectors =
    TestVectors { seed: 0, reading: READING, call: None, rule: None, condition: None };

/// The first of `conform`'s test vectors.
static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| VECTORS.cases().take(600).collect());

/// A port that gives the model's answers, after the function has changed them.
struct FaultyPort<F>(F);

impl<F: Fn(&Case, &mut Outcome)> FaultyPort<F> {
    fn answer(&self, case: &Case) -> Outcome {
        let mut outcome = case.model();
        (self.0)(case, &mut outcome);
        outcome
    }

    fn check_as_log(&self, options: CompareOptions) -> ConformanceTally {
        let line = |case: &Case| Writer::default().format_record(case, &self.answer(case)) + "\n";
        let log: String = CASES.iter().map(line).collect();
        let model = &mut Implementation::Model;
        conformance::check_log(
            log.as_bytes(),
            ReadingOverride::default(),
            options,
            PropertyTallies::default(),
            model,
            conformance::SHOWN_WRONG_ANSWERS,
            |_| {},
        )
        .tally
    }

    /// The tallies of `check` and of `conform`.
    fn tallies(mut self, options: CompareOptions) -> [ConformanceTally; 2] {
        let cases = CASES.iter().map(|&case| History::new(vec![case]));
        let tested = conformance::check_port(
            &mut self,
            cases,
            u64::MAX,
            VECTORS,
            options,
            PropertyTallies::default(),
            &mut Implementation::Model,
            || (),
        );
        let tested = tested.unwrap();
        assert_eq!(tested.smallest.is_none(), tested.tally.wrong_answers.is_empty());
        [self.check_as_log(options), tested.tally]
    }

    #[track_caller]
    fn assert_caught(self, what: &str) {
        for tally in self.tallies(default_options()) {
            assert!(tally.mismatches > 0 && !passed(&tally), "{what} was missed");
        }
    }
}

impl<F: Fn(&Case, &mut Outcome)> Port for FaultyPort<F> {
    fn ask(&mut self, case: &Case, _: CallContext) -> Result<Record, PortError> {
        let answer = self.answer(case);
        Ok(Record::new(*case, answer.after, Some(answer.effects)))
    }

    fn finish(&mut self) -> Result<(), PortError> {
        Ok(())
    }
}

fn passed(tally: &ConformanceTally) -> bool {
    tally.verdict("case", &[]).is_ok()
}

fn broken_laws(tally: &ConformanceTally) -> Vec<Law> {
    tally.laws.broken().map(|tally| tally.law).collect()
}

fn default_options() -> CompareOptions {
    CompareOptions::with_tolerance(DEFAULT_TOLERANCE)
}

fn allowing(rules: &[Rule], laws: &[Law]) -> CompareOptions {
    CompareOptions {
        allowed_rules: rules.iter().copied().collect(),
        allowed_laws: laws.iter().copied().collect(),
        ..default_options()
    }
}

#[test]
fn a_correct_port_passes_with_every_law_applied_and_rounding_breaks_none() {
    let rounds = |_: &Case, outcome: &mut Outcome| {
        outcome.after.position *= 1.000001;
        outcome.after.velocity += 1e-6;
    };
    for tally in FaultyPort(rounds).tallies(default_options()) {
        assert!(passed(&tally));
        assert!(Law::ALL.iter().all(|&law| tally.laws.get(law).calls.applied > 0));
    }
}

#[test]
fn a_small_error_in_any_field_in_one_rule_must_be_caught() {
    for field in Entity::FIELDS {
        let fault = |_: &Case, outcome: &mut Outcome| {
            let wrong = match (field.get)(&outcome.after) {
                Value::Flag(flag) => Value::Flag(!flag),
                Value::Integer(integer) => Value::Integer(integer + 1),
                value => with_component(value, 0, components(&value)[0] * 1.001 + 0.001),
            };
            if outcome.rules.contains(Rule::JumpWall) {
                (field.set)(&mut outcome.after, wrong);
            }
        };
        FaultyPort(fault).assert_caught(field.name);
    }
}

#[test]
fn nan_and_the_infinities_are_caught_at_a_loose_tolerance_and_under_any_allowed_rule() {
    for number in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let corrupts = |_: &Case, outcome: &mut Outcome| outcome.after.forcetarget.x = number;
        for tally in FaultyPort(corrupts).tallies(CompareOptions::with_tolerance(0.01)) {
            assert_eq!(tally.mismatches, tally.records);
        }
        for tally in FaultyPort(corrupts).tallies(allowing(Rule::ALL, &[])) {
            assert_eq!(tally.laws.get(Law::OutputsAreFinite).calls.broken, tally.records);
        }
    }
}

#[test]
fn a_dropped_or_invented_effect_must_be_caught() {
    type Fault = fn(&mut Effects);
    let faults: [(&str, Fault); 5] = [
        ("no jump", |effects| effects.jumped = false),
        ("no probe", |effects| effects.probe = None),
        ("no fault", |effects| effects.fault = None),
        ("a jump at every probe", |effects| effects.jumped |= effects.probe.is_some()),
        ("a probe from higher up", |effects| effects.probe = effects.probe.map(|at| at + Vec3::Y)),
    ];
    for (what, fault) in faults {
        FaultyPort(|_: &Case, outcome: &mut Outcome| fault(&mut outcome.effects))
            .assert_caught(what);
    }
}

struct MovedThreshold {
    threshold: Threshold,
    factor: f32,
    shift: f32,
}

impl Observer for MovedThreshold {
    fn compared(&mut self, comparison: Comparison) -> bool {
        let limit = comparison.limit * self.factor + self.shift;
        match comparison.operator {
            _ if comparison.threshold != self.threshold => comparison.holds,
            Operator::Above => comparison.value > limit,
            Operator::Below => comparison.value < limit,
            Operator::AtMost => comparison.value <= limit,
            Operator::Equals => comparison.value == limit,
        }
    }
}

/// A limit of zero cannot be moved by a percentage.
fn deciding_thresholds() -> Vec<Threshold> {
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
    thresholds
}

#[test]
fn any_threshold_that_is_moved_by_one_per_cent_must_be_caught() {
    let mut missed = Vec::new();
    for threshold in deciding_thresholds() {
        for factor in [0.99, 1.01] {
            let moves = |case: &Case, outcome: &mut Outcome| {
                (outcome.after, outcome.effects) =
                    case.run_observed(&mut MovedThreshold { threshold, factor, shift: 0.0 });
            };
            if FaultyPort(moves).tallies(default_options()).iter().any(passed) {
                missed.push((threshold, factor));
            }
        }
    }
    assert_eq!(missed, []);
}

#[test]
fn a_moved_threshold_shows_in_the_vectors_of_other_seeds_too() {
    for seed in 1..=crate::effort::cases(2).into() {
        let cases: Vec<Case> = TestVectors { seed, ..VECTORS }.cases().take(600).collect();
        let decisions = deciding_thresholds().into_iter().map(|threshold| (threshold, 0.01, 0.0));
        // The margin of `face` is 0.5, within a limit that is the camera's distance.
        for (threshold, share, shift) in decisions.chain([(Threshold::Behind, 0.0, 0.005)]) {
            for sign in [-1.0, 1.0] {
                let (factor, shift) = (1.0 + sign * share, sign * shift);
                let shows = |case: &Case| {
                    let model = case.model();
                    case.run_observed(&mut MovedThreshold { threshold, factor, shift })
                        != (model.after, model.effects)
                };
                assert!(cases.iter().any(shows), "seed {seed}: {threshold:?} moved by {sign}%");
            }
        }
    }
}

#[test]
fn the_other_side_of_any_erratum_must_be_caught() {
    // A port is always sent `followjump`, so its default never shows.
    for &erratum in Erratum::ALL.iter().filter(|&&erratum| erratum != Erratum::FollowjumpDefault) {
        let misreads = |case: &Case, outcome: &mut Outcome| {
            *outcome = Case { reading: READING.without(erratum), ..*case }.model();
        };
        FaultyPort(misreads).assert_caught(erratum.id());
    }
}

#[test]
fn an_allowed_rule_does_not_excuse_a_broken_law_unless_that_is_allowed_too() {
    let stays_solid = |case: &Case, outcome: &mut Outcome| {
        if case.call == Call::LateUpdate && outcome.rules.contains(Rule::PartyDig) {
            outcome.after.collider = true;
        }
    };
    for tally in FaultyPort(stays_solid).tallies(allowing(&[Rule::PartyDig], &[])) {
        assert_eq!(broken_laws(&tally), [Law::DiggingIsKinematic, Law::DiggerStaysKinematic]);
        assert!(tally.mismatches == 0 && !passed(&tally));
    }
    for tally in FaultyPort(stays_solid).tallies(allowing(&[], &[Law::DiggingIsKinematic])) {
        assert!(tally.laws.violations == 0 && !passed(&tally), "the mismatch still counts");
    }
    for tally in
        FaultyPort(stays_solid).tallies(allowing(&[Rule::PartyDig], &[Law::DiggingIsKinematic]))
    {
        assert!(passed(&tally) && tally.laws.get(Law::DiggingIsKinematic).excused > 0);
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
    for tally in FaultyPort(patch).tallies(allowing(&[Rule::DefaultWalk], &[])) {
        assert!(passed(&tally) && tally.allowed > 0);
    }
}

#[test]
fn a_fix_that_decides_on_other_frames_passes_once_frame_parity_is_allowed() {
    let on_the_other_frames = |case: &Case, outcome: &mut Outcome| {
        let mut shifted = *case;
        shifted.world.frame += 1;
        *outcome = shifted.model();
    };
    for tally in FaultyPort(on_the_other_frames).tallies(default_options()) {
        assert!(tally.laws.get(Law::FrameParity).calls.broken > 0);
    }
    for tally in FaultyPort(on_the_other_frames).tallies(allowing(&[], &[Law::FrameParity])) {
        assert!(passed(&tally), "{:?}", broken_laws(&tally));
    }

    let jumps_downward_too = |case: &Case, outcome: &mut Outcome| {
        on_the_other_frames(case, outcome);
        if outcome.effects.jumped {
            outcome.after.velocity.y = -3.0;
        }
    };
    for tally in FaultyPort(jumps_downward_too).tallies(allowing(Rule::ALL, &[Law::FrameParity])) {
        assert!(tally.laws.get(Law::JumpLaunches).calls.broken > 0 && !passed(&tally));
    }
}

#[test]
fn effects_that_were_not_recorded_break_no_law() {
    let jumps = |case: &&Case| case.call == Call::Follow && case.model().effects.jumped;
    let case = CASES.iter().find(jumps).unwrap();
    let mut stays_down = case.model().after;
    stays_down.velocity.y = 0.0;
    let broken = |effects: Option<Effects>| {
        default_options()
            .check_laws(&Record::new(*case, stays_down, effects), &case.model(), LawSet::EMPTY)
            .broken
    };
    assert_eq!(broken(None), LawSet::default());
    assert!(broken(Some(case.model().effects)).contains(Law::JumpLaunches));
}

#[test]
fn conform_finds_the_history_in_which_a_patch_breaks_a_law_over_time() {
    let mut port = FaultyPort(|case: &Case, outcome: &mut Outcome| {
        if outcome.rules.contains(Rule::FixedMove) {
            outcome.after.kinematic &= !case.before.kinematic;
        }
    });
    let allowed_rules = [Rule::FixedMove].into_iter().collect();
    let tested = conformance::check_port(
        &mut port,
        conformance::conformance_cases(VECTORS, &PropertyTallies::default()),
        10_000,
        VECTORS,
        CompareOptions { allowed_rules, ..default_options() },
        PropertyTallies::default(),
        &mut Implementation::Model,
        || (),
    )
    .unwrap();
    assert_eq!(broken_laws(&tested.tally), [Law::DiggerStaysKinematic]);
    let calls = tested.smallest.unwrap().history().into_iter().map(|step| step.case.call);
    assert_eq!(Vec::from_iter(calls)[1..], [Call::FixedUpdate]);
}
