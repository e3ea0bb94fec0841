//! What a proof needs of an SMT solver.

/// Part of what z3 says when it is asked for the values of a script that is not satisfiable.
pub const NO_MODEL: &str = "model is not available";

/// Runs scripts of SMT-LIB. Whoever supplies it also keeps the time.
pub trait Solver {
    fn solve(&mut self, script: &str) -> SolverResponse;

    /// How long ago it was set to work. Each theorem gets a solver of its own.
    fn elapsed_seconds(&self) -> f64;
}

#[derive(Clone, Debug, PartialEq)]
pub enum SolverResponse {
    Unsat,
    /// With the words that the script asked for, in order.
    Sat(Vec<u32>),
    /// With the reason, as the end of a sentence.
    Unknown(String),
}

impl SolverResponse {
    /// Why a theorem is undecided, when more time might decide it.
    pub const TIMEOUT: &str = "the time ran out";

    /// Reads all that a solver printed, on both of its streams. After an error no answer counts: z3
    /// goes on, and may call a script unsatisfiable that it has not understood.
    pub fn parse(output: &str) -> SolverResponse {
        let is_said = |line: &&str| !line.is_empty() && !line.starts_with("WARNING");
        let mut lines = output.lines().map(str::trim).filter(is_said);
        let Some(first) = lines.next() else {
            return SolverResponse::Unknown("the solver ended without an answer".to_owned());
        };
        // A script asks for values before it knows that there are any.
        let is_expected = |line: &str| first != "sat" && line.contains(NO_MODEL);
        let is_error = |line: &&str| line.to_lowercase().contains("error") && !is_expected(line);
        match lines.find(is_error).filter(|_| !is_error(&first)).unwrap_or(first) {
            "unsat" => SolverResponse::Unsat,
            "sat" => {
                SolverResponse::Sat(output.split("#x").skip(1).flat_map(parse_hex_word).collect())
            }
            "timeout" => SolverResponse::timeout(),
            "unknown" => SolverResponse::Unknown("the solver gave up".to_owned()),
            line => SolverResponse::Unknown(format!(
                "the solver said `{}`",
                followspec_common::text::excerpt(line)
            )),
        }
    }

    pub fn timeout() -> SolverResponse {
        SolverResponse::Unknown(SolverResponse::TIMEOUT.to_owned())
    }
}

fn parse_hex_word(text: &str) -> Option<u32> {
    u32::from_str_radix(text.get(..8)?, 16).ok()
}
