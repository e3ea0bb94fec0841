//! What a proof needs of an SMT solver.

/// Runs scripts of SMT-LIB. Whoever supplies it also keeps the time.
pub trait Solver {
    fn solve(&mut self, script: &str) -> Reply;

    /// How long ago it was set to work. Each theorem gets a solver of its own.
    fn seconds(&self) -> f64;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Unsatisfiable,
    /// With the words that the script asked for, in order.
    Satisfiable(Vec<u32>),
    /// With the reason, as the end of a sentence.
    Unknown(String),
}

impl Reply {
    /// Reads what a solver printed. Only the first line can be its verdict: z3 goes on after an
    /// error, and may then call a script unsatisfiable that it has not understood.
    pub fn read(output: &str) -> Reply {
        match output.lines().next().map(str::trim) {
            Some("unsat") => Reply::Unsatisfiable,
            Some("sat") => Reply::Satisfiable(output.split("#x").skip(1).flat_map(word).collect()),
            Some("timeout") => Reply::out_of_time(),
            Some("unknown") => Reply::Unknown("the solver gave up".to_owned()),
            Some(line) => Reply::Unknown(format!("the solver said {}", crate::text::excerpt(line))),
            None => Reply::Unknown("the solver ended without an answer".to_owned()),
        }
    }

    pub fn out_of_time() -> Reply {
        Reply::Unknown("the time ran out".to_owned())
    }
}

fn word(text: &str) -> Option<u32> {
    u32::from_str_radix(text.get(..8)?, 16).ok()
}
