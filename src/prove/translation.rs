//! The model and its laws, translated into a circuit.
//!
//! The prover in tests/proof generates it by symbolic execution of the model's LLVM IR. An
//! installed binary has no IR, so it embeds `translation.json`, which `.ci/prove --write`
//! regenerates.

use followspec_calls::generator::CaseGenerator;
use followspec_calls::{Case, LawResults, LawSet};
use followspec_check::verify;
use followspec_prove_words::{INPUT_WORDS, OUTPUT_WORDS, encode_input, encode_output};
use followspec_spec::{Call, Law, Verdict};
use serde::{Deserialize, Serialize};

use crate::layout::WordSlot;
use crate::logic::{Circuit, Wire};

/// The hash of the model's source at build time, if the build script found that source.
pub const MODEL_FINGERPRINT: Option<&str> = option_env!("MODEL_FINGERPRINT");

/// The fingerprint does not cover the model's dependencies, so a translation is also tested on this
/// many calls when it is loaded.
const SPOT_CHECKS: u64 = 500;

#[derive(Serialize, Deserialize)]
pub struct Translation {
    /// The hash of the source that was translated.
    pub fingerprint: String,
    pub circuit: Circuit,
    /// In the order of [`Call::ALL`].
    pub calls: Vec<CallWires>,
}

/// The results of one call, as functions of the circuit's inputs.
#[derive(Serialize, Deserialize)]
pub struct CallWires {
    /// The input after decoding and encoding again: the fields of an absent part have their
    /// defaults.
    pub input: Vec<Wire>,
    pub output: Vec<Wire>,
    /// In the order of `Law::ALL`. Each has its verdict on the call alone, and then its verdict if it
    /// held on the last call of the history.
    pub laws: Vec<[VerdictWires; 2]>,
}

impl CallWires {
    /// All of the wires, in the order of the fields.
    pub fn to_vec(&self) -> Vec<Wire> {
        let verdicts = self.laws.iter().flatten().flat_map(|law| [law.applies, law.is_broken]);
        self.input.iter().chain(&self.output).copied().chain(verdicts).collect()
    }

    pub fn from_slice(wires: &[Wire]) -> CallWires {
        let (input, rest) = wires.split_at(INPUT_WORDS);
        let (output, verdicts) = rest.split_at(OUTPUT_WORDS);
        let verdict = |pair: &[Wire]| VerdictWires { applies: pair[0], is_broken: pair[1] };
        let laws = verdicts.chunks(4).map(|law| [verdict(law), verdict(&law[2..])]).collect();
        CallWires { input: input.to_vec(), output: output.to_vec(), laws }
    }
}

/// A [`Verdict`] as two Boolean wires.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct VerdictWires {
    pub applies: Wire,
    pub is_broken: Wire,
}

/// The translation may not match the model that this binary was built with.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error(
    "this program's translation of the model is not of the model that it was built with; in the \
     source, run `.ci/prove --write`, and build it again"
)]
pub struct StaleTranslationError;

impl Translation {
    pub fn embedded() -> Result<Translation, StaleTranslationError> {
        Translation::from_json(include_str!("translation.json"))
    }

    fn from_json(json: &str) -> Result<Translation, StaleTranslationError> {
        let translation: Translation =
            serde_json::from_str(json).map_err(|_| StaleTranslationError)?;
        let mut samples = (0..SPOT_CHECKS).map(|index| sample_case(0, index));
        let is_fresh = Some(translation.fingerprint.as_str()) == MODEL_FINGERPRINT
            && samples.all(|case| translation.matches_model(&case));
        if is_fresh { Ok(translation) } else { Err(StaleTranslationError) }
    }

    /// Copies one call into `circuit`, with `input` substituted for its input words.
    pub fn instantiate(&self, call: Call, input: &[Wire], circuit: &mut Circuit) -> CallWires {
        let roots = self.calls[call as usize].to_vec();
        CallWires::from_slice(&circuit.import(&self.circuit, &roots, |_, index| input[index]))
    }

    /// Whether the circuit gives the same output and verdicts for this case as the compiled model.
    pub fn matches_model(&self, case: &Case) -> bool {
        let input = encode_input(case.reading, case.before, case.world);
        let values = self.circuit.evaluate(&input);
        let wires = &self.calls[case.call as usize];
        let value = |wire: &Wire| values[wire.index()];

        let outcome = case.model();
        let native = encode_output(outcome.after, outcome.effects, outcome.rules);
        let translated: Vec<u32> = wires.output.iter().map(value).collect();
        let results = [LawSet::EMPTY, Law::ALL.iter().copied().collect()]
            .map(|held| LawResults::evaluate(&outcome, case, held));
        let mut verdicts = Law::ALL.iter().zip(&wires.laws).flat_map(|(&law, wires)| {
            results.iter().map(move |results| results.verdict(law)).zip(wires)
        });
        wires.input.iter().map(value).eq(input)
            && WordSlot::all_outputs().iter().all(|slot| slot.agrees(&native, &translated))
            && verdicts.all(|(verdict, law)| {
                (value(&law.applies) == 1) == (verdict != Verdict::DoesNotApply)
                    && (value(&law.is_broken) == 1) == (verdict == Verdict::Broken)
            })
    }
}

/// A generated case. Only the first of each `verify` batch is used, so that the call and the
/// reading vary from one index to the next.
pub fn sample_case(seed: u64, index: u64) -> Case {
    verify::generate_case(seed, index * CaseGenerator::BATCH_SIZE)
}

#[cfg(test)]
pub(crate) mod tests {
    use std::collections::HashSet;

    use followspec_spec::Rule;

    use super::*;

    const JSON: &str = include_str!("translation.json");

    pub fn embedded() -> Translation {
        Translation::embedded().expect("the model has changed, so run `.ci/prove --write`")
    }

    pub fn cases(seed: u64, count: u64) -> impl Iterator<Item = Case> {
        (0..count).map(move |index| sample_case(seed, index))
    }

    #[test]
    fn the_embedded_translation_matches_the_model() {
        let translation = embedded();
        let mut fired = HashSet::new();
        for case in cases(7, 5000) {
            assert!(translation.matches_model(&case), "{case:?}");
            fired.extend(case.model().rules.iter());
        }
        assert_eq!(fired.len(), Rule::ALL.len());
    }

    #[test]
    fn a_translation_of_another_source_is_stale() {
        let other = JSON.replace(&embedded().fingerprint, &"0".repeat(32));
        assert_eq!(Translation::from_json(&other).err(), Some(StaleTranslationError));
        assert_eq!(Translation::from_json("{}").err(), Some(StaleTranslationError));
    }

    #[test]
    fn a_translation_with_other_outputs_is_stale() {
        let word = |number: f32| format!("{{\"Word\":{}}}", number.to_bits());
        let other = JSON.replace(&word(0.4), &word(0.4001));
        assert_ne!(other, JSON);
        assert_eq!(Translation::from_json(&other).err(), Some(StaleTranslationError));
    }
}
