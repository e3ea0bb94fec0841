//! The model and its laws as a circuit.
//!
//! The prover in tests/proof makes it from the compiled model. An installed program cannot do that,
//! so it carries one, which `.ci/prove --write` renews.

use serde::{Deserialize, Serialize};

use super::layout::WordSlot;
use super::logic::{Circuit, Wire};
use super::samples::sample_case;
use followspec_calls::Case;
use followspec_prove_words::{INPUT_WORDS, OUTPUT_WORDS, encode_input, encode_output};
use followspec_spec::{Call, Verdict};

/// Of the source of the model that this program was built with, if the build could find that.
pub const MODEL_FINGERPRINT: Option<&str> = option_env!("MODEL_FINGERPRINT");

/// The fingerprint does not cover the model's dependencies, so a translation is also tried out.
const SPOT_CHECKS: u64 = 500;

#[derive(Serialize, Deserialize)]
pub struct Translation {
    /// Of the source that it was made from.
    pub fingerprint: String,
    pub circuit: Circuit,
    /// In the order of [`Call::ALL`].
    pub calls: Vec<CallWires>,
}

/// What one call makes of the input words.
#[derive(Serialize, Deserialize)]
pub struct CallWires {
    /// The input as the call sees it, in which the fields of an absent part have their defaults.
    pub seen: Vec<Wire>,
    /// The words of its answer.
    pub answer: Vec<Wire>,
    /// In the order of `Law::ALL`.
    pub laws: Vec<VerdictWires>,
}

impl CallWires {
    /// All of the wires, in the order of the fields.
    pub fn to_vec(&self) -> Vec<Wire> {
        let verdicts = self.laws.iter().flat_map(|law| [law.applies, law.is_broken]);
        self.seen.iter().chain(&self.answer).copied().chain(verdicts).collect()
    }

    pub fn from_slice(row: &[Wire]) -> CallWires {
        let (seen, rest) = row.split_at(INPUT_WORDS);
        let (answer, verdicts) = rest.split_at(OUTPUT_WORDS);
        let law = |pair: &[Wire]| VerdictWires { applies: pair[0], is_broken: pair[1] };
        let laws = verdicts.chunks(2).map(law).collect();
        CallWires { seen: seen.to_vec(), answer: answer.to_vec(), laws }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct VerdictWires {
    pub applies: Wire,
    pub is_broken: Wire,
}

/// A translation that is not known to be of the model in hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StaleTranslationError;

impl StaleTranslationError {
    /// As the end of a sentence.
    pub const REASON: &str = "this program's translation of the model is not of the model that it \
        was built with; in the source, run `.ci/prove --write`, and build it again";
}

impl Translation {
    pub fn embedded() -> Result<Translation, StaleTranslationError> {
        Translation::from_json(include_str!("translation.json"))
    }

    pub fn from_json(json: &str) -> Result<Translation, StaleTranslationError> {
        let translation: Translation =
            serde_json::from_str(json).map_err(|_| StaleTranslationError)?;
        let mut trials = (0..SPOT_CHECKS).map(|index| sample_case(0, index));
        let is_fresh = Some(translation.fingerprint.as_str()) == MODEL_FINGERPRINT
            && trials.all(|case| translation.matches_model(&case));
        if is_fresh { Ok(translation) } else { Err(StaleTranslationError) }
    }

    /// Makes the call on some input words in another circuit.
    pub fn instantiate(&self, call: Call, input: &[Wire], circuit: &mut Circuit) -> CallWires {
        let own = &self.calls[call as usize];
        CallWires::from_slice(
            &circuit.import(&self.circuit, &own.to_vec(), |_, index| input[index]),
        )
    }

    /// Whether the circuit gives the answer and the verdicts that the compiled model does.
    pub fn matches_model(&self, case: &Case) -> bool {
        let input = encode_input(case.reading, case.before, case.world);
        let values = self.circuit.evaluate(&input);
        let wires = &self.calls[case.call as usize];
        let value = |wire: &Wire| values[wire.index()];

        let outcome = case.model();
        let native = encode_output(outcome.after, outcome.effects, outcome.rules);
        let translated: Vec<u32> = wires.answer.iter().map(value).collect();
        let mut verdicts = case.law_verdicts(&outcome).zip(&wires.laws);
        wires.seen.iter().map(value).eq(input)
            && WordSlot::all_outputs().iter().all(|slot| slot.agrees(&native, &translated))
            && verdicts.all(|((_, verdict), law)| {
                (value(&law.applies) == 1) == (verdict != Verdict::DoesNotApply)
                    && (value(&law.is_broken) == 1) == (verdict == Verdict::Broken)
            })
    }
}
