//! The public API: `followspec::testing`, and `Arbitrary` for proptest, quickcheck and `arbitrary`.

use std::fmt::Debug;

use arbitrary::Unstructured;
use followspec::testing::{Case, on_thresholds, run_scenario, test_port};
use followspec_calls::generator::{RandomSource, Rng};
use followspec_calls::{Field, Trace};
use followspec_check::property::Scope;
use followspec_spec::{Call, Entity, Erratum, Player, Reading, Rule, World};
use proptest::prelude::{Strategy, any};
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use quickcheck::Gen;

use crate::properties::case_from_parts;

const SAMPLES: u32 = 20_000;

type Inputs = (Call, Reading, World, Entity);

fn runner() -> TestRunner {
    let rng_seed = RngSeed::Fixed(1);
    TestRunner::new(Config {
        cases: SAMPLES,
        rng_seed,
        failure_persistence: None,
        ..Config::default()
    })
}

fn sample<T: Debug>(strategy: impl Strategy<Value = T>) -> Vec<T> {
    let mut runner = runner();
    (0..SAMPLES).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

/// What each of the three crates generates.
fn from_each_crate<T>() -> [Vec<T>; 3]
where
    T: proptest::arbitrary::Arbitrary + quickcheck::Arbitrary + for<'a> arbitrary::Arbitrary<'a>,
{
    let mut random = Gen::from_size_and_seed(100, 1);
    let fuzzed = |index: u32| {
        let mut random = Rng::new(0, index.into());
        let bytes: Vec<u8> = (0..400).map(|_| random.bits() as u8).collect();
        Unstructured::new(&bytes).arbitrary().unwrap()
    };
    [
        sample(any::<T>()),
        (0..SAMPLES).map(|_| quickcheck::Arbitrary::arbitrary(&mut random)).collect(),
        (0..SAMPLES).map(fuzzed).collect(),
    ]
}

#[track_caller]
fn assert_reach_every_rule_and_field(cases: &[Case]) {
    let fired: Vec<_> = cases.iter().map(|case| case.model().rules).collect();
    for &rule in Rule::ALL {
        assert!(fired.iter().any(|rules| rules.contains(rule)), "{rule} never fired");
    }
    for field in Field::all() {
        assert!(
            cases.iter().any(|case| field.non_default_value(case).is_some()),
            "{field} never varied"
        );
    }
}

#[test]
fn arbitrary_inputs_are_ordinary_and_reach_every_rule() {
    for inputs in from_each_crate::<Inputs>() {
        let cases: Vec<Case> = inputs.into_iter().map(case_from_parts).collect();
        assert!(cases.iter().all(|case| Scope::Ordinary.contains(case)));
        assert_reach_every_rule_and_field(&cases);
    }
}

#[test]
fn arbitrary_calls_have_extremes_and_reach_every_rule() {
    for cases in from_each_crate::<Case>() {
        assert!(cases.iter().any(|case| case.before.speed.is_nan()));
        assert_reach_every_rule_and_field(&cases);
    }
}

#[test]
fn calls_on_thresholds_keep_their_reading_and_often_tie() {
    let cases = sample(on_thresholds(Reading::OBSERVED));
    assert_reach_every_rule_and_field(&cases);
    assert!(cases.iter().all(|case| case.reading == Reading::OBSERVED));
    let ties = |case: &&Case| {
        let comparisons = Trace::new(case).comparisons;
        comparisons.iter().any(|made| made.value == made.limit && made.limit != 0.0)
    };
    assert!(cases.iter().filter(ties).count() > cases.len() / 20);
}

fn shrunk_by_proptest<T: Debug>(strategy: impl Strategy<Value = T>, fails: fn(&T) -> bool) -> T {
    let test = |value: T| if fails(&value) { Err(TestCaseError::fail("planted")) } else { Ok(()) };
    match runner().run(&strategy, test) {
        Err(TestError::Fail(_, value)) => value,
        other => panic!("{other:?}"),
    }
}

/// As quickcheck does it: the first simpler value that still fails, until there is none.
fn shrunk_by_quickcheck<T: quickcheck::Arbitrary>(fails: fn(&T) -> bool) -> T {
    let mut random = Gen::from_size_and_seed(100, 1);
    let mut value = std::iter::repeat_with(|| T::arbitrary(&mut random)).find(fails).unwrap();
    while let Some(simpler) = value.shrink().find(fails) {
        value = simpler;
    }
    value
}

#[test]
fn inputs_shrink_to_what_a_failure_needs() {
    let fails = |(call, reading, world, entity): &Inputs| {
        let is_flying = world.player.is_some_and(|player| player.flying);
        *call != Call::Follow && reading.has(Erratum::DigStop) && is_flying && entity.speed >= 7.0
    };
    let (mut world, mut entity) = (World::default(), Entity::default());
    world.player.insert(Player::default()).flying = true;
    entity.speed = 7.0;
    let least = (Call::FixedUpdate, Reading::DOCUMENTED.with(Erratum::DigStop), world, entity);
    assert_eq!(shrunk_by_proptest(any::<Inputs>(), fails), least);
    assert_eq!(shrunk_by_quickcheck(fails), least);
}

#[test]
fn calls_shrink_to_a_handful_of_fields() {
    let fails = |case: &Case| case.model().rules.contains(Rule::JumpWall);
    let in_its_reading = shrunk_by_proptest(on_thresholds(Reading::OBSERVED), fails);
    assert_eq!(in_its_reading.reading, Reading::OBSERVED);
    for case in
        [in_its_reading, shrunk_by_proptest(any::<Case>(), fails), shrunk_by_quickcheck(fails)]
    {
        assert!(fails(&case));
        assert!(
            Field::all().filter(|field| field.non_default_value(&case).is_some()).count() <= 7,
            "{case:?}"
        );
    }
}

#[test]
fn a_wrong_port_is_shown_its_smallest_failing_call() {
    let failure = test_port(Reading::OBSERVED, |call, entity, world| {
        let effects = call.run(entity, world, Reading::OBSERVED, &mut ());
        entity.velocity.y *= if effects.jumped { 1.01 } else { 1.0 };
        effects
    });
    let text = failure.unwrap_err().to_string();
    assert!(text.contains("The smallest failing call") && text.contains("velocity"), "{text}");
}

#[test]
fn a_scenario_gives_its_ending_or_says_what_failed() {
    let scenario = |that: &str| {
        format!("seconds = 1\n[[follower]]\nname = 'Kabbu'\nspeed = 3\n[[expect]]\nthat = '{that}'")
    };
    let ending = run_scenario(&scenario("Kabbu.jumps == 0")).unwrap();
    assert_eq!((ending.frames, ending.followers["Kabbu"].speed), (60, 3.0));
    let failure = |that: &str| run_scenario(&scenario(that)).unwrap_err().to_string();
    assert!(failure("Kabbu.speed > 4").contains("Kabbu.speed is 3"));
    assert!(failure("Kabbu.sped > 4").starts_with("line 6: "));
}
