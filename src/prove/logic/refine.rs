//! Decides a [`Query`] by counterexample-guided abstraction refinement (CEGAR).
//!
//! Exact floating-point arithmetic is slow for an SMT solver, so [`solve`] starts from the coarsest
//! [`Abstraction`]. `unsat` at any level is a proof. A model is checked by concrete evaluation; if
//! it is spurious, the operations that it relied on get axioms, or else exact semantics, and the solver
//! is asked again.

use std::collections::BTreeSet;

use super::abstraction::Abstraction;
use super::candidate::Candidate;
use super::circuit::{Circuit, Node, Wire};
use super::gate::Gate;
use super::smtlib::{get_value_commands, to_smtlib};
use super::solver::{Solver, SolverResponse};

/// Asks whether some input makes `goal` true. The circuit is cut down to the goal's cone.
pub struct Query {
    pub circuit: Circuit,
    pub goal: Wire,
}

impl Query {
    pub fn new(source: &Circuit, goal: Wire) -> Query {
        let mut circuit = Circuit::default();
        let goal = circuit.import(source, &[goal], Circuit::input)[0];
        Query { circuit, goal }
    }

    pub(super) fn is_satisfied_by(&self, inputs: &[u32]) -> bool {
        self.circuit.evaluate(inputs)[self.goal.index()] == 1
    }

    /// The wires whose values the solver chooses: inputs, and results of floating-point operations.
    pub(super) fn free_variables(&self) -> Vec<Wire> {
        let mut cone = self.circuit.cone(&[self.goal]);
        cone.retain(|&wire| {
            matches!(self.circuit[wire], Node::Input(_) | Node::Apply(Gate::Float(_), _))
        });
        cone
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum QueryResult<Input = Vec<u32>> {
    /// No input makes the goal true. The proof is these SMT-LIB scripts, all unsatisfiable.
    Unsat(Vec<String>),
    /// This input makes it true in exact arithmetic. In a list of words, those past the end are 0.
    Sat(Input),
    /// Holds the reason, as a clause.
    Unknown(String),
}

pub fn solve(query: &Query, solver: &mut impl Solver) -> QueryResult {
    if let Some(result) = try_unsat(query, &Abstraction::Identities, solver) {
        return result;
    }
    let Node::Apply(Gate::Or, disjuncts) = &query.circuit[query.goal] else {
        let coarsest =
            Abstraction::Refined { constrained: BTreeSet::new(), exact: BTreeSet::new() };
        return try_unsat(query, &Abstraction::Magnitudes, solver)
            .unwrap_or_else(|| refine(query, coarsest, solver));
    };
    // Case split: most disjuncts are quickly refuted alone, and small ones are easiest to satisfy.
    let mut parts: Vec<Query> =
        disjuncts.iter().map(|&goal| Query::new(&query.circuit, goal)).collect();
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

/// Decides the query with no abstraction, for a solver that is fast at floating-point arithmetic.
pub fn solve_exactly(query: &Query, solver: &mut impl Solver) -> QueryResult {
    refine(query, Abstraction::Exact, solver)
}

/// Returns `None` on `sat`, since a model over uninterpreted words gives no concrete input.
fn try_unsat(
    query: &Query,
    abstraction: &Abstraction,
    solver: &mut impl Solver,
) -> Option<QueryResult> {
    let script = to_smtlib(query, abstraction);
    match solver.solve(&script) {
        SolverResponse::Unsat => Some(QueryResult::Unsat(vec![script])),
        SolverResponse::Unknown(reason) => Some(QueryResult::Unknown(reason)),
        SolverResponse::Sat(_) => None,
    }
}

/// The refinement loop, over the abstractions whose models are bit vectors.
fn refine(query: &Query, mut abstraction: Abstraction, solver: &mut impl Solver) -> QueryResult {
    let invalid_model =
        || QueryResult::Unknown("the solver gave an answer that is none".to_owned());
    let mut round = 0;
    loop {
        let script = to_smtlib(query, &abstraction);
        let words = match solver.solve(&format!("{script}{}", get_value_commands(query))) {
            SolverResponse::Unsat => return QueryResult::Unsat(vec![script]),
            SolverResponse::Unknown(reason) => return QueryResult::Unknown(reason),
            SolverResponse::Sat(words) => words,
        };
        let Some(candidate) = Candidate::new(query, &words) else { return invalid_model() };
        if query.is_satisfied_by(&candidate.inputs) {
            return QueryResult::Sat(candidate.inputs);
        }
        let justification = candidate.justify();
        if let Some(inputs) = candidate.local_search(&justification, round) {
            return QueryResult::Sat(inputs);
        }
        round += 1;

        // Each round makes the abstraction strictly finer, so the loop terminates.
        let Abstraction::Refined { constrained, exact } = &mut abstraction else {
            return invalid_model();
        };
        let more = cheapest_to_refine(query, &justification.spurious);
        if !justification.spurious.is_subset(constrained) {
            constrained.extend(justification.operations);
        } else if !more.is_subset(exact) {
            exact.extend(more);
        } else {
            return invalid_model();
        }
    }
}

/// Prefers operations with a constant operand: they are far easier to solve, and often enough.
fn cheapest_to_refine(query: &Query, results: &BTreeSet<Wire>) -> BTreeSet<Wire> {
    let circuit = &query.circuit;
    let has_constant = |result: &Wire| {
        circuit.operands(*result).iter().any(|&operand| circuit.constant(operand).is_some())
    };
    let cheap: BTreeSet<Wire> = results.iter().copied().filter(has_constant).collect();
    if cheap.is_empty() { results.clone() } else { cheap }
}
