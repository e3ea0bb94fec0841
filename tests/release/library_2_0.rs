//! A program that uses all that release 2.0 added to the public API.

use followspec::spec::{Law, Quirk, Reading, Transition, Verdict};
use followspec::testing::{Case, History, Outcome, Step, histories};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::shapes::{ids, is_a_key, shown};

#[test]
fn every_variant_has_its_id() {
    ids! { Law: DeadStaysPut="law.dead-stays-put" DiggerStaysKinematic="law.digger-stays-kinematic" }
    ids! { Quirk: ShieldCrossesWalls="quirk.shield-crosses-walls" }
}

#[test]
fn a_history_is_generated_run_and_judged() {
    let runner = &mut TestRunner::deterministic();
    let generated = histories(Reading::OBSERVED).new_tree(runner).unwrap().current();
    let calls: Vec<Case> = generated.calls;
    let history = History::new(calls);
    let steps: Vec<Step> = history.run(|case: &Case| -> Outcome { case.model() });
    assert_eq!(History::of(&steps).model().len(), history.calls.len());

    let mut last = Verdict::DoesNotApply;
    for Step { case, outcome, .. } in &steps {
        let Case { call, reading, world, before } = case;
        let call = Transition::new(*call, *reading, world, before, &outcome.after, outcome.effects);
        last = Law::DeadStaysPut.judge_after(last, &call);
        assert_ne!(last, Verdict::Broken);
    }
    proptest::arbitrary::any::<History>().new_tree(runner).unwrap();
}
