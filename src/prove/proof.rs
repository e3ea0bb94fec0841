//! Proves or refutes one [`Conjecture`]: tests it on samples, asks the solver for a counterexample,
//! and finally checks that a proof is not vacuous.

use followspec_calls::Case;
use followspec_calls::explain::explain_call;
use followspec_calls::generator::{ShrinkOptions, shrink};
use followspec_calls::record::Writer;
use followspec_common::text::sanitize;
use followspec_spec::{Call, Verdict};

use crate::conjecture::Conjecture;
use crate::layout::decode_case;
use crate::logic::{Circuit, Query, QueryResult, Solver, solve};
use crate::translation::{StaleTranslationError, Translation, VerdictWires};

pub struct ProofResult {
    pub name: String,
    /// The inputs that it quantifies over, as a noun phrase.
    pub domain: String,
    pub status: ProofStatus,
    /// Whether each of its premises is met by some call, if that is known.
    pub applies: Option<bool>,
    pub seconds: f64,
}

pub enum ProofStatus {
    /// Holds the proof: SMT-LIB scripts that are all unsatisfiable.
    Proved(Vec<String>),
    Refuted(Box<Counterexample>),
    /// No call breaks it, but only because none meets a premise. Holds the reason, as a clause.
    Vacuous(String),
    /// Holds the reason, as a clause.
    Undecided(String),
}

/// A counterexample that has been confirmed on the compiled code.
pub struct Counterexample {
    pub case: Case,
    /// Its record, and those of any calls that must run in the same batch, one on each line.
    pub records: String,
    pub explanation: String,
}

pub fn prove(
    conjecture: &dyn Conjecture,
    translation: Result<&Translation, StaleTranslationError>,
    seed: u64,
    solver: &mut impl Solver,
) -> ProofResult {
    let samples = conjecture.samples(seed);
    let broken = samples.iter().find(|case| conjecture.evaluate(case) == Verdict::Broken);
    let mut status = match (broken, translation) {
        (Some(case), _) => shrink_counterexample(conjecture, case),
        (None, Err(stale)) => ProofStatus::Undecided(stale.to_string()),
        (None, Ok(translation)) => {
            match find_call(conjecture, translation, Verdict::Broken, solver) {
                QueryResult::Unsat(scripts) => ProofStatus::Proved(scripts),
                QueryResult::Sat(case) => shrink_counterexample(conjecture, &case),
                QueryResult::Unknown(reason) => ProofStatus::Undecided(reason),
            }
        }
    };

    let has_witness =
        applies_to_any(conjecture, &samples) && conjecture.inner_premises().is_empty();
    if let (ProofStatus::Proved(_), Ok(translation)) = (&status, translation)
        && !has_witness
    {
        status = check_vacuity(conjecture, translation, seed, solver).unwrap_or(status);
    }
    let applies = match status {
        ProofStatus::Proved(_) | ProofStatus::Refuted(_) => Some(true),
        ProofStatus::Vacuous(_) => Some(false),
        ProofStatus::Undecided(_) => has_witness.then_some(true),
    };
    let (name, domain) = (conjecture.name(), conjecture.domain());
    ProofResult { name, domain, status, applies, seconds: solver.elapsed_seconds() }
}

fn applies_to_any(conjecture: &dyn Conjecture, samples: &[Case]) -> bool {
    samples.iter().any(|case| conjecture.evaluate(case) != Verdict::DoesNotApply)
}

/// Looks for a witness of each premise of a proved conjecture. Returns `None` if all have one, and
/// otherwise the status that replaces `Proved`.
fn check_vacuity(
    conjecture: &dyn Conjecture,
    translation: &Translation,
    seed: u64,
    solver: &mut impl Solver,
) -> Option<ProofStatus> {
    let inner = conjecture.inner_premises();
    let own = (conjecture, "no call meets its premise".to_owned());
    let premises = [own].into_iter().chain(inner.iter().map(|one| (one.as_ref(), one.name())));
    let mut undecided = None;
    for (premise, unmet) in premises {
        if applies_to_any(premise, &premise.samples(seed)) {
            continue;
        }
        match find_call(premise, translation, Verdict::Holds, solver) {
            QueryResult::Sat(_) => {}
            QueryResult::Unsat(_) => return Some(ProofStatus::Vacuous(unmet)),
            QueryResult::Unknown(reason) => {
                undecided =
                    Some(format!("{reason} before a call was found that meets its premises"));
            }
        }
    }
    undecided.map(ProofStatus::Undecided)
}

/// Asks the solver for a call with this verdict, and confirms it on the compiled model.
fn find_call(
    conjecture: &dyn Conjecture,
    translation: &Translation,
    wanted: Verdict,
    solver: &mut impl Solver,
) -> QueryResult<Case> {
    let mut scripts = Vec::new();
    for &call in Call::ALL {
        let mut circuit = Circuit::default();
        let VerdictWires { applies, is_broken } =
            conjecture.encode(translation, call, &mut circuit);
        // `Holds` is wanted only after a proof, so any call to which it applies will do.
        let goal = if wanted == Verdict::Broken { is_broken } else { applies };
        match solve(&Query::new(&circuit, goal), solver) {
            QueryResult::Unsat(more) => scripts.extend(more),
            QueryResult::Unknown(reason) => return QueryResult::Unknown(reason),
            QueryResult::Sat(inputs) => {
                let mut case = decode_case(call, &inputs);
                case.reading = conjecture.reading().unwrap_or(case.reading);
                if conjecture.evaluate(&case) == wanted {
                    return QueryResult::Sat(case);
                }
                let record = Writer::default().format_question(&case);
                let reason = format!("the model and its translation differ on {record}");
                return QueryResult::Unknown(reason);
            }
        }
    }
    QueryResult::Unsat(scripts)
}

fn shrink_counterexample(conjecture: &dyn Conjecture, case: &Case) -> ProofStatus {
    let options = ShrinkOptions { keep_call: false, keep_reading: conjecture.reading().is_some() };
    let case = shrink(case, options, |case| conjecture.evaluate(case) == Verdict::Broken);
    let mut explanation = String::new();
    for line in conjecture.describe_failure(&case) {
        explanation += &format!("  {}\n", sanitize(&line));
    }
    explanation += &format!("\n{}", explain_call(&case));
    let records = Writer::default().format_record(&case, &case.model()) + "\n";
    ProofStatus::Refuted(Box::new(Counterexample { case, records, explanation }))
}

#[cfg(test)]
mod tests {
    use followspec_check::property::{Property, Scope, parse_expression};
    use followspec_common::render::{Palette, Report};
    use followspec_common::verdict::Status;
    use followspec_spec::{Law, Reading};

    use super::*;
    use crate::logic::SolverResponse;
    use crate::translation::tests::embedded;
    use crate::{PropertyConjecture, ProveReport};

    /// Gives the same output for every script, and a zero for each `get-value`.
    struct FakeSolver(&'static str);

    impl Solver for FakeSolver {
        fn solve(&mut self, script: &str) -> SolverResponse {
            let values = "((t #x00000000))\n".repeat(script.matches("get-value").count());
            SolverResponse::parse(&format!("{}\n{values}", self.0))
        }

        fn elapsed_seconds(&self) -> f64 {
            0.0
        }
    }

    fn property(text: &str) -> PropertyConjecture {
        let property = Property::unnamed(parse_expression(text).unwrap());
        PropertyConjecture { property, scope: Scope::Ordinary, reading: Some(Reading::DOCUMENTED) }
    }

    fn prove_with_output(output: &'static str) -> ProofResult {
        prove(&Law::SpeedIsLimited, Ok(&embedded()), 0, &mut FakeSolver(output))
    }

    #[test]
    fn only_unsat_without_an_error_proves() {
        assert_eq!(prove_with_output("unsat").status.label(), "proved");
        assert_eq!(
            prove_with_output("unsat\n(error \"line 9: model is not available\")").status.label(),
            "proved"
        );
        let (before, after) = ("(error \"line 3: no\")\nunsat", "unsat\nERROR: out of memory");
        for output in ["unknown", "timeout", "", before, after, "unsupported\nunsat", "unsaturated"]
        {
            assert_eq!(prove_with_output(output).status.label(), "undecided", "{output}");
        }
    }

    #[test]
    fn a_spurious_model_refutes_nothing() {
        assert_eq!(prove_with_output("sat").status.label(), "undecided");
    }

    #[test]
    fn a_stale_translation_proves_nothing() {
        let theorem =
            prove(&property("true"), Err(StaleTranslationError), 0, &mut FakeSolver("unsat"));
        let report = ProveReport { theorems: vec![theorem], reading: None };
        assert_eq!(report.verdict().status(), Status::Error);
        assert!(report.details(Palette::PLAIN).contains(".ci/prove --write"));
    }

    #[test]
    fn a_sample_refutes_whatever_the_solver_would_say() {
        let theorem =
            prove(&property("not effects.jumped"), Ok(&embedded()), 0, &mut FakeSolver("unsat"));
        let counterexample = theorem.counterexample().unwrap();
        assert!(counterexample.case.model().effects.jumped);
        assert!(counterexample.records.len() < 400, "{}", counterexample.records);
    }

    #[test]
    fn what_holds_only_vacuously_is_not_proved() {
        for text in [
            "before.dead and not before.dead implies false",
            "before.dead implies (not before.dead implies after.flip)",
            "(before.dead implies after.dead) and (before.followlimit >= 99999 implies after.dead)",
        ] {
            let theorem = prove(&property(text), Ok(&embedded()), 0, &mut FakeSolver("unsat"));
            assert_eq!(
                (theorem.status.label(), theorem.applies),
                ("vacuous", Some(false)),
                "{text}"
            );
            let report = ProveReport { theorems: vec![theorem], reading: None };
            assert_eq!(report.verdict().status(), Status::Failed);
        }
        let met = property("before.dead implies (before.followlimit == 7.25 implies after.dead)");
        assert_eq!(
            prove(&met, Ok(&embedded()), 0, &mut FakeSolver("unsat")).status.label(),
            "proved"
        );
    }

    #[test]
    fn an_empty_report_is_not_ok() {
        assert!(!ProveReport::default().verdict().is_ok());
    }
}
