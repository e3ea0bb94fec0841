//! The interfaces to SMT solvers, and the parser of their output. `followspec-os` implements them
//! with subprocesses.

use std::collections::BTreeMap;

use followspec_common::text::excerpt;

use super::refine::{Query, QueryResult};

/// Part of z3's error message for `get-value` after `unsat`.
pub const NO_MODEL: &str = "model is not available";

/// Runs SMT-LIB scripts. The implementation enforces the time limit.
pub trait Solver {
    fn solve(&mut self, script: &str) -> SolverResponse;
}

/// Decides the queries of one theorem, with one solver or several, within a time limit.
pub trait Prover {
    fn decide(&mut self, query: &Query) -> QueryResult;

    /// Runs `work` with this fraction of the time that is left as its limit.
    fn with_share_of_time<T>(&mut self, _share: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        work(self)
    }

    /// For work that takes time, but no solver.
    fn has_time(&self) -> bool {
        true
    }

    fn summary(&self) -> ProverSummary {
        ProverSummary::default()
    }
}

/// What a [`Prover`] has done so far.
#[derive(Clone, Debug, Default)]
pub struct ProverSummary {
    pub seconds: f64,
    /// The solver that answered the query that took longest.
    pub solver: Option<String>,
    /// The solvers that failed on some query, each with its first reason, as a clause.
    pub dropped: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SolverResponse {
    Unsat,
    /// Holds the words that the script asked for with `get-value`, in order.
    Sat(Vec<u32>),
    /// Holds the reason, as a clause.
    Unknown(String),
}

impl SolverResponse {
    /// The reason given for a timeout.
    pub const TIMEOUT: &str = "the time ran out";

    /// Parses a solver's interleaved stdout and stderr. Any error voids the answer: z3 carries on
    /// after one, and may report `unsat` for a script that it did not understand.
    pub fn parse(output: &str) -> SolverResponse {
        let is_significant = |line: &&str| !line.is_empty() && !line.starts_with("WARNING");
        let mut lines = output.lines().map(str::trim).filter(is_significant);
        let Some(first) = lines.next() else {
            return SolverResponse::Unknown("the solver ended without an answer".to_owned());
        };
        // A script has `get-value` commands whether or not it turns out to be satisfiable.
        let is_expected = |line: &str| first != "sat" && line.contains(NO_MODEL);
        let is_error = |line: &&str| line.to_lowercase().contains("error") && !is_expected(line);
        match lines.find(is_error).filter(|_| !is_error(&first)).unwrap_or(first) {
            "unsat" => SolverResponse::Unsat,
            "sat" => SolverResponse::Sat(
                output.split(['(', ')', ' ', '\n', '\r']).flat_map(parse_word).collect(),
            ),
            "timeout" => SolverResponse::timeout(),
            "unknown" => SolverResponse::Unknown("the solver gave up".to_owned()),
            line => SolverResponse::Unknown(format!("the solver said `{}`", excerpt(line))),
        }
    }

    pub fn timeout() -> SolverResponse {
        SolverResponse::Unknown(SolverResponse::TIMEOUT.to_owned())
    }
}

/// A bit vector, in any of SMT-LIB's notations: `#x…`, `#b…`, or the `bv…` of `(_ bv… 32)`.
fn parse_word(token: &str) -> Option<u32> {
    let notations = [("#x", 16), ("#b", 2), ("bv", 10)];
    notations
        .iter()
        .find_map(|&(prefix, radix)| u32::from_str_radix(token.strip_prefix(prefix)?, radix).ok())
}
