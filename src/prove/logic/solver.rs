//! The interface to an SMT solver, and the parser of its output. `followspec-os` implements it by
//! running z3.

use followspec_common::text::excerpt;

/// Part of z3's error message for `get-value` after `unsat`.
pub const NO_MODEL: &str = "model is not available";

/// Runs SMT-LIB scripts. The implementation enforces the time limit.
pub trait Solver {
    fn solve(&mut self, script: &str) -> SolverResponse;

    /// The time since the solver was created. Each theorem gets its own.
    fn elapsed_seconds(&self) -> f64;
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
            "sat" => {
                SolverResponse::Sat(output.split("#x").skip(1).flat_map(parse_hex_word).collect())
            }
            "timeout" => SolverResponse::timeout(),
            "unknown" => SolverResponse::Unknown("the solver gave up".to_owned()),
            line => SolverResponse::Unknown(format!("the solver said `{}`", excerpt(line))),
        }
    }

    pub fn timeout() -> SolverResponse {
        SolverResponse::Unknown(SolverResponse::TIMEOUT.to_owned())
    }
}

fn parse_hex_word(text: &str) -> Option<u32> {
    u32::from_str_radix(text.get(..8)?, 16).ok()
}
