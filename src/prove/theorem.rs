//! Settles a conjecture, or says that it could not.

use super::conjecture::Conjecture;
use super::logic::{Circuit, Query, QueryResult, Solver, solve};
use super::samples::decode_case;
use super::translation::{StaleTranslationError, Translation, VerdictWires};
use followspec_calls::Case;
use followspec_calls::explain::explain_call;
use followspec_calls::generator::{ShrinkOptions, shrink};
use followspec_calls::record::Writer;
use followspec_common::text::sanitize;
use followspec_spec::{Call, Verdict};

pub struct ProofResult {
    pub name: String,
    /// The inputs that it speaks of, as the end of a sentence.
    pub domain: String,
    pub status: ProofStatus,
    /// Whether each of its premises is met by some call, if that is known.
    pub applies: Option<bool>,
    pub seconds: f64,
}

pub enum ProofStatus {
    /// With scripts that show it, by being unsatisfiable.
    Proved(Vec<String>),
    Refuted(Box<Counterexample>),
    /// No call breaks it, but only since none meets a premise. With the reason.
    Vacuous(String),
    /// With the reason, as the end of a sentence.
    Undecided(String),
}

/// A counterexample that has been replayed on the real code.
pub struct Counterexample {
    pub case: Case,
    /// Its record and those of any calls that must run beside it, a line each.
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
    let mut ruling = match (broken, translation) {
        (Some(case), _) => shrink_counterexample(conjecture, case),
        (None, Err(StaleTranslationError)) => {
            ProofStatus::Undecided(StaleTranslationError::REASON.to_owned())
        }
        (None, Ok(translation)) => {
            match find_call(conjecture, translation, Verdict::Broken, solver) {
                CallSearchResult::Impossible(scripts) => ProofStatus::Proved(scripts),
                CallSearchResult::Found(case) => shrink_counterexample(conjecture, &case),
                CallSearchResult::Undecided(reason) => ProofStatus::Undecided(reason),
            }
        }
    };

    let mut applies = match (&ruling, translation) {
        (ProofStatus::Refuted(_), _) => Some(true),
        _ => (applies_to_any(conjecture, &samples) && conjecture.inner_premises().is_empty())
            .then_some(true),
    };
    if let (ProofStatus::Proved(_), Ok(translation), None) = (&ruling, translation, applies) {
        let vacuity = check_vacuity(conjecture, translation, seed, solver);
        applies = match vacuity {
            Some(ProofStatus::Undecided(_)) => None,
            _ => Some(vacuity.is_none()),
        };
        ruling = vacuity.unwrap_or(ruling);
    }
    let (name, covers) = (conjecture.name(), conjecture.domain());
    ProofResult { name, domain: covers, status: ruling, applies, seconds: solver.elapsed_seconds() }
}

fn applies_to_any(conjecture: &dyn Conjecture, samples: &[Case]) -> bool {
    samples.iter().any(|case| conjecture.evaluate(case) != Verdict::DoesNotApply)
}

/// What a conjecture that no call breaks comes to instead, unless some call meets each premise.
fn check_vacuity(
    conjecture: &dyn Conjecture,
    translation: &Translation,
    seed: u64,
    solver: &mut impl Solver,
) -> Option<ProofStatus> {
    let further = conjecture.inner_premises();
    let own = (conjecture, "no call meets its premise".to_owned());
    let premises = [own].into_iter().chain(further.iter().map(|one| (one.as_ref(), one.name())));
    let mut undecided = None;
    for (premise, unmet) in premises {
        if applies_to_any(premise, &premise.samples(seed)) {
            continue;
        }
        match find_call(premise, translation, Verdict::Holds, solver) {
            CallSearchResult::Found(_) => {}
            CallSearchResult::Impossible(_) => return Some(ProofStatus::Vacuous(unmet)),
            CallSearchResult::Undecided(reason) => {
                undecided =
                    Some(format!("{reason} before a call was found that meets its premises"));
            }
        }
    }
    undecided.map(ProofStatus::Undecided)
}

enum CallSearchResult {
    Impossible(Vec<String>),
    Found(Box<Case>),
    Undecided(String),
}

/// Looks for a call with this verdict.
fn find_call(
    conjecture: &dyn Conjecture,
    translation: &Translation,
    wanted: Verdict,
    solver: &mut impl Solver,
) -> CallSearchResult {
    let mut scripts = Vec::new();
    for &call in Call::ALL {
        let mut circuit = Circuit::default();
        let VerdictWires { applies, is_broken } =
            conjecture.encode(translation, call, &mut circuit);
        // Where it is wanted to hold, it has been proved: to apply is enough.
        let goal = if wanted == Verdict::Broken { is_broken } else { applies };
        match solve(&Query::new(&circuit, goal), solver) {
            QueryResult::Unsat(more) => scripts.extend(more),
            QueryResult::Unknown(reason) => return CallSearchResult::Undecided(reason),
            QueryResult::Sat(inputs) => {
                let mut case = decode_case(call, &inputs);
                case.reading = conjecture.reading().unwrap_or(case.reading);
                if conjecture.evaluate(&case) == wanted {
                    return CallSearchResult::Found(Box::new(case));
                }
                let record = Writer::default().format_question(&case);
                return CallSearchResult::Undecided(format!(
                    "the model and its translation differ on {record}"
                ));
            }
        }
    }
    CallSearchResult::Impossible(scripts)
}

fn shrink_counterexample(conjecture: &dyn Conjecture, case: &Case) -> ProofStatus {
    let keep = ShrinkOptions { keep_call: false, keep_reading: conjecture.reading().is_some() };
    let case = shrink(case, keep, |case| conjecture.evaluate(case) == Verdict::Broken);
    let mut explanation = String::new();
    for remark in conjecture.describe_failure(&case) {
        explanation += &format!("  {}\n", sanitize(&remark));
    }
    explanation += &format!("\n{}", explain_call(&case));
    let records = Writer::default().format_record(&case, &case.model()) + "\n";
    ProofStatus::Refuted(Box::new(Counterexample { case, records, explanation }))
}
