//! Whatever a solver says, no verdict is guessed.

use followspec::property::{Property, Scope, parse_expression};
use followspec::prove::logic::{Reply, Solver};
use followspec::prove::{Proposition, ProveReport, Stale, Theorem, prove};
use followspec::render::{Palette, Report};
use followspec::spec::{Law, Reading};

use crate::translation::carried;

/// Prints the same whatever it is asked, and a zero for each value that is wanted.
struct Parrot(&'static str);

impl Solver for Parrot {
    fn solve(&mut self, script: &str) -> Reply {
        let values = "((t #x00000000))\n".repeat(script.matches("get-value").count());
        Reply::read(&format!("{}\n{values}", self.0))
    }

    fn seconds(&self) -> f64 {
        0.0
    }
}

fn proposition(text: &str) -> Proposition {
    let property = Property::unnamed(parse_expression(text).unwrap());
    Proposition { property, scope: Scope::Ordinary, reading: Some(Reading::DOCUMENTED) }
}

fn told(output: &'static str) -> Theorem {
    prove(&Law::SpeedIsLimited, Ok(&carried()), 0, &mut Parrot(output))
}

#[test]
fn only_a_first_line_of_unsat_proves() {
    assert_eq!(told("unsat").ruling.word(), "proved");
    for output in
        ["unknown", "timeout", "", "(error \"line 3: unknown constant\")\nunsat", "unsaturated"]
    {
        assert_eq!(told(output).ruling.word(), "undecided", "{output}");
    }
}

#[test]
fn a_counterexample_that_is_none_refutes_nothing() {
    assert_eq!(told("sat").ruling.word(), "undecided");
}

#[test]
fn a_stale_translation_proves_nothing() {
    let theorem = prove(&proposition("true"), Err(Stale), 0, &mut Parrot("unsat"));
    let report = ProveReport { theorems: vec![theorem] };
    assert!(!report.held());
    assert!(report.text(Palette::PLAIN).contains(".ci/prove --write"));
}

#[test]
fn a_sample_refutes_whatever_the_solver_would_say() {
    let theorem =
        prove(&proposition("not effects.jumped"), Ok(&carried()), 0, &mut Parrot("unsat"));
    let refutation = theorem.refutation().unwrap();
    assert!(refutation.case.model().effects.jumped);
    assert!(refutation.records.len() < 400, "{}", refutation.records);
}

#[test]
fn what_holds_only_vacuously_is_said_to() {
    let conjecture = proposition("before.dead and not before.dead implies false");
    let theorem = prove(&conjecture, Ok(&carried()), 0, &mut Parrot("unsat"));
    let text = ProveReport { theorems: vec![theorem] }.text(Palette::PLAIN);
    assert!(text.contains("Never applies") && text.contains("1 only vacuously"), "{text}");
}

#[test]
fn no_theorem_is_no_success() {
    assert!(!ProveReport { theorems: Vec::new() }.held());
}
