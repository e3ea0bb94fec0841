//! `prove` on properties over time. These tests need z3, and are ignored unless asked for.

use followspec_reference::quirk_histories;
use followspec_spec::Quirk;
use serde_json::{Value, json};

use crate::harness::{Folder, run};
use crate::histories::{FALSE, TRUE, flags, history_length};

fn theorem(property: &str, more: &str) -> Value {
    run(&format!("prove --json {more} {}", flags(&[property])), "").json()["theorems"][0].clone()
}

#[test]
#[ignore = "needs z3; .ci/run runs it"]
fn a_proof_names_its_invariants_and_those_can_be_proved_too() {
    for (property, flags) in TRUE.into_iter().zip([&["forcemove", "leiffly"][..], &["leiffly"]]) {
        let proved = theorem(property, "--timeout 600");
        assert_eq!((&proved["verdict"], &proved["induction"]), (&json!("proved"), &json!(1)));
        let invariants = proved["invariants"].as_array().unwrap();
        assert_eq!(invariants.len(), flags.len(), "{proved}");
        for flag in flags {
            let claim = format!("implies not after.{flag}");
            let invariant =
                invariants.iter().filter_map(Value::as_str).find(|one| one.ends_with(&claim));
            assert_eq!(theorem(invariant.unwrap(), "--timeout 600")["verdict"], "proved");
        }
    }
}

#[test]
#[ignore = "needs z3; .ci/run runs it"]
fn a_proof_does_not_depend_on_how_the_past_is_worded() {
    for property in [
        "once(fired(party.return)) implies (not once(fired(party.fly.moth)) implies not fired(fixed.leif))",
        "fired(fixed.leif) implies once(fired(party.fly.moth)) or once(first and before.leiffly)",
    ] {
        let proved = theorem(property, "--timeout 600");
        assert_eq!(proved["verdict"], "proved");
        let invariant = proved["invariants"][0].as_str().unwrap();
        assert_eq!(theorem(invariant, "--timeout 600")["verdict"], "proved");
    }
}

#[test]
#[ignore = "needs z3; .ci/run runs it"]
fn the_script_of_a_refuted_property_is_as_long_as_its_counterexample() {
    let folder = Folder::with("");
    let property =
        "not first and previous(not first and previous(effects.jumped)) implies not effects.jumped";
    folder.run(&format!("prove --smt q.smt2 {}", flags(&[property]))).exits(1);
    assert!(folder.read("q.smt2").contains("none of up to 3 calls"));
}

#[test]
#[ignore = "needs z3; .ci/run runs it"]
fn a_counterexample_that_may_not_be_a_shortest_says_so() {
    assert_eq!(theorem(FALSE[0], "--timeout 600")["bound"], Value::Null);
    let hurried = theorem(FALSE[0], "--timeout 0.000001");
    assert_eq!((&hurried["verdict"], &hurried["bound"]), (&json!("refuted"), &json!(0)));
}

#[test]
#[ignore = "needs z3; .ci/run runs it"]
fn a_refutation_is_a_shortest_history_that_check_reads() {
    let folder = Folder::with("");
    let report =
        folder.run(&format!("prove --json --save f.jsonl {}", flags(&FALSE))).exits(1).json();
    for (theorem, property) in report["theorems"].as_array().unwrap().iter().zip(FALSE) {
        assert_eq!(history_length(theorem, "counterexample"), 2);
        folder.run(&format!("check f.jsonl {}", flags(&[property]))).exits(1);
    }
    folder.run("check f.jsonl --tolerance 0").exits(0);
}

#[test]
#[ignore = "needs z3; .ci/run runs it"]
fn no_quirk_has_a_shorter_history_than_the_reference_gives() {
    for example in Quirk::ALL.iter().flat_map(|&quirk| quirk_histories(quirk)) {
        let refuted = theorem(&format!("not ({})", example.full_condition()), "--timeout 600");
        assert_eq!(
            history_length(&refuted, "counterexample"),
            example.history.calls.len(),
            "{}",
            example.condition
        );
    }
}

#[test]
#[ignore = "needs z3; .ci/run runs it"]
fn a_premise_that_no_history_meets_is_vacuous() {
    for property in [
        "fired(fixed.leif) and previous(fired(party.return)) implies false",
        "once(first and not first) implies false",
        "once(before.dead) implies (not first and before.flip != previous(after.flip) implies false)",
    ] {
        assert_eq!(theorem(property, "--timeout 600")["verdict"], "vacuous", "{property}");
    }
}

#[test]
#[ignore = "needs z3; .ci/run runs it"]
fn what_only_a_very_long_history_breaks_is_undecided_and_never_proved() {
    let property = "world.framestep == 1 since first and before.offgroundframes == 0 and world.framestep == 1 \
        implies after.offgroundframes < 900";
    let undecided = theorem(property, "--timeout 10");
    assert_eq!(undecided["verdict"], "undecided");
    assert!(undecided["bound"].is_u64(), "{undecided}");
}
