//! The main job in small, and the tools that it rests on.

use std::ops::ControlFlow;

use followspec_calls::generator::{CaseGenerator, Rng};
use followspec_calls::record::Writer;
use followspec_calls::{Case, Field, ReadingOverride};
use followspec_check::verify::{self, Canary, DifferentialTester, VerifyFailure, VerifyStats};
use followspec_common::parallel::{Sequential, Shard};
use followspec_spec::fields::Identical;
use followspec_spec::{Call, Reading, Rule};

fn run(cases: std::ops::Range<u64>) -> VerifyStats {
    verify::run_random(0, cases, ReadingOverride::default(), &Sequential, |_| {
        ControlFlow::Continue(())
    })
}

#[test]
fn generated_calls_agree_and_exercise_every_rule_and_law() {
    let stop_at_a_failure = |tally: &VerifyStats| match tally.failure {
        Some(_) => ControlFlow::Break(()),
        None => ControlFlow::Continue(()),
    };
    let tally = verify::run_random(
        0,
        0..100_000,
        ReadingOverride::default(),
        &Sequential,
        stop_at_a_failure,
    );
    assert_eq!(tally.failure.as_ref().map(VerifyFailure::explanation), None);
    assert_eq!((tally.cases, tally.unexercised()), (100_000, vec![]));
    assert!(run(0..1).unexercised().len() > 20);
}

#[test]
fn shards_divide_the_same_cases() {
    let counts = |tally: VerifyStats| (tally.cases, tally.rules, tally.laws);
    let mut sharded = VerifyStats::default();
    for shard in ["1/3", "2/3", "3/3"] {
        sharded.merge(run(shard.parse::<Shard>().unwrap().range(9001)));
    }
    let mut one_by_one = DifferentialTester::default();
    for index in 0..9001 {
        one_by_one.check(&[verify::generate_case(0, index)]);
    }
    assert_eq!(counts(sharded), counts(one_by_one.stats));
}

#[test]
fn no_bytes_give_the_defaults() {
    let case: Case = arbitrary::Unstructured::new(&[]).arbitrary().unwrap();
    let default = Case::new(Call::Follow, Reading::DOCUMENTED);
    assert!(case.identical(&default), "{}", Writer::default().format_question(&case));
}

#[test]
fn every_field_is_varied() {
    let cases: Vec<Case> = (0..200)
        .map(|index| CaseGenerator::for_index(0, 64 * index).generate(&mut Rng::new(0, index)))
        .collect();
    for field in Field::all() {
        assert!(cases.iter().any(|case| field.non_default_value(case).is_some()), "{field}");
    }
}

#[test]
fn a_planted_bug_is_found_and_shrunk_to_a_handful_of_fields() {
    let mut oracle =
        DifferentialTester { canary: Some(Canary::LongCooldown), ..DifferentialTester::default() };
    oracle.check(&(0..3000).map(|index| verify::generate_case(0, index)).collect::<Vec<_>>());
    assert_eq!(oracle.stats.disagreements, oracle.stats.rules[Rule::JumpWall as usize]);

    let finding = oracle.stats.failure.unwrap().shrink();
    let fields =
        Field::all().filter(|field| field.non_default_value(&finding.case).is_some()).count();
    assert!(fields <= 5, "{}", finding.records());
    assert!(finding.explanation().contains("jumpcooldown  "), "{}", finding.explanation());
}

#[test]
fn the_exhaustive_search_catches_a_bug_that_only_an_exact_tie_shows() {
    let canary = Some(Canary::WrongTie);
    let explored =
        verify::run_exhaustive(
            0,
            Shard::WHOLE,
            canary,
            &Sequential,
            &mut |explored| match explored.stats.failure {
                Some(_) => ControlFlow::Break(()),
                None => ControlFlow::Continue(()),
            },
        );
    assert!(explored.coverage.paths > 0, "the search must find it, and not its first sample");
    assert_eq!(explored.stats.failure.unwrap().shrink().case.call, Call::FixedUpdate);
}
