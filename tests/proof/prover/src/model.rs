//! Translates the model into a circuit, and validates the result: the model cannot panic, the
//! circuit agrees with the native code, and the embedded translation is equivalent to it.

use std::panic::catch_unwind;

use anyhow::{Context, Result, ensure};
use followspec_calls::generator::{RandomSource, Rng, ShrinkOptions, shrink};
use followspec_calls::record::Writer;
use followspec_calls::{Case, LawResults, LawSet, Step};
use followspec_prove::logic::{Circuit, Gate, Query, QueryResult, Solver, Wire, solve};
use followspec_prove::{
    CallWires, Counterexample, MODEL_FINGERPRINT, ProofStatus, StaleTranslationError, Translation,
    decode_case, sample_case, symbolic_input,
};
use followspec_prove_words::{INPUT_WORDS, encode_input};
use followspec_spec::{Call, Law};
use harness::CallWords;

use crate::ir::Module;
use crate::translate::{Parameter, translate};

/// The number of generated calls on which a translation is compared with the native code.
const SPOT_CHECKS: u64 = 10_000;

pub struct TranslatedModel {
    pub translation: Translation,
    /// For each call, the condition under which it panics. The translation is meaningless there.
    panics: Vec<Query>,
}

impl TranslatedModel {
    pub fn new(module: &Module) -> Result<TranslatedModel> {
        let mut combined = Circuit::default();
        let mut call_wires = Vec::new();
        let mut panics = Vec::new();
        for &call in Call::ALL {
            let output = Parameter::Output(size_of::<CallWords>() / size_of::<u32>());
            let parameters =
                [Parameter::Input(INPUT_WORDS), Parameter::Integer(call as usize), output];
            let mut model = translate(module, "@model", &parameters)?;
            panics.push(Query::new(&model.circuit, model.panics));

            let first_verdict = model.output.len() - 4 * Law::ALL.len();
            for word in &mut model.output[first_verdict..] {
                *word = model.circuit.bit(*word, 0);
            }
            call_wires.push(combined.import(&model.circuit, &model.output, Circuit::input));
        }
        let fingerprint = MODEL_FINGERPRINT.context("the model's source was not found")?.to_owned();
        let calls = call_wires.iter().map(|wires| CallWires::from_slice(wires)).collect();
        Ok(TranslatedModel {
            translation: Translation { fingerprint, circuit: combined, calls },
            panics,
        })
    }

    /// Proves that neither the model nor a law can panic.
    pub fn prove_no_panic(&self, solver: &mut impl Solver) -> ProofStatus {
        for (&call, query) in Call::ALL.iter().zip(&self.panics) {
            match solve(query, solver) {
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

    /// Proves that the translation embedded in `followspec prove` is logically equivalent to this
    /// one.
    pub fn prove_embedded_is_equivalent(&self, solver: &mut impl Solver) -> ProofStatus {
        let Ok(embedded) = Translation::embedded() else {
            return ProofStatus::Undecided(StaleTranslationError.to_string());
        };
        for &call in Call::ALL {
            let mut circuit = Circuit::default();
            let input = symbolic_input(&mut circuit);
            let [fresh, stored] = [&self.translation, &embedded]
                .map(|each| each.instantiate(call, &input, &mut circuit).to_vec());
            let differences: Vec<Wire> =
                fresh.into_iter().zip(stored).map(|(a, b)| differs(&mut circuit, a, b)).collect();
            let goal = circuit.any(&differences);
            match solve(&Query::new(&circuit, goal), solver) {
                QueryResult::Unsat(_) => {}
                QueryResult::Unknown(reason) => return ProofStatus::Undecided(reason),
                QueryResult::Sat(_) => {
                    return ProofStatus::Undecided(StaleTranslationError.to_string());
                }
            }
        }
        ProofStatus::Proved(Vec::new())
    }
}

/// A call for differential testing of a translation against the native code. Most are the calls of
/// `verify`, which lie on thresholds. Some have words overwritten with noise.
pub(crate) fn sample(index: u64) -> Case {
    let case = sample_case(1, index);
    let mut random = Rng::new(2, index);
    let mut words = encode_input(case.reading, case.before, case.world);
    if random.chance(8) {
        for _ in 0..random.below(INPUT_WORDS as u32) {
            words[random.below(INPUT_WORDS as u32) as usize] = random.bits();
        }
    }
    decode_case(case.call, &words)
}

fn differs(circuit: &mut Circuit, a: Wire, b: Wire) -> Wire {
    if circuit.is_bool(a) {
        return circuit.xor(a, b);
    }
    let same = circuit.apply(Gate::WordEqual, &[a, b]);
    circuit.not(same)
}

fn replay_panic(case: &Case) -> ProofStatus {
    let panics = |case: &Case| {
        let held = [LawSet::EMPTY, Law::ALL.iter().copied().collect()];
        catch_unwind(|| held.map(|held| LawResults::evaluate(&case.model(), case, held))).is_err()
    };
    if !panics(case) {
        return ProofStatus::Undecided("a panic that the solver found did not happen".to_owned());
    }
    let case = shrink(case, ShrinkOptions::default(), panics);
    let records = Writer::default().format_question(&case) + "\n";
    let history = vec![Step::new(case, case.unchanged_outcome())];
    let explanation = "The model, or a law, panics on this call.\n".to_owned();
    ProofStatus::Refuted(Box::new(Counterexample { history, records, explanation }))
}
