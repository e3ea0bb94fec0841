//! Answers a question, telling the solver no more about numbers than it turns out to need.

use std::collections::BTreeSet;

use super::circuit::{Origin, Wire};
use super::climb::climb;
use super::detail::Detail;
use super::gate::Gate;
use super::question::Question;
use super::reasons::Guess;
use super::script::{request_for_unknowns, script};
use super::solver::{Reply, Solver};

#[derive(Clone, Debug, PartialEq)]
pub enum Resolution {
    /// No input makes the goal true. These scripts, all unsatisfiable, show it.
    Impossible(Vec<String>),
    /// These inputs do, in real arithmetic. Any past the end of the list are 0.
    Found(Vec<u32>),
    /// With the reason, as the end of a sentence.
    Undecided(String),
}

pub fn search(question: &Question, solver: &mut impl Solver) -> Resolution {
    if question.goal == Wire::NO {
        return Resolution::Impossible(vec![script(question, &Detail::Identities)]);
    }
    if let Some(resolution) = rule_out(question, &Detail::Identities, solver) {
        return resolution;
    }
    let Origin::Apply(Gate::Or, alternatives) = &question.circuit[question.goal] else {
        return rule_out(question, &Detail::Sizes, solver)
            .unwrap_or_else(|| refine(question, solver));
    };
    // Most alternatives fall quickly by themselves, and the small ones are the easiest to meet.
    let mut parts: Vec<Question> =
        alternatives.iter().map(|&goal| Question::new(&question.circuit, goal)).collect();
    parts.sort_by_key(|part| part.goal);
    let mut scripts = Vec::new();
    for part in parts {
        match search(&part, solver) {
            Resolution::Impossible(more) => scripts.extend(more),
            other => return other,
        }
    }
    Resolution::Impossible(scripts)
}

/// Gives nothing if the solver has an answer. Without the bits of numbers, that is of no use.
fn rule_out(question: &Question, detail: &Detail, solver: &mut impl Solver) -> Option<Resolution> {
    let script = script(question, detail);
    match solver.solve(&script) {
        Reply::Unsatisfiable => Some(Resolution::Impossible(vec![script])),
        Reply::Unknown(reason) => Some(Resolution::Undecided(reason)),
        Reply::Satisfiable(_) => None,
    }
}

fn refine(question: &Question, solver: &mut impl Solver) -> Resolution {
    let nonsense = || Resolution::Undecided("the solver gave an answer that is none".to_owned());
    let mut detail = Detail::Bits;
    let mut round = 0;
    loop {
        let script = script(question, &detail);
        let words = match solver.solve(&format!("{script}{}", request_for_unknowns(question))) {
            Reply::Unsatisfiable => return Resolution::Impossible(vec![script]),
            Reply::Unknown(reason) => return Resolution::Undecided(reason),
            Reply::Satisfiable(words) => words,
        };
        let Some(guess) = Guess::new(question, &words) else { return nonsense() };
        if question.holds_for(&guess.inputs) {
            return Resolution::Found(guess.inputs);
        }
        let reasons = guess.reasons(question);
        if let Some(inputs) = climb(question, &guess, &reasons, round) {
            return Resolution::Found(inputs);
        }
        round += 1;

        // Each round tells more, so the rounds come to an end.
        let more = cheapest(question, &reasons.inventions);
        detail = match detail {
            Detail::Bits => Detail::Refined { exact: BTreeSet::new() },
            Detail::Refined { exact } if !more.is_subset(&exact) => {
                Detail::Refined { exact: &exact | &more }
            }
            _ => return nonsense(),
        };
    }
}

/// Arithmetic with a constant is far easier for a solver, and is often all that it lacks.
fn cheapest(question: &Question, results: &BTreeSet<Wire>) -> BTreeSet<Wire> {
    let circuit = &question.circuit;
    let has_constant = |result: &Wire| {
        circuit.operands(*result).iter().any(|&operand| circuit.constant(operand).is_some())
    };
    let cheap: BTreeSet<Wire> = results.iter().copied().filter(has_constant).collect();
    if cheap.is_empty() { results.clone() } else { cheap }
}
