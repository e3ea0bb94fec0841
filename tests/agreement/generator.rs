//! The main job in small, and the tools that it rests on.

use std::ops::ControlFlow;

use followspec_calls::generator::{Random, Recipe};
use followspec_calls::record::Writer;
use followspec_calls::{Case, Field, ReadingChoice};
use followspec_check::verify::{self, Agreement, Canary, Finding, Oracle};
use followspec_common::parallel::{OneByOne, Shard};
use followspec_spec::fields::Identical;
use followspec_spec::{Call, Reading, Rule};

fn run(cases: std::ops::Range<u64>) -> Agreement {
    verify::random(0, cases, ReadingChoice::default(), &OneByOne, |_| ControlFlow::Continue(()))
}

#[test]
fn generated_calls_agree_and_exercise_every_rule_and_law() {
    let stop_at_a_failure = |tally: &Agreement| match tally.finding {
        Some(_) => ControlFlow::Break(()),
        None => ControlFlow::Continue(()),
    };
    let tally =
        verify::random(0, 0..100_000, ReadingChoice::default(), &OneByOne, stop_at_a_failure);
    assert_eq!(tally.finding.as_ref().map(Finding::explanation), None);
    assert_eq!((tally.cases, tally.unexercised()), (100_000, vec![]));
    assert!(run(0..1).unexercised().len() > 20);
}

#[test]
fn shards_divide_the_same_cases() {
    let counts = |tally: Agreement| (tally.cases, tally.rules, tally.laws);
    let mut sharded = Agreement::default();
    for shard in ["1/3", "2/3", "3/3"] {
        sharded.add(run(shard.parse::<Shard>().unwrap().range(9001)));
    }
    let mut one_by_one = Oracle::default();
    for index in 0..9001 {
        one_by_one.check(&[verify::case(0, index)]);
    }
    assert_eq!(counts(sharded), counts(one_by_one.tally));
}

#[test]
fn no_bytes_give_the_defaults() {
    let case: Case = arbitrary::Unstructured::new(&[]).arbitrary().unwrap();
    let default = Case::new(Call::Follow, Reading::DOCUMENTED);
    assert!(case.identical(&default), "{}", Writer::default().question(&case));
}

#[test]
fn every_field_is_varied() {
    let cases: Vec<Case> =
        (0..200).map(|index| Recipe::of(0, 64 * index).case(&mut Random::new(0, index))).collect();
    for field in Field::all() {
        assert!(cases.iter().any(|case| field.unusual(case).is_some()), "{field}");
    }
}

#[test]
fn a_planted_bug_is_found_and_shrunk_to_a_handful_of_fields() {
    let mut oracle = Oracle { canary: Some(Canary::LongCooldown), ..Oracle::default() };
    oracle.check(&(0..3000).map(|index| verify::case(0, index)).collect::<Vec<_>>());
    assert_eq!(oracle.tally.disagreements, oracle.tally.rules[Rule::JumpWall as usize]);

    let finding = oracle.tally.finding.unwrap().shrunk();
    let fields = Field::all().filter(|field| field.unusual(&finding.case).is_some()).count();
    assert!(fields <= 5, "{}", finding.records());
    assert!(finding.explanation().contains("jumpcooldown  "), "{}", finding.explanation());
}

#[test]
fn the_exhaustive_search_catches_a_bug_that_only_an_exact_tie_shows() {
    let canary = Some(Canary::WrongTie);
    let explored =
        verify::exhaustive(0, Shard::WHOLE, canary, &OneByOne, &mut |explored| match explored
            .tally
            .finding
        {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        });
    assert!(explored.coverage.paths > 0, "the search must find it, and not its first sample");
    assert_eq!(explored.tally.finding.unwrap().shrunk().case.call, Call::FixedUpdate);
}
