//! Whatever a solver says, no verdict is guessed.

use followspec_check::property::{Property, Scope, parse_expression};
use followspec_common::render::{Palette, Report};
use followspec_common::verdict::Status;
use followspec_prove::logic::{Solver, SolverResponse};
use followspec_prove::{
    ProofResult, PropertyConjecture, ProveReport, StaleTranslationError, prove,
};
use followspec_spec::{Law, Reading};

use crate::translation::carried;

/// Prints the same whatever it is asked, and a zero for each value that is wanted.
struct Parrot(&'static str);

impl Solver for Parrot {
    fn solve(&mut self, script: &str) -> SolverResponse {
        let values = "((t #x00000000))\n".repeat(script.matches("get-value").count());
        SolverResponse::parse(&format!("{}\n{values}", self.0))
    }

    fn elapsed_seconds(&self) -> f64 {
        0.0
    }
}

fn proposition(text: &str) -> PropertyConjecture {
    let property = Property::unnamed(parse_expression(text).unwrap());
    PropertyConjecture { property, scope: Scope::Ordinary, reading: Some(Reading::DOCUMENTED) }
}

fn told(output: &'static str) -> ProofResult {
    prove(&Law::SpeedIsLimited, Ok(&carried()), 0, &mut Parrot(output))
}

#[test]
fn only_unsat_without_an_error_proves() {
    assert_eq!(told("unsat").status.label(), "proved");
    assert_eq!(told("unsat\n(error \"line 9: model is not available\")").status.label(), "proved");
    let (before, after) = ("(error \"line 3: no\")\nunsat", "unsat\nERROR: out of memory");
    for output in ["unknown", "timeout", "", before, after, "unsupported\nunsat", "unsaturated"] {
        assert_eq!(told(output).status.label(), "undecided", "{output}");
    }
}

#[test]
fn a_counterexample_that_is_none_refutes_nothing() {
    assert_eq!(told("sat").status.label(), "undecided");
}

#[test]
fn a_stale_translation_proves_nothing() {
    let theorem = prove(&proposition("true"), Err(StaleTranslationError), 0, &mut Parrot("unsat"));
    let report = ProveReport { theorems: vec![theorem], reading: None };
    assert_eq!(report.verdict().status(), Status::Error);
    assert!(report.details(Palette::PLAIN).contains(".ci/prove --write"));
}

#[test]
fn a_sample_refutes_whatever_the_solver_would_say() {
    let theorem =
        prove(&proposition("not effects.jumped"), Ok(&carried()), 0, &mut Parrot("unsat"));
    let refutation = theorem.counterexample().unwrap();
    assert!(refutation.case.model().effects.jumped);
    assert!(refutation.records.len() < 400, "{}", refutation.records);
}

#[test]
fn what_holds_only_vacuously_is_not_proved() {
    for text in [
        "before.dead and not before.dead implies false",
        "before.dead implies (not before.dead implies after.flip)",
        "(before.dead implies after.dead) and (before.followlimit >= 99999 implies after.dead)",
    ] {
        let theorem = prove(&proposition(text), Ok(&carried()), 0, &mut Parrot("unsat"));
        assert_eq!((theorem.status.label(), theorem.applies), ("vacuous", Some(false)), "{text}");
        let report = ProveReport { theorems: vec![theorem], reading: None };
        assert_eq!(report.verdict().status(), Status::Failed);
    }
    let met = proposition("before.dead implies (before.followlimit == 7.25 implies after.dead)");
    assert_eq!(prove(&met, Ok(&carried()), 0, &mut Parrot("unsat")).status.label(), "proved");
}

#[test]
fn no_theorem_is_no_success() {
    assert!(!ProveReport::default().verdict().is_ok());
}
