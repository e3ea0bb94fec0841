//! Maps the fields, outputs and rules of a call to their positions in the word encoding of
//! `followspec_prove_words`, and compares encoded values, concretely or as wires.

use std::sync::LazyLock;

use followspec_calls::{Case, Field, Output, components};
use followspec_prove_words::{
    FAULT, FIRST_FIELD, FIRST_OUTPUT_FIELD, FIRST_RULE, HAS_PROBE, INPUT_WORDS, InputWords, JUMPED,
    decode_input, decode_reading,
};
use followspec_spec::fields::{Identical, Value};
use followspec_spec::{Call, Rule};

use crate::logic::{Circuit, Gate, Wire};

/// The position and type of one word in an encoded input or output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WordSlot {
    pub index: usize,
    pub kind: WordKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WordKind {
    Bool,
    /// Also used for a tag or a fault.
    Integer,
    Float,
}

impl WordSlot {
    pub fn boolean(index: usize) -> WordSlot {
        WordSlot { index, kind: WordKind::Bool }
    }

    pub fn for_rule(rule: Rule) -> WordSlot {
        WordSlot::boolean(FIRST_RULE + rule as usize)
    }

    /// The field's slots in an input: one, or one for each axis.
    pub fn for_field(field: Field) -> Vec<WordSlot> {
        let earlier = Field::all().take_while(|&other| other != field);
        let start: usize = earlier.map(|other| slots(0, other.example_value()).len()).sum();
        slots(FIRST_FIELD + start, field.example_value())
    }

    /// The slots in an encoded output. A ray has a Boolean, followed by the axes of its origin.
    pub fn for_output(output: Output) -> Vec<WordSlot> {
        if let Some(field) = output.field() {
            // The entity comes first among the fields of an input too.
            let start = WordSlot::for_field(field)[0].index - FIRST_FIELD;
            return slots(FIRST_OUTPUT_FIELD + start, field.example_value());
        }
        match output {
            Output::Jumped => vec![WordSlot::boolean(JUMPED)],
            Output::Probe => {
                let origin = slots(HAS_PROBE + 1, Value::Vector(Default::default()));
                [vec![WordSlot::boolean(HAS_PROBE)], origin].concat()
            }
            _ => vec![WordSlot { index: FAULT, kind: WordKind::Integer }],
        }
    }

    /// Every slot of an encoded output that is in use.
    pub fn all_outputs() -> &'static [WordSlot] {
        static SLOTS: LazyLock<Vec<WordSlot>> = LazyLock::new(|| {
            let rules = Rule::ALL.iter().copied().map(WordSlot::for_rule);
            Output::all().flat_map(WordSlot::for_output).chain(rules).collect()
        });
        &SLOTS
    }

    /// The slot's value: a Boolean wire for a Boolean slot, and otherwise the word.
    pub fn read(self, circuit: &mut Circuit, words: &[Wire]) -> Wire {
        if self.kind == WordKind::Bool {
            circuit.bit(words[self.index], 0)
        } else {
            words[self.index]
        }
    }

    /// Whether two encodings agree in this slot. All NaNs count as equal.
    pub fn agrees(self, a: &[u32], b: &[u32]) -> bool {
        let (a, b) = (a[self.index], b[self.index]);
        a == b || (self.kind == WordKind::Float && f32::from_bits(a).identical(&f32::from_bits(b)))
    }

    /// The symbolic negation of [`WordSlot::agrees`].
    pub fn differs(self, circuit: &mut Circuit, a: &[Wire], b: &[Wire]) -> Wire {
        let (a, b) = (self.read(circuit, a), self.read(circuit, b));
        let same = match self.kind {
            WordKind::Bool => return circuit.xor(a, b),
            WordKind::Integer => circuit.apply(Gate::WordEqual, &[a, b]),
            WordKind::Float => circuit.identical(a, b),
        };
        circuit.not(same)
    }
}

fn slots(start: usize, value: Value) -> Vec<WordSlot> {
    let kind = match value {
        Value::Flag(_) => WordKind::Bool,
        Value::Integer(_) | Value::Tag(_) => WordKind::Integer,
        Value::Number(_) | Value::Pair(_) | Value::Vector(_) => WordKind::Float,
    };
    let count = components(&value).len().max(1);
    (start..start + count).map(|index| WordSlot { index, kind }).collect()
}

/// An input whose words are all free variables.
pub fn symbolic_input(circuit: &mut Circuit) -> Vec<Wire> {
    (0..INPUT_WORDS).map(|index| circuit.input(index)).collect()
}

/// Decodes the inputs of a solver's model. Words past the end of the list are 0.
pub fn decode_case(call: Call, inputs: &[u32]) -> Case {
    let words: InputWords = std::array::from_fn(|index| *inputs.get(index).unwrap_or(&0));
    let (before, world) = decode_input(&words);
    Case { call, reading: decode_reading(&words), world, before }
}

#[cfg(test)]
mod tests {
    use followspec_calls::Part;
    use followspec_prove_words::{encode_input, encode_output};
    use followspec_spec::Vec3;

    use super::*;
    use crate::translation::tests::cases;

    #[test]
    fn inputs_survive_a_round_trip() {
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
            _ => {
                followspec_calls::components(&value).iter().map(|number| number.to_bits()).collect()
            }
        }
    }

    #[test]
    fn each_field_and_output_is_in_its_slots() {
        let at = |slots: Vec<WordSlot>, words: &[u32]| -> Vec<u32> {
            slots.iter().map(|slot| words[slot.index]).collect()
        };
        for case in cases(9, 300) {
            let input = encode_input(case.reading, case.before, case.world);
            for field in Field::all() {
                let value = field.get(&case).unwrap_or(field.default_value(case.reading));
                assert_eq!(at(WordSlot::for_field(field), &input), words_of(value), "{field}");
            }

            let outcome = case.model();
            let output = encode_output(outcome.after, outcome.effects, outcome.rules);
            for field in Part::Entity.fields() {
                let value = field.get(&Case { before: outcome.after, ..case }).unwrap();
                let slots = WordSlot::for_output(Output::Field(field.index));
                assert_eq!(at(slots, &output), words_of(value), "{field}");
            }
            let origin = outcome.effects.probe.unwrap_or(Vec3::ZERO);
            let probe = [vec![outcome.effects.probe.is_some().into()], words_of(origin.into())];
            assert_eq!(at(WordSlot::for_output(Output::Probe), &output), probe.concat());
        }
    }

    #[test]
    fn encodings_agree_exactly_where_outcomes_are_identical() {
        let mut differing = 0;
        for case in cases(10, 3000) {
            let other = Case { reading: followspec_spec::Reading::OBSERVED, ..case };
            let [a, b] = [case.model(), other.model()];
            let [words_a, words_b] =
                [a, b].map(|each| encode_output(each.after, each.effects, each.rules));
            let agree = WordSlot::all_outputs().iter().all(|slot| slot.agrees(&words_a, &words_b));
            assert_eq!(agree, a.identical(&b), "{case:?}");
            differing += u32::from(!agree);
        }
        assert!(differing > 500);
    }
}
