//! Answers a question, telling the solver no more about numbers than it turns out to need.

use std::collections::BTreeSet;

use super::circuit::{Node, Wire};
use super::climb::local_search;
use super::detail::Abstraction;
use super::gate::Gate;
use super::question::Query;
use super::reasons::Candidate;
use super::script::{get_value_commands, to_smtlib};
use super::solver::{Solver, SolverResponse};

#[derive(Clone, Debug, PartialEq)]
pub enum QueryResult {
    /// No input makes the goal true. These scripts, all unsatisfiable, show it.
    Unsat(Vec<String>),
    /// These inputs do, in real arithmetic. Any past the end of the list are 0.
    Sat(Vec<u32>),
    /// With the reason, as the end of a sentence.
    Unknown(String),
}

pub fn solve(question: &Query, solver: &mut impl Solver) -> QueryResult {
    if question.goal == Wire::FALSE {
        return QueryResult::Unsat(vec![to_smtlib(question, &Abstraction::Identities)]);
    }
    if let Some(resolution) = try_unsat(question, &Abstraction::Identities, solver) {
        return resolution;
    }
    let Node::Apply(Gate::Or, alternatives) = &question.circuit[question.goal] else {
        return try_unsat(question, &Abstraction::Magnitudes, solver)
            .unwrap_or_else(|| refine(question, solver));
    };
    // Most alternatives fall quickly by themselves, and the small ones are the easiest to meet.
    let mut parts: Vec<Query> =
        alternatives.iter().map(|&goal| Query::new(&question.circuit, goal)).collect();
    parts.sort_by_key(|part| part.goal);
    let mut scripts = Vec::new();
    for part in parts {
        match solve(&part, solver) {
            QueryResult::Unsat(more) => scripts.extend(more),
            other => return other,
        }
    }
    QueryResult::Unsat(scripts)
}

/// Gives nothing if the solver has an answer. Without the bits of numbers, that is of no use.
fn try_unsat(
    question: &Query,
    detail: &Abstraction,
    solver: &mut impl Solver,
) -> Option<QueryResult> {
    let script = to_smtlib(question, detail);
    match solver.solve(&script) {
        SolverResponse::Unsat => Some(QueryResult::Unsat(vec![script])),
        SolverResponse::Unknown(reason) => Some(QueryResult::Unknown(reason)),
        SolverResponse::Sat(_) => None,
    }
}

fn refine(question: &Query, solver: &mut impl Solver) -> QueryResult {
    let nonsense = || QueryResult::Unknown("the solver gave an answer that is none".to_owned());
    let mut detail = Abstraction::Bits;
    let mut round = 0;
    loop {
        let script = to_smtlib(question, &detail);
        let words = match solver.solve(&format!("{script}{}", get_value_commands(question))) {
            SolverResponse::Unsat => return QueryResult::Unsat(vec![script]),
            SolverResponse::Unknown(reason) => return QueryResult::Unknown(reason),
            SolverResponse::Sat(words) => words,
        };
        let Some(guess) = Candidate::new(question, &words) else { return nonsense() };
        if question.is_satisfied_by(&guess.inputs) {
            return QueryResult::Sat(guess.inputs);
        }
        let reasons = guess.justify(question);
        if let Some(inputs) = local_search(question, &guess, &reasons, round) {
            return QueryResult::Sat(inputs);
        }
        round += 1;

        // Each round tells more, so the rounds come to an end.
        let more = cheapest_to_refine(question, &reasons.spurious);
        detail = match detail {
            Abstraction::Bits => Abstraction::Refined { exact: BTreeSet::new() },
            Abstraction::Refined { exact } if !more.is_subset(&exact) => {
                Abstraction::Refined { exact: &exact | &more }
            }
            _ => return nonsense(),
        };
    }
}

/// Arithmetic with a constant is far easier for a solver, and is often all that it lacks.
fn cheapest_to_refine(question: &Query, results: &BTreeSet<Wire>) -> BTreeSet<Wire> {
    let circuit = &question.circuit;
    let has_constant = |result: &Wire| {
        circuit.operands(*result).iter().any(|&operand| circuit.constant(operand).is_some())
    };
    let cheap: BTreeSet<Wire> = results.iter().copied().filter(has_constant).collect();
    if cheap.is_empty() { results.clone() } else { cheap }
}
