//! Proves or refutes one [`Conjecture`]: tests it on samples, asks the solver for a counterexample,
//! and finally checks that a proof is not vacuous.

use followspec_calls::Step;
use followspec_calls::explain::{explain_call, explain_history};
use followspec_calls::generator::{ShrinkOptions, shrink_history};
use followspec_calls::record::Writer;
use followspec_check::property::history_records;
use followspec_common::text::sanitize;
use followspec_spec::{Call, Verdict};

use crate::conjecture::{Conjecture, TemporalConjecture};
use crate::history::{HistorySystem, encode_history};
use crate::layout::decode_case;
use crate::logic::{
    Circuit, InductiveProof, Prover, ProverSummary, Query, QueryResult, Reachability, Wire,
    check_reachability, shortest_trace,
};
use crate::translation::{StaleTranslationError, Translation, VerdictWires};

/// Candidate invariants are tested on one sample in this many, since neighbours are alike.
const SAMPLE_STRIDE: usize = 3;

pub struct ProofResult {
    pub name: String,
    /// The inputs that it quantifies over, as a noun phrase.
    pub domain: String,
    pub status: ProofStatus,
    /// Whether each of its premises is met by some call, if that is known.
    pub applies: Option<bool>,
    /// `None` unless the conjecture uses time.
    pub induction: Option<Induction>,
    pub prover: ProverSummary,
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

/// How far the model checker came with a conjecture over time.
#[derive(Default)]
pub struct Induction {
    /// No history of up to this many calls breaks it. For a proof, this is the k of k-induction.
    pub depth: usize,
    /// The invariants that strengthened the induction.
    pub invariants: Vec<String>,
}

/// A counterexample that has been confirmed on the compiled code.
pub struct Counterexample {
    /// It ends with the call that breaks the conjecture.
    pub history: Vec<Step>,
    /// Its records, and those of any calls that must run in the same batch, one on each line.
    pub records: String,
    pub explanation: String,
}

pub fn prove(
    conjecture: &dyn Conjecture,
    translation: Result<&Translation, StaleTranslationError>,
    seed: u64,
    prover: &mut impl Prover,
) -> ProofResult {
    let samples = conjecture.samples(seed);
    let broken = samples.iter().filter_map(|steps| up_to(Verdict::Broken, conjecture, steps));
    let mut induction = Induction::default();
    let mut status = match (broken.min_by_key(Vec::len), translation) {
        (Some(steps), _) => {
            refute(conjecture, shorten(conjecture, steps, translation.ok(), &mut induction, prover))
        }
        (None, Err(stale)) => ProofStatus::Undecided(stale.to_string()),
        (None, Ok(translation)) => {
            let search =
                Search { conjecture, translation, samples: &samples, wanted: Verdict::Broken };
            match search.run(&mut induction, prover) {
                QueryResult::Unsat(scripts) => ProofStatus::Proved(scripts),
                QueryResult::Sat(steps) => refute(conjecture, shrink(conjecture, steps)),
                QueryResult::Unknown(reason) => ProofStatus::Undecided(reason),
            }
        }
    };

    let has_witness =
        applies_to_any(conjecture, &samples) && conjecture.inner_premises().is_empty();
    if let (ProofStatus::Proved(_), Ok(translation)) = (&status, translation)
        && !has_witness
    {
        status = check_vacuity(conjecture, translation, seed, prover).unwrap_or(status);
    }
    let applies = match status {
        ProofStatus::Proved(_) | ProofStatus::Refuted(_) => Some(true),
        ProofStatus::Vacuous(_) => Some(false),
        ProofStatus::Undecided(_) => has_witness.then_some(true),
    };
    let (name, domain) = (conjecture.name(), conjecture.domain());
    let induction = conjecture.as_temporal().map(|_| induction);
    ProofResult { name, domain, status, applies, induction, prover: prover.summary() }
}

/// The history up to its first call with this verdict.
fn up_to(wanted: Verdict, conjecture: &dyn Conjecture, steps: &[Step]) -> Option<Vec<Step>> {
    let end = conjecture.verdicts(steps).iter().position(|&verdict| verdict == wanted)?;
    Some(steps[..=end].to_vec())
}

fn applies_to_any(conjecture: &dyn Conjecture, samples: &[Vec<Step>]) -> bool {
    samples
        .iter()
        .flat_map(|steps| conjecture.verdicts(steps))
        .any(|one| one != Verdict::DoesNotApply)
}

/// Looks for a witness of each premise of a proved conjecture. Returns `None` if all have one, and
/// otherwise the status that replaces `Proved`.
fn check_vacuity(
    conjecture: &dyn Conjecture,
    translation: &Translation,
    seed: u64,
    prover: &mut impl Prover,
) -> Option<ProofStatus> {
    let inner = conjecture.inner_premises();
    let noun = if conjecture.as_temporal().is_some() { "history" } else { "call" };
    let own = (conjecture, format!("no {noun} meets its premise"));
    let premises = [own].into_iter().chain(inner.iter().map(|one| (one.as_ref(), one.name())));
    let mut undecided = None;
    for (premise, unmet) in premises {
        let samples = &premise.samples(seed);
        if applies_to_any(premise, samples) {
            continue;
        }
        let search = Search { conjecture: premise, translation, samples, wanted: Verdict::Holds };
        match search.run(&mut Induction::default(), prover) {
            QueryResult::Sat(_) => {}
            QueryResult::Unsat(_) => return Some(ProofStatus::Vacuous(unmet)),
            QueryResult::Unknown(reason) => {
                undecided =
                    Some(format!("{reason} before a {noun} was found that meets its premises"));
            }
        }
    }
    undecided.map(ProofStatus::Undecided)
}

/// Asks the solver for a history whose last call has some verdict.
struct Search<'a> {
    conjecture: &'a dyn Conjecture,
    translation: &'a Translation,
    samples: &'a [Vec<Step>],
    /// `Holds` is wanted only after a proof, so any call to which the conjecture applies will do.
    wanted: Verdict,
}

impl Search<'_> {
    /// A history that it returns has been confirmed on the compiled model.
    fn run(&self, induction: &mut Induction, prover: &mut impl Prover) -> QueryResult<Vec<Step>> {
        let result = match self.conjecture.as_temporal() {
            Some(temporal) => self.find_history(temporal, induction, prover),
            None => self.find_call(prover),
        };
        match result {
            QueryResult::Sat(steps)
                if self.conjecture.verdicts(&steps).last() != Some(&self.wanted) =>
            {
                let record = Writer::default().format_question(&steps[steps.len() - 1].case);
                QueryResult::Unknown(format!("the model and its translation differ on {record}"))
            }
            result => result,
        }
    }

    fn goal(&self, VerdictWires { applies, is_broken }: VerdictWires) -> Wire {
        if self.wanted == Verdict::Broken { is_broken } else { applies }
    }

    fn find_call(&self, prover: &mut impl Prover) -> QueryResult<Vec<Step>> {
        let mut scripts = Vec::new();
        for &call in Call::ALL {
            let mut circuit = Circuit::default();
            let goal = self.goal(self.conjecture.encode(self.translation, call, &mut circuit));
            match prover.decide(&Query::new(&circuit, goal)) {
                QueryResult::Unsat(more) => scripts.extend(more),
                QueryResult::Unknown(reason) => return QueryResult::Unknown(reason),
                QueryResult::Sat(inputs) => {
                    let mut case = decode_case(call, &inputs);
                    case.reading = self.conjecture.reading().unwrap_or(case.reading);
                    return QueryResult::Sat(vec![Step::on_model(case)]);
                }
            }
        }
        QueryResult::Unsat(scripts)
    }

    fn find_history(
        &self,
        temporal: &dyn TemporalConjecture,
        induction: &mut Induction,
        prover: &mut impl Prover,
    ) -> QueryResult<Vec<Step>> {
        let model = HistorySystem::new(temporal, self.conjecture.reading(), self.translation);
        let samples = self.samples.iter().step_by(SAMPLE_STRIDE).map(|steps| encode_history(steps));
        match check_reachability(&model.step.system, self.goal(model.verdict), samples, prover) {
            Reachability::Reached(trace) => {
                induction.depth = trace.len() - 1;
                QueryResult::Sat(model.decode(&trace))
            }
            Reachability::Unreachable(InductiveProof { depth, invariants, scripts }) => {
                let invariants = invariants.iter().map(|&one| model.step.candidates[one].clone());
                *induction = Induction { depth, invariants: invariants.collect() };
                QueryResult::Unsat(scripts)
            }
            Reachability::Unknown { bound, reason } => {
                induction.depth = bound;
                QueryResult::Unknown(reason)
            }
        }
    }
}

fn shrink(conjecture: &dyn Conjecture, steps: Vec<Step>) -> Vec<Step> {
    let options = ShrinkOptions { keep_call: false, keep_reading: conjecture.reading().is_some() };
    shrink_history(steps, options, |history| up_to(Verdict::Broken, conjecture, &history.model()))
}

/// Shrinks a sample that breaks the conjecture. That may stop short of the fewest calls, so bounded
/// model checking then looks for a shorter history.
fn shorten(
    conjecture: &dyn Conjecture,
    sample: Vec<Step>,
    translation: Option<&Translation>,
    induction: &mut Induction,
    prover: &mut impl Prover,
) -> Vec<Step> {
    let shrunk = shrink(conjecture, sample);
    let shorter = conjecture.as_temporal().zip(translation).and_then(|(temporal, translation)| {
        let model = HistorySystem::new(temporal, conjecture.reading(), translation);
        let (bound, trace) =
            shortest_trace(&model.step.system, model.verdict.is_broken, shrunk.len() - 1, prover);
        induction.depth = bound;
        up_to(Verdict::Broken, conjecture, &model.decode(&trace?))
    });
    shorter.map_or(shrunk, |steps| shrink(conjecture, steps))
}

fn refute(conjecture: &dyn Conjecture, history: Vec<Step>) -> ProofStatus {
    let mut explanation = String::new();
    if history.len() > 1 {
        explanation += &(explain_history(&history, 1) + "\n");
    }
    for line in conjecture.describe_failure(&history) {
        explanation += &format!("  {}\n", sanitize(&line));
    }
    explanation += &format!("\n{}", explain_call(&history[history.len() - 1].case));
    let records = history_records(&history, None);
    ProofStatus::Refuted(Box::new(Counterexample { history, records, explanation }))
}

#[cfg(test)]
mod tests {
    use followspec_check::property::{Property, Scope, parse_expression};
    use followspec_common::render::{Palette, Report};
    use followspec_common::verdict::Status;
    use followspec_spec::{Law, Reading};

    use super::*;
    use crate::logic::{Solver, SolverResponse, solve};
    use crate::translation::tests::embedded;
    use crate::{PropertyConjecture, ProveReport};

    /// Gives the same output for every script, and a zero for each `get-value`.
    struct FakeSolver(&'static str);

    impl Solver for FakeSolver {
        fn solve(&mut self, script: &str) -> SolverResponse {
            let values = "((t #x00000000))\n".repeat(script.matches("get-value").count());
            SolverResponse::parse(&format!("{}\n{values}", self.0))
        }
    }

    impl Prover for FakeSolver {
        fn decide(&mut self, query: &Query) -> QueryResult {
            solve(query, self)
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
        assert!(counterexample.history[0].outcome.effects.jumped);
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
