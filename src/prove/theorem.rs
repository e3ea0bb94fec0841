//! Settles a conjecture, or says that it could not.

use super::conjecture::Conjecture;
use super::logic::{Circuit, Question, Resolution, Solver, search};
use super::samples::case_of;
use super::translation::{Stale, Translation, VerdictWires};
use followspec_calls::Case;
use followspec_calls::explain::explain_call;
use followspec_calls::generator::{Keep, shrink};
use followspec_calls::record::Writer;
use followspec_common::text::printable;
use followspec_spec::{Call, Verdict};

pub struct Theorem {
    pub name: String,
    /// The inputs that it speaks of, as the end of a sentence.
    pub covers: String,
    pub ruling: Ruling,
    /// Whether each of its premises is met by some call, if that is known.
    pub applies: Option<bool>,
    pub seconds: f64,
}

pub enum Ruling {
    /// With scripts that show it, by being unsatisfiable.
    Proved(Vec<String>),
    Refuted(Box<Refutation>),
    /// No call breaks it, but only since none meets a premise. With the reason.
    Vacuous(String),
    /// With the reason, as the end of a sentence.
    Undecided(String),
}

/// A counterexample that has been replayed on the real code.
pub struct Refutation {
    pub case: Case,
    /// Its record and those of any calls that must run beside it, a line each.
    pub records: String,
    pub explanation: String,
}

pub fn prove(
    conjecture: &dyn Conjecture,
    translation: Result<&Translation, Stale>,
    seed: u64,
    solver: &mut impl Solver,
) -> Theorem {
    let samples = conjecture.samples(seed);
    let broken = samples.iter().find(|case| conjecture.judge(case) == Verdict::Broken);
    let mut ruling = match (broken, translation) {
        (Some(case), _) => refuted(conjecture, case),
        (None, Err(Stale)) => Ruling::Undecided(Stale::REASON.to_owned()),
        (None, Ok(translation)) => match find(conjecture, translation, Verdict::Broken, solver) {
            Hunt::Nothing(scripts) => Ruling::Proved(scripts),
            Hunt::Caught(case) => refuted(conjecture, &case),
            Hunt::Undecided(reason) => Ruling::Undecided(reason),
        },
    };

    let mut applies = match (&ruling, translation) {
        (Ruling::Refuted(_), _) => Some(true),
        _ => (has_applied(conjecture, &samples) && conjecture.further_premises().is_empty())
            .then_some(true),
    };
    if let (Ruling::Proved(_), Ok(translation), None) = (&ruling, translation, applies) {
        let vacuity = vacuity(conjecture, translation, seed, solver);
        applies = match vacuity {
            Some(Ruling::Undecided(_)) => None,
            _ => Some(vacuity.is_none()),
        };
        ruling = vacuity.unwrap_or(ruling);
    }
    let (name, covers) = (conjecture.name(), conjecture.covers());
    Theorem { name, covers, ruling, applies, seconds: solver.seconds() }
}

fn has_applied(conjecture: &dyn Conjecture, samples: &[Case]) -> bool {
    samples.iter().any(|case| conjecture.judge(case) != Verdict::DoesNotApply)
}

/// What a conjecture that no call breaks comes to instead, unless some call meets each premise.
fn vacuity(
    conjecture: &dyn Conjecture,
    translation: &Translation,
    seed: u64,
    solver: &mut impl Solver,
) -> Option<Ruling> {
    let further = conjecture.further_premises();
    let own = (conjecture, "no call meets its premise".to_owned());
    let premises = [own].into_iter().chain(further.iter().map(|one| (one.as_ref(), one.name())));
    let mut undecided = None;
    for (premise, unmet) in premises {
        if has_applied(premise, &premise.samples(seed)) {
            continue;
        }
        match find(premise, translation, Verdict::Holds, solver) {
            Hunt::Caught(_) => {}
            Hunt::Nothing(_) => return Some(Ruling::Vacuous(unmet)),
            Hunt::Undecided(reason) => {
                undecided =
                    Some(format!("{reason} before a call was found that meets its premises"));
            }
        }
    }
    undecided.map(Ruling::Undecided)
}

enum Hunt {
    Nothing(Vec<String>),
    Caught(Box<Case>),
    Undecided(String),
}

/// Looks for a call with this verdict.
fn find(
    conjecture: &dyn Conjecture,
    translation: &Translation,
    wanted: Verdict,
    solver: &mut impl Solver,
) -> Hunt {
    let mut scripts = Vec::new();
    for &call in Call::ALL {
        let mut circuit = Circuit::default();
        let VerdictWires { applies, is_broken } = conjecture.wires(translation, call, &mut circuit);
        // Where it is wanted to hold, it has been proved: to apply is enough.
        let goal = if wanted == Verdict::Broken { is_broken } else { applies };
        match search(&Question::new(&circuit, goal), solver) {
            Resolution::Impossible(more) => scripts.extend(more),
            Resolution::Undecided(reason) => return Hunt::Undecided(reason),
            Resolution::Found(inputs) => {
                let mut case = case_of(call, &inputs);
                case.reading = conjecture.reading().unwrap_or(case.reading);
                if conjecture.judge(&case) == wanted {
                    return Hunt::Caught(Box::new(case));
                }
                let record = Writer::default().question(&case);
                return Hunt::Undecided(format!(
                    "the model and its translation differ on {record}"
                ));
            }
        }
    }
    Hunt::Nothing(scripts)
}

fn refuted(conjecture: &dyn Conjecture, case: &Case) -> Ruling {
    let keep = Keep { call: false, reading: conjecture.reading().is_some() };
    let case = shrink(case, keep, |case| conjecture.judge(case) == Verdict::Broken);
    let mut explanation = String::new();
    for remark in conjecture.remarks(&case) {
        explanation += &format!("  {}\n", printable(&remark));
    }
    explanation += &format!("\n{}", explain_call(&case));
    let records = Writer::default().record(&case, &case.model()) + "\n";
    Ruling::Refuted(Box::new(Refutation { case, records, explanation }))
}
