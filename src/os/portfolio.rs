//! A portfolio of SMT solvers: all get each query at once, and the first answer wins.
//!
//! The first solver, which is z3 if there is one, works by abstraction refinement. That is quick on
//! logic and slow on geometry. The others get the query in exact arithmetic, where they do better.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::channel;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use followspec_prove::logic::{
    Prover, ProverSummary, Query, QueryResult, Solver, SolverResponse, solve, solve_exactly,
};

use super::solver::{SolverCommand, SolverProcess};

/// These join z3 if they are on the PATH.
const KNOWN_SOLVERS: [&str; 2] = ["bitwuzla", "cvc5"];

/// The solvers on the PATH, and then the user's. Fails if there is none, or if one of the user's
/// cannot be run.
pub fn find_solvers(added: &[SolverCommand]) -> Result<Vec<SolverCommand>> {
    let z3 = SolverCommand::z3();
    let z3_error = z3.check_installed().err();
    let mut solvers = Vec::from_iter(z3_error.is_none().then_some(z3));
    let known = KNOWN_SOLVERS.into_iter().map(SolverCommand::program);
    solvers.extend(known.filter(|solver| solver.check_installed().is_ok()));
    for solver in added {
        solver
            .check_installed()
            .with_context(|| format!("--solver: `{}` cannot be run", solver.name))?;
        if !solvers.contains(solver) {
            solvers.push(solver.clone());
        }
    }
    match z3_error {
        Some(error) if solvers.is_empty() => bail!(
            "a proof needs the solver z3 on the PATH, and it cannot be run: {error}\n\
             To get it, run `sudo apt install z3` or `brew install z3`. On Windows, unpack the zip \
             from https://github.com/Z3Prover/z3/releases and add its bin folder to the PATH."
        ),
        _ => Ok(solvers),
    }
}

/// The timeout is a total for all the queries given to one instance.
pub struct Portfolio<'a> {
    /// There is at least one.
    solvers: &'a [SolverCommand],
    started: Instant,
    deadline: Instant,
    /// How long the hardest query so far took.
    longest: Duration,
    summary: ProverSummary,
}

impl<'a> Portfolio<'a> {
    pub fn new(solvers: &'a [SolverCommand], timeout: Duration) -> Portfolio<'a> {
        let started = Instant::now();
        let (longest, summary) = Default::default();
        // An `Instant` cannot hold every duration, and nobody waits for a century.
        let deadline = started + timeout.min(Duration::from_secs(100 * 365 * 86_400));
        Portfolio { solvers, started, deadline, longest, summary }
    }

    /// The first answer, or else each solver's reason for having none, with the solver's index.
    fn race(&self, query: &Query) -> Vec<(usize, QueryResult)> {
        // The first solver refines an abstraction. Every solver but z3 gets the exact query.
        let first_exact = usize::from(self.solvers[0].is_z3());
        let exact = (first_exact..self.solvers.len()).map(|index| (index, true));
        let (sender, receiver) = channel();
        let is_cancelled = &AtomicBool::new(false);
        thread::scope(|scope| {
            for (index, is_exact) in [(0, false)].into_iter().chain(exact) {
                let (sender, command, deadline) =
                    (sender.clone(), &self.solvers[index], self.deadline);
                scope.spawn(move || {
                    let process = &mut SolverProcess { command, deadline, is_cancelled };
                    let result = if is_exact {
                        solve_exactly(query, process)
                    } else {
                        solve(query, process)
                    };
                    // The race may be over.
                    let _ = sender.send((index, result));
                });
            }
            drop(sender);
            let mut results = Vec::new();
            for (index, result) in receiver {
                let is_answer = !matches!(result, QueryResult::Unknown(_));
                results.push((index, result));
                if is_answer {
                    is_cancelled.store(true, Ordering::Relaxed);
                    break;
                }
            }
            results
        })
    }
}

impl Prover for Portfolio<'_> {
    fn decide(&mut self, query: &Query) -> QueryResult {
        let started = Instant::now();
        let mut reasons = Vec::new();
        for (index, result) in self.race(query) {
            let name = &self.solvers[index].name;
            let QueryResult::Unknown(reason) = result else {
                if started.elapsed() >= self.longest {
                    (self.longest, self.summary.solver) = (started.elapsed(), Some(name.clone()));
                }
                return result;
            };
            let is_timeout = reason == SolverResponse::TIMEOUT;
            if !is_timeout && self.solvers.len() > 1 {
                self.summary.dropped.entry(name.clone()).or_insert(reason.clone());
            }
            reasons.push((!is_timeout, index, reason));
        }
        QueryResult::Unknown(
            reasons.into_iter().min().map(|(.., reason)| reason).unwrap_or_default(),
        )
    }

    fn with_share_of_time<T>(&mut self, share: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        let (now, deadline) = (Instant::now(), self.deadline);
        self.deadline = now + deadline.saturating_duration_since(now).mul_f64(share);
        let result = work(self);
        self.deadline = deadline;
        result
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    fn summary(&self) -> ProverSummary {
        ProverSummary { seconds: self.started.elapsed().as_secs_f64(), ..self.summary.clone() }
    }
}

/// A script that is no query, such as a lemma's, goes to the first solver.
impl Solver for Portfolio<'_> {
    fn solve(&mut self, script: &str) -> SolverResponse {
        let (command, deadline) = (&self.solvers[0], self.deadline);
        self.summary.solver.get_or_insert_with(|| command.name.clone());
        SolverProcess { command, deadline, is_cancelled: &AtomicBool::new(false) }.solve(script)
    }
}
