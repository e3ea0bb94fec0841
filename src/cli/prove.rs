use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use followspec::parallel::Workers;
use followspec::prove::{
    Conjecture, Proposition, ProveReport, Stale, Theorem, Translation, prove, smt_file,
};
use followspec::spec::{Law, Reading};
use followspec::text::duration;

use super::files::OutputFile;
use super::flags::Shared;
use super::properties::{PropertyFlags, ScopeFlag};
use super::solver::Z3;
use super::terminal::{self, Held};

/// Prove the laws, or your own properties, for every call
///
/// It needs the solver z3 on the PATH. Each answer is proved, refuted with a small record, or
/// undecided. The laws are proved for every input and reading, and a property for ordinary calls
/// under the reading in use. The exit status is 1 if anything is refuted, and otherwise 2 if
/// anything is undecided.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  followspec prove
  followspec prove --property 'fired(temp.fly) implies after.gravity' --extremes
  followspec prove --properties mine.toml --reading observed --timeout 600")]
pub struct ProveCommand {
    #[command(flatten)]
    properties: PropertyFlags,
    #[command(flatten)]
    scope: ScopeFlag,
    /// Leave a theorem undecided after this long
    #[arg(long, value_name = "S", default_value = "60", value_parser = duration)]
    timeout: Duration,
    /// Write the questions in SMT-LIB, for another solver
    #[arg(long, value_name = "FILE")]
    smt: Option<PathBuf>,
    /// Write the counterexamples, as records
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl ProveCommand {
    pub fn run(self, shared: &Shared) -> Held {
        let conjectures = self.conjectures(shared)?;
        let translation = Translation::carried();
        let translation = translation.as_ref().map_err(|&stale| stale);
        let [smt, saved] = self.properties.outputs([&self.smt, &self.save])?;

        // The questions are for another solver, so they are written even if z3 is missing.
        let installed = Z3::check_installed();
        let mut report = ProveReport { theorems: Vec::new() };
        if installed.is_ok() {
            report.theorems = self.theorems(&conjectures, translation, shared);
        }
        if let (Some(file), Ok(translation)) = (smt, translation) {
            fill(file, smt_file(&conjectures, &report.theorems, translation))?;
        }
        installed?;
        if let Some(file) = saved.filter(|_| report.refutes_any()) {
            fill(file, report.records())?;
        }

        let held = terminal::show(&report, shared.json)?;
        match translation {
            _ if held || report.refutes_any() => Ok(held),
            Err(Stale) => bail!(Stale::REASON),
            Ok(_) => {
                bail!("not all is decided: try a longer --timeout, or another solver with --smt")
            }
        }
    }

    fn conjectures(&self, shared: &Shared) -> Result<Vec<Box<dyn Conjecture>>> {
        let mut conjectures: Vec<Box<dyn Conjecture>> = Vec::new();
        let reading = Some(shared.choice().apply(Reading::DOCUMENTED));
        for property in self.properties.read()? {
            conjectures.push(Box::new(Proposition {
                property,
                scope: self.scope.scope(),
                reading,
            }));
        }
        if conjectures.is_empty() {
            for &law in Law::ALL {
                conjectures.push(Box::new(law));
            }
        }
        Ok(conjectures)
    }

    fn theorems(
        &self,
        conjectures: &[Box<dyn Conjecture>],
        translation: Result<&Translation, Stale>,
        shared: &Shared,
    ) -> Vec<Theorem> {
        let total = conjectures.len() as u64;
        let bar = terminal::progress(Some(total), "theorems");
        let work = |index: u64| {
            let conjecture = conjectures[index as usize].as_ref();
            prove(conjecture, translation, shared.seed, &mut Z3::start(self.timeout))
        };
        let mut theorems = Vec::new();
        let _ = shared.threads().in_order::<_, ()>(0..total, work, |theorem| {
            theorems.push(theorem);
            bar.inc(1);
            ControlFlow::Continue(())
        });
        theorems
    }
}

fn fill(mut file: OutputFile, text: String) -> Result<()> {
    file.write(text)?;
    file.finish()
}
