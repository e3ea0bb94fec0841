//! `followspec prove`: proves the laws or the user's properties with SMT solvers.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;
use followspec_common::text::parse_seconds;
use followspec_common::verdict::Status;
use followspec_common::workers::Workers;
use followspec_os::portfolio::{Portfolio, find_solvers};
use followspec_os::solver::SolverCommand;
use followspec_os::threads::Threads;
use followspec_prove::{
    Conjecture, PropertyConjecture, ProveReport, StaleTranslationError, Translation, export_smtlib,
    prove,
};
use followspec_spec::Law;

use crate::args::{AllowUnjudgedArgs, GlobalArgs, PropertyArgs, ScopeArgs};
use crate::files::{OutputFile, OutputPath};
use crate::progress;
use crate::terminal::{self, PALETTE};

/// Prove the laws, or your own properties, for every call and history
///
/// It needs the solver z3 on the PATH, and also uses bitwuzla and cvc5 if they are there. Each answer
/// is proved, refuted with a small record or the shortest history, vacuous if nothing meets a premise,
/// or undecided. The laws are proved for every input and reading, and a property for ordinary calls
/// under the reading in use. The exit status is 1 if anything is refuted or vacuous, and otherwise 2 if
/// anything is undecided.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec prove
  followspec prove --property 'fired(temp.fly) implies after.gravity' --extremes
  followspec prove --property 'previous(fired(party.return)) and not first implies not fired(fixed.leif)'
  followspec prove --properties mine.toml --reading observed --timeout 600")]
pub struct ProveCommand {
    #[command(flatten)]
    properties: PropertyArgs,
    #[command(flatten)]
    scope: ScopeArgs,
    /// Leave a theorem undecided after this long
    #[arg(long, value_name = "S", default_value = "60", value_parser = parse_seconds)]
    timeout: Duration,
    /// Add a solver: any program that reads SMT-LIB on its standard input. Can be repeated
    #[arg(long = "solver", value_name = "COMMAND", value_parser = SolverCommand::parse)]
    solvers: Vec<SolverCommand>,
    /// Write the questions in SMT-LIB, for another solver
    #[arg(long, value_name = "FILE")]
    smt: Option<OutputPath>,
    /// Write the counterexamples, as records
    #[arg(long, value_name = "FILE")]
    save: Option<OutputPath>,
    #[command(flatten)]
    unjudged: AllowUnjudgedArgs,
}

impl ProveCommand {
    pub fn run(self, global: &GlobalArgs) -> Result<Status> {
        let conjectures = self.conjectures(global)?;
        let translation = Translation::embedded();
        let translation = translation.as_ref().map_err(|&stale| stale);
        let (smt, saved) = (OutputFile::create(&self.smt)?, OutputFile::create(&self.save)?);

        // The SMT-LIB export is for another solver, so it is written even if none is installed.
        let solvers = find_solvers(&self.solvers);
        let mut report = ProveReport { theorems: Vec::new(), reading: conjectures[0].reading() };
        if let Ok(solvers) = &solvers {
            self.prove_all(&conjectures, translation, solvers, global, &mut report)?;
        }
        if let (Some(file), Ok(translation)) = (smt, translation) {
            file.write_and_finish(export_smtlib(&conjectures, &report.theorems, translation))?;
        }
        solvers?;
        if let (Some(file), Some(records)) = (saved, report.counterexample_records()) {
            file.write_and_finish(records)?;
        }
        global.print_report(&report, &self.unjudged.allow)
    }

    fn conjectures(&self, global: &GlobalArgs) -> Result<Vec<Box<dyn Conjecture>>> {
        let mut conjectures: Vec<Box<dyn Conjecture>> = Vec::new();
        let (scope, reading) = (self.scope.scope(), Some(global.call_reading()));
        for property in self.properties.load()? {
            conjectures.push(Box::new(PropertyConjecture { property, scope, reading }));
        }
        if conjectures.is_empty() {
            for &law in Law::ALL {
                conjectures.push(Box::new(law));
            }
        }
        Ok(conjectures)
    }

    /// Proves in parallel, and prints each result as soon as it and all earlier ones are ready.
    fn prove_all(
        &self,
        conjectures: &[Box<dyn Conjecture>],
        translation: Result<&Translation, StaleTranslationError>,
        solvers: &[SolverCommand],
        global: &GlobalArgs,
        report: &mut ProveReport,
    ) -> Result<()> {
        let total = conjectures.len() as u64;
        let bar = progress::bar(Some(total), "theorems");
        let work = |index: u64| {
            let conjecture = conjectures[index as usize].as_ref();
            prove(conjecture, translation, global.seed, &mut Portfolio::new(solvers, self.timeout))
        };
        // Each theorem keeps a core busy for each solver.
        let threads = Threads((global.threads().0 / solvers.len()).max(1));
        let flow = threads.map_ordered(0..total, work, |theorem| {
            let row = report.add(theorem, PALETTE);
            bar.inc(1);
            let printed = if global.json { Ok(()) } else { bar.suspend(|| terminal::print(row)) };
            printed.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        flow.break_value().map_or(Ok(()), |error| Err(error.into()))
    }
}
