//! The list of theorems that `.ci/prove` proves, and how each is discharged.

use anyhow::{Result, anyhow};
use followspec_check::property::{Scope, parse_properties};
use followspec_prove::logic::{Prover, Solver, SolverResponse, lemmas};
use followspec_prove::{Conjecture, ProofResult, ProofStatus, PropertyConjecture, prove};
use followspec_spec::{Call, Erratum, Law};

use crate::engine::{EngineTheorem, InstructionSet};
use crate::errata::FrameCondition;
use crate::ir::Module;
use crate::model::TranslatedModel;

const EVERY_INPUT: &str = "every input and every reading";

pub enum Task {
    NoPanic,
    EmbeddedTranslation,
    FloatAxioms,
    Engine(EngineTheorem),
    Conjecture(Box<dyn Conjecture>),
}

impl Task {
    /// Every task but [`Task::NoPanic`], which runs first because the others assume it.
    pub fn all() -> Result<Vec<Task>> {
        let mut tasks = vec![Task::EmbeddedTranslation];
        for &law in Law::ALL {
            tasks.push(Task::Conjecture(Box::new(law)));
        }
        for &erratum in Erratum::ALL {
            tasks.push(Task::Conjecture(Box::new(FrameCondition::from_catalogue(erratum))));
        }
        for quirk in quirks()? {
            tasks.push(Task::Conjecture(Box::new(quirk)));
        }
        for &call in Call::ALL {
            tasks.extend(InstructionSet::ALL.map(|set| Task::Engine(EngineTheorem { set, call })));
        }
        tasks.push(Task::FloatAxioms);
        Ok(tasks)
    }

    pub fn name(&self) -> String {
        match self {
            Task::NoPanic => "model cannot panic, nor can a law".to_owned(),
            Task::EmbeddedTranslation => {
                "translation that `followspec prove` carries is the model's".to_owned()
            }
            Task::FloatAxioms => "arithmetic obeys all that the proofs assume of it".to_owned(),
            Task::Engine(theorem) => theorem.name(),
            Task::Conjecture(conjecture) => conjecture.name(),
        }
    }

    pub fn prove(
        &self,
        module: &Module,
        model: &TranslatedModel,
        solver: &mut (impl Solver + Prover),
    ) -> ProofResult {
        let (status, domain) = match self {
            Task::NoPanic => (model.prove_no_panic(solver), EVERY_INPUT),
            Task::EmbeddedTranslation => (model.prove_embedded_is_equivalent(solver), EVERY_INPUT),
            Task::FloatAxioms => (prove_lemmas(solver), "all numbers of IEEE 754"),
            Task::Engine(theorem) => {
                let status = theorem.prove(module, &model.translation, solver);
                let undecided = |error| ProofStatus::Undecided(format!("{error:#}"));
                (status.unwrap_or_else(undecided), EngineTheorem::DOMAIN)
            }
            Task::Conjecture(conjecture) => {
                return prove(conjecture.as_ref(), Ok(&model.translation), 0, solver);
            }
        };
        let (name, domain) = (self.name(), domain.to_owned());
        ProofResult {
            name,
            domain,
            status,
            applies: Some(true),
            induction: None,
            prover: solver.summary(),
        }
    }
}

pub fn quirks() -> Result<Vec<PropertyConjecture>> {
    let text = include_str!("../../quirks.toml");
    let properties =
        parse_properties(text).map_err(|error| anyhow!("quirks.toml: {}", error.render(text)))?;
    let everywhere =
        |property| PropertyConjecture { property, scope: Scope::Extremes, reading: None };
    Ok(properties.into_iter().map(everywhere).collect())
}

fn prove_lemmas(solver: &mut impl Solver) -> ProofStatus {
    for lemma in lemmas() {
        match solver.solve(&lemma.script) {
            SolverResponse::Unsat => {}
            SolverResponse::Sat(_) => {
                return ProofStatus::Undecided(format!("`{}` is false", lemma.claim));
            }
            SolverResponse::Unknown(reason) => {
                return ProofStatus::Undecided(format!("{reason} on `{}`", lemma.claim));
            }
        }
    }
    ProofStatus::Proved(Vec::new())
}
