//! Short runs of `verify`'s random and exhaustive modes, including on an injected bug.

use std::ops::ControlFlow;

use followspec_calls::generator::{Rng, random_history};
use followspec_calls::record::Writer;
use followspec_calls::{Case, Field, ReadingOverride};
use followspec_check::laws::unexercised;
use followspec_check::verify::{
    self, Canary, DifferentialTester, ExhaustiveStats, VerifyFailure, VerifyStats,
};
use followspec_common::workers::{Sequential, Shard};
use followspec_spec::fields::Identical;
use followspec_spec::{Call, Reading, Rule};

fn run(cases: std::ops::Range<u64>) -> VerifyStats {
    verify::run_random(0, cases, ReadingOverride::default(), &Sequential, |_| {
        ControlFlow::Continue(())
    })
}

#[test]
fn generated_calls_agree_and_exercise_every_rule_and_law() {
    let stop_at_a_failure = |stats: &VerifyStats| match stats.failure {
        Some(_) => ControlFlow::Break(()),
        None => ControlFlow::Continue(()),
    };
    let stats = verify::run_random(
        0,
        0..100_000,
        ReadingOverride::default(),
        &Sequential,
        stop_at_a_failure,
    );
    assert_eq!(stats.failure.as_ref().map(VerifyFailure::explanation), None);
    assert_eq!((stats.cases, unexercised(&stats.rules, &stats.laws)), (100_000, vec![]));
    let one = run(0..1);
    assert!(unexercised(&one.rules, &one.laws).len() > 20);
}

#[test]
fn shards_divide_the_same_cases() {
    let counts = |stats: VerifyStats| (stats.cases, stats.rules, stats.laws.applied_by_id().0);
    let mut sharded = VerifyStats::default();
    for shard in ["1/3", "2/3", "3/3"] {
        sharded.merge(run(shard.parse::<Shard>().unwrap().range(9001)));
    }
    let whole = run(0..9001);
    assert!(whole.histories > 10 && sharded.histories == whole.histories);
    assert_eq!(counts(sharded), counts(whole));

    // A shard may begin in the middle of a history.
    let mut one_by_one = VerifyStats::default();
    (0..200).for_each(|index| one_by_one.merge(run(index..index + 1)));
    assert_eq!(counts(one_by_one), counts(run(0..200)));
}

#[test]
fn a_disagreement_late_in_a_history_is_found_and_shrunk_to_its_call() {
    let failure = (0..).find_map(|seed| {
        let mut tester = DifferentialTester::with_canary(Some(verify::Canary::LongCooldown));
        tester.check_history(&random_history(&mut Rng::new(seed, 0)));
        tester.stats.failure.filter(|failure| failure.records().lines().count() > 5)
    });
    assert_eq!(failure.unwrap().shrink().records().lines().count(), 1);
}

#[test]
fn empty_fuzzer_input_gives_the_default_case() {
    let case: Case = arbitrary::Unstructured::new(&[]).arbitrary().unwrap();
    let default = Case::new(Call::Follow, Reading::DOCUMENTED);
    assert!(case.identical(&default), "{}", Writer::default().format_question(&case));
}

#[test]
fn an_injected_bug_is_found_and_shrunk_to_a_handful_of_fields() {
    let mut tester = DifferentialTester::with_canary(Some(Canary::LongCooldown));
    tester.check(&(0..3000).map(|index| verify::generate_case(0, index)).collect::<Vec<_>>());
    assert_eq!(tester.stats.disagreements, tester.stats.rules.get(Rule::JumpWall));

    let failure = tester.stats.failure.unwrap().shrink();
    let fields =
        Field::all().filter(|field| field.non_default_value(&failure.case).is_some()).count();
    assert!(fields <= 5, "{}", failure.records());
    assert!(failure.explanation().contains("jumpcooldown  "), "{}", failure.explanation());
}

#[test]
fn the_exhaustive_search_catches_a_bug_that_only_an_exact_tie_shows() {
    let canary = Some(Canary::WrongTie);
    let mut stop_at_a_failure = |explored: &ExhaustiveStats| match explored.stats.failure {
        Some(_) => ControlFlow::Break(()),
        None => ControlFlow::Continue(()),
    };
    let explored =
        verify::run_exhaustive(0, Shard::WHOLE, canary, &Sequential, &mut stop_at_a_failure);
    assert!(explored.coverage.paths > 0, "the search must find it, and not its first sample");
    assert_eq!(explored.stats.failure.unwrap().shrink().case.call, Call::FixedUpdate);
}
