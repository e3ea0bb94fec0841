//! The model's translation, and what must be so before anything is proved with it.

use std::panic::catch_unwind;

use anyhow::{Context, Result, ensure};
use followspec_calls::Case;
use followspec_calls::generator::{ShrinkOptions, shrink};
use followspec_calls::record::Writer;
use followspec_prove::logic::{Circuit, Gate, Query, QueryResult, Solver, Wire, solve};
use followspec_prove::{
    CallWires, Counterexample, MODEL_FINGERPRINT, ProofStatus, StaleTranslationError, Translation,
    decode_case, symbolic_input,
};
use followspec_prove_words::INPUT_WORDS;
use followspec_spec::{Call, Law};
use harness::CallWords;

use crate::ir::Module;
use crate::samples::sample;
use crate::translate::{Parameter, translate};

/// How many generated calls a translation must answer as the native code does.
pub const SPOT_CHECKS: u64 = 10_000;

pub struct TranslatedModel {
    pub translation: Translation,
    /// For each call, when it panics. The translation means nothing there.
    panics: Vec<Query>,
}

impl TranslatedModel {
    pub fn new(module: &Module) -> Result<TranslatedModel> {
        let mut whole = Circuit::default();
        let mut rows = Vec::new();
        let mut panics = Vec::new();
        for &call in Call::ALL {
            let output = Parameter::Output(size_of::<CallWords>() / size_of::<u32>());
            let parameters =
                [Parameter::Input(INPUT_WORDS), Parameter::Integer(call as usize), output];
            let mut model = translate(module, "@model", &parameters)?;
            panics.push(Query::new(&model.circuit, model.panics));

            let first_verdict = model.output.len() - 2 * Law::ALL.len();
            for word in &mut model.output[first_verdict..] {
                *word = model.circuit.bit(*word, 0);
            }
            rows.push(whole.import(&model.circuit, &model.output, Circuit::input));
        }
        let fingerprint = MODEL_FINGERPRINT.context("the model's source was not found")?.to_owned();
        let calls = rows.iter().map(|row| CallWires::from_slice(row)).collect();
        Ok(TranslatedModel {
            translation: Translation { fingerprint, circuit: whole, calls },
            panics,
        })
    }

    /// Neither the model nor a law can panic.
    pub fn prove_no_panic(&self, solver: &mut impl Solver) -> ProofStatus {
        for (&call, question) in Call::ALL.iter().zip(&self.panics) {
            match solve(question, solver) {
                QueryResult::Unsat(_) => {}
                QueryResult::Unknown(reason) => return ProofStatus::Undecided(reason),
                QueryResult::Sat(inputs) => return replay_panic(&decode_case(call, &inputs)),
            }
        }
        ProofStatus::Proved(Vec::new())
    }

    pub fn test_against_native_code(&self) -> Result<()> {
        for case in (0..SPOT_CHECKS).map(sample) {
            let record = || Writer::default().format_question(&case);
            ensure!(
                self.translation.matches_model(&case),
                "the model is mistranslated: {}",
                record()
            );
        }
        Ok(())
    }

    /// The translation that `followspec prove` carries is this one, in effect if not in form.
    pub fn prove_embedded_is_equivalent(&self, solver: &mut impl Solver) -> ProofStatus {
        let Ok(carried) = Translation::embedded() else {
            return ProofStatus::Undecided(StaleTranslationError::REASON.to_owned());
        };
        for &call in Call::ALL {
            let mut circuit = Circuit::default();
            let input = symbolic_input(&mut circuit);
            let [own, others] = [&self.translation, &carried]
                .map(|each| each.instantiate(call, &input, &mut circuit).to_vec());
            let differences: Vec<Wire> =
                own.into_iter().zip(others).map(|(a, b)| differs(&mut circuit, a, b)).collect();
            let goal = circuit.any(&differences);
            match solve(&Query::new(&circuit, goal), solver) {
                QueryResult::Unsat(_) => {}
                QueryResult::Unknown(reason) => return ProofStatus::Undecided(reason),
                QueryResult::Sat(_) => {
                    return ProofStatus::Undecided(StaleTranslationError::REASON.to_owned());
                }
            }
        }
        ProofStatus::Proved(Vec::new())
    }
}

fn differs(circuit: &mut Circuit, a: Wire, b: Wire) -> Wire {
    if circuit.is_bool(a) {
        return circuit.xor(a, b);
    }
    let same = circuit.apply(Gate::Same, &[a, b]);
    circuit.not(same)
}

fn replay_panic(case: &Case) -> ProofStatus {
    let panics = |case: &Case| catch_unwind(|| case.law_verdicts(&case.model()).count()).is_err();
    if !panics(case) {
        return ProofStatus::Undecided("a panic that the solver found did not happen".to_owned());
    }
    let case = shrink(case, ShrinkOptions::default(), panics);
    let records = Writer::default().format_question(&case) + "\n";
    let explanation = "The model, or a law, panics on this call.\n".to_owned();
    ProofStatus::Refuted(Box::new(Counterexample { case, records, explanation }))
}
