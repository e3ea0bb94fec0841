//! All that `.ci/prove` proves.

use anyhow::{Result, anyhow};
use followspec_check::property::{Scope, parse_properties};
use followspec_prove::logic::{Reply, Solver, lemmas};
use followspec_prove::{Conjecture, Proposition, Ruling, Theorem, prove};
use followspec_spec::{Call, Erratum, Law};

use crate::engine::{EngineTheorem, InstructionSet};
use crate::errata::ChangesOnly;
use crate::ir::Module;
use crate::model::TranslatedModel;

const EVERY_INPUT: &str = "every input and every reading";

pub enum Task {
    NoPanic,
    Carried,
    Arithmetic,
    Engine(EngineTheorem),
    Conjecture(Box<dyn Conjecture>),
}

impl Task {
    /// All but [`Task::NoPanic`], without which the rest would mean nothing.
    pub fn all() -> Result<Vec<Task>> {
        let mut tasks = vec![Task::Carried];
        for &law in Law::ALL {
            tasks.push(Task::Conjecture(Box::new(law)));
        }
        for &erratum in Erratum::ALL {
            tasks.push(Task::Conjecture(Box::new(ChangesOnly::as_listed(erratum))));
        }
        for quirk in quirks()? {
            tasks.push(Task::Conjecture(Box::new(quirk)));
        }
        for &call in Call::ALL {
            tasks.extend(InstructionSet::ALL.map(|set| Task::Engine(EngineTheorem { set, call })));
        }
        tasks.push(Task::Arithmetic);
        Ok(tasks)
    }

    pub fn name(&self) -> String {
        match self {
            Task::NoPanic => "model cannot panic, nor can a law".to_owned(),
            Task::Carried => {
                "translation that `followspec prove` carries is the model's".to_owned()
            }
            Task::Arithmetic => "arithmetic obeys all that the proofs assume of it".to_owned(),
            Task::Engine(theorem) => theorem.name(),
            Task::Conjecture(conjecture) => conjecture.name(),
        }
    }

    pub fn prove(
        &self,
        module: &Module,
        model: &TranslatedModel,
        solver: &mut impl Solver,
    ) -> Theorem {
        let (ruling, covers) = match self {
            Task::NoPanic => (model.never_panics(solver), EVERY_INPUT),
            Task::Carried => (model.is_carried(solver), EVERY_INPUT),
            Task::Arithmetic => (prove_lemmas(solver), "all numbers of IEEE 754"),
            Task::Engine(theorem) => {
                let ruling = theorem.prove(module, &model.translation, solver);
                let trouble = |error| Ruling::Undecided(format!("{error:#}"));
                (ruling.unwrap_or_else(trouble), EngineTheorem::COVERS)
            }
            Task::Conjecture(conjecture) => {
                return prove(conjecture.as_ref(), Ok(&model.translation), 0, solver);
            }
        };
        let (name, covers) = (self.name(), covers.to_owned());
        Theorem { name, covers, ruling, applies: Some(true), seconds: solver.seconds() }
    }
}

pub fn quirks() -> Result<Vec<Proposition>> {
    let text = include_str!("../../quirks.toml");
    let properties =
        parse_properties(text).map_err(|error| anyhow!("quirks.toml: {}", error.show(text)))?;
    let everywhere = |property| Proposition { property, scope: Scope::Extremes, reading: None };
    Ok(properties.into_iter().map(everywhere).collect())
}

fn prove_lemmas(solver: &mut impl Solver) -> Ruling {
    for lemma in lemmas() {
        match solver.solve(&lemma.script) {
            Reply::Unsatisfiable => {}
            Reply::Satisfiable(_) => {
                return Ruling::Undecided(format!("`{}` is false", lemma.claim));
            }
            Reply::Unknown(reason) => {
                return Ruling::Undecided(format!("{reason} on `{}`", lemma.claim));
            }
        }
    }
    Ruling::Proved(Vec::new())
}
