//! The translation that the program carries, and the rows of words that it works on.

use std::collections::HashSet;

use followspec_calls::{Case, Field, Output, Part};
use followspec_prove::{StaleTranslationError, Translation, WordSlot, decode_case, sample_case};
use followspec_prove_words::{encode_input, encode_output};
use followspec_spec::fields::{Identical, Value};
use followspec_spec::{Rule, Vec3};

const CARRIED: &str = include_str!("../../translation.json");

pub fn carried() -> Translation {
    Translation::embedded().expect("the model has changed, so run `.ci/prove --write`")
}

pub fn cases(seed: u64, count: u64) -> impl Iterator<Item = Case> {
    (0..count).map(move |index| sample_case(seed, index))
}

#[test]
fn the_carried_translation_answers_as_the_model_does() {
    let translation = carried();
    let mut fired = HashSet::new();
    for case in cases(7, 5000) {
        assert!(translation.matches_model(&case), "{case:?}");
        fired.extend(case.model().rules.iter());
    }
    assert_eq!(fired.len(), Rule::ALL.len());
}

#[test]
fn a_translation_of_another_source_is_stale() {
    let other = CARRIED.replace(&carried().fingerprint, &"0".repeat(32));
    assert_eq!(Translation::from_json(&other).err(), Some(StaleTranslationError));
    assert_eq!(Translation::from_json("{}").err(), Some(StaleTranslationError));
}

#[test]
fn so_is_one_that_answers_otherwise() {
    let word = |number: f32| format!("{{\"Word\":{}}}", number.to_bits());
    let other = CARRIED.replace(&word(0.4), &word(0.4001));
    assert_ne!(other, CARRIED);
    assert_eq!(Translation::from_json(&other).err(), Some(StaleTranslationError));
}

#[test]
fn every_input_is_some_row() {
    for case in cases(8, 2000) {
        let words = encode_input(case.reading, case.before, case.world);
        assert!(decode_case(case.call, &words).identical(&case), "{case:?}");
    }
}

fn words_of(value: Value) -> Vec<u32> {
    match value {
        Value::Flag(flag) => vec![flag.into()],
        Value::Integer(integer) => vec![integer.cast_unsigned()],
        Value::Tag(tag) => vec![tag as u32],
        _ => followspec_calls::components(&value).iter().map(|number| number.to_bits()).collect(),
    }
}

#[test]
fn each_field_and_output_is_in_its_slots() {
    let at = |slots: Vec<WordSlot>, row: &[u32]| -> Vec<u32> {
        slots.iter().map(|slot| row[slot.index]).collect()
    };
    for case in cases(9, 300) {
        let input = encode_input(case.reading, case.before, case.world);
        for field in Field::all() {
            let value = field.get(&case).unwrap_or(field.default_value(case.reading));
            assert_eq!(at(WordSlot::for_field(field), &input), words_of(value), "{field}");
        }

        let outcome = case.model();
        let answer = encode_output(outcome.after, outcome.effects, outcome.rules);
        for field in Part::Entity.fields() {
            let value = field.get(&Case { before: outcome.after, ..case }).unwrap();
            let slots = WordSlot::for_output(Output::Field(field.index));
            assert_eq!(at(slots, &answer), words_of(value), "{field}");
        }
        let origin = outcome.effects.probe.unwrap_or(Vec3::ZERO);
        let probe = [vec![outcome.effects.probe.is_some().into()], words_of(origin.into())];
        assert_eq!(at(WordSlot::for_output(Output::Probe), &answer), probe.concat());
    }
}

#[test]
fn rows_agree_exactly_where_outcomes_are_identical() {
    let mut differing = 0;
    for case in cases(10, 3000) {
        let other = Case { reading: followspec_spec::Reading::OBSERVED, ..case };
        let [a, b] = [case.model(), other.model()];
        let [row_a, row_b] = [a, b].map(|each| encode_output(each.after, each.effects, each.rules));
        let agree = WordSlot::all_outputs().iter().all(|slot| slot.agrees(&row_a, &row_b));
        assert_eq!(agree, a.identical(&b), "{case:?}");
        differing += u32::from(!agree);
    }
    assert!(differing > 500);
}
