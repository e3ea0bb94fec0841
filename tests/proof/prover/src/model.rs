//! The model's translation, and what must be so before anything is proved with it.

use std::panic::catch_unwind;

use anyhow::{Context, Result, ensure};
use followspec_calls::Case;
use followspec_calls::generator::{Keep, shrink};
use followspec_calls::record::Writer;
use followspec_prove::logic::{Circuit, Gate, Question, Resolution, Solver, Wire, search};
use followspec_prove::{
    CallWires, MODEL_FINGERPRINT, Refutation, Ruling, Stale, Translation, any_input, case_of,
};
use followspec_prove_words::INPUT_WORDS;
use followspec_spec::{Call, Law};
use harness::CallWords;

use crate::ir::Module;
use crate::samples::sample;
use crate::translate::{Parameter, translate};

/// How many generated calls a translation must answer as the native code does.
pub const TRIALS: u64 = 10_000;

pub struct TranslatedModel {
    pub translation: Translation,
    /// For each call, when it panics. The translation means nothing there.
    panics: Vec<Question>,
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
            panics.push(Question::new(&model.circuit, model.panics));

            let first_verdict = model.output.len() - 2 * Law::ALL.len();
            for word in &mut model.output[first_verdict..] {
                *word = model.circuit.bit(*word, 0);
            }
            rows.push(whole.copy(&model.circuit, &model.output, Circuit::input));
        }
        let fingerprint = MODEL_FINGERPRINT.context("the model's source was not found")?.to_owned();
        let calls = rows.iter().map(|row| CallWires::from_row(row)).collect();
        Ok(TranslatedModel {
            translation: Translation { fingerprint, circuit: whole, calls },
            panics,
        })
    }

    /// Neither the model nor a law can panic.
    pub fn never_panics(&self, solver: &mut impl Solver) -> Ruling {
        for (&call, question) in Call::ALL.iter().zip(&self.panics) {
            match search(question, solver) {
                Resolution::Impossible(_) => {}
                Resolution::Undecided(reason) => return Ruling::Undecided(reason),
                Resolution::Found(inputs) => return replay_panic(&case_of(call, &inputs)),
            }
        }
        Ruling::Proved(Vec::new())
    }

    pub fn test_against_native_code(&self) -> Result<()> {
        for case in (0..TRIALS).map(sample) {
            let record = || Writer::default().question(&case);
            ensure!(
                self.translation.is_faithful_to(&case),
                "the model is mistranslated: {}",
                record()
            );
        }
        Ok(())
    }

    /// The translation that `followspec prove` carries is this one, in effect if not in form.
    pub fn is_carried(&self, solver: &mut impl Solver) -> Ruling {
        let Ok(carried) = Translation::carried() else {
            return Ruling::Undecided(Stale::REASON.to_owned());
        };
        for &call in Call::ALL {
            let mut circuit = Circuit::default();
            let input = any_input(&mut circuit);
            let [own, others] = [&self.translation, &carried]
                .map(|each| each.call(call, &input, &mut circuit).row());
            let differences: Vec<Wire> =
                own.into_iter().zip(others).map(|(a, b)| differ(&mut circuit, a, b)).collect();
            let goal = circuit.any(&differences);
            match search(&Question::new(&circuit, goal), solver) {
                Resolution::Impossible(_) => {}
                Resolution::Undecided(reason) => return Ruling::Undecided(reason),
                Resolution::Found(_) => return Ruling::Undecided(Stale::REASON.to_owned()),
            }
        }
        Ruling::Proved(Vec::new())
    }
}

fn differ(circuit: &mut Circuit, a: Wire, b: Wire) -> Wire {
    if circuit.is_flag(a) {
        return circuit.differ(a, b);
    }
    let same = circuit.apply(Gate::Same, &[a, b]);
    circuit.not(same)
}

fn replay_panic(case: &Case) -> Ruling {
    let panics = |case: &Case| catch_unwind(|| case.verdicts(&case.model()).count()).is_err();
    if !panics(case) {
        return Ruling::Undecided("a panic that the solver found did not happen".to_owned());
    }
    let case = shrink(case, Keep::default(), panics);
    let records = Writer::default().question(&case) + "\n";
    let explanation = "The model, or a law, panics on this call.\n".to_owned();
    Ruling::Refuted(Box::new(Refutation { case, records, explanation }))
}
