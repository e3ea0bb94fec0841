//! Which word of an input or an answer holds what.

use std::sync::LazyLock;

use super::logic::{Circuit, Gate, Wire};
use followspec_calls::{Field, Output, components};
use followspec_prove_words::{
    FAULT, FIRST_FIELD, FIRST_OUTPUT_FIELD, FIRST_RULE, HAS_FOLLOWING, HAS_PLAYER, HAS_PROBE,
    INPUT_WORDS, JUMPED, READING,
};
use followspec_spec::Rule;
use followspec_spec::fields::{Identical, Value};

/// One word of a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WordSlot {
    pub index: usize,
    pub kind: WordKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WordKind {
    Bool,
    /// Also a tag or a fault.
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

    /// In an input: one slot, or one for each axis.
    pub fn for_field(field: Field) -> Vec<WordSlot> {
        let earlier = Field::all().take_while(|&other| other != field);
        let start: usize = earlier.map(|other| slots(0, other.example_value()).len()).sum();
        slots(FIRST_FIELD + start, field.example_value())
    }

    /// In an answer. A ray has a flag, and then the axes of its origin.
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

    /// All that an answer holds.
    pub fn all_outputs() -> &'static [WordSlot] {
        static SLOTS: LazyLock<Vec<WordSlot>> = LazyLock::new(|| {
            let rules = Rule::ALL.iter().copied().map(WordSlot::for_rule);
            Output::all().flat_map(WordSlot::for_output).chain(rules).collect()
        });
        &SLOTS
    }

    /// A flag, if the slot holds one, and otherwise its word.
    pub fn read(self, circuit: &mut Circuit, row: &[Wire]) -> Wire {
        if self.kind == WordKind::Bool { circuit.bit(row[self.index], 0) } else { row[self.index] }
    }

    /// Whether two rows agree here. Any NaN is the same as any other.
    pub fn agrees(self, a: &[u32], b: &[u32]) -> bool {
        let (a, b) = (a[self.index], b[self.index]);
        a == b || (self.kind == WordKind::Float && f32::from_bits(a).identical(&f32::from_bits(b)))
    }

    /// When two rows of wires differ here. Any NaN is the same as any other.
    pub fn differs(self, circuit: &mut Circuit, a: &[Wire], b: &[Wire]) -> Wire {
        let (a, b) = (self.read(circuit, a), self.read(circuit, b));
        let same = match self.kind {
            WordKind::Bool => return circuit.xor(a, b),
            WordKind::Integer => circuit.apply(Gate::Same, &[a, b]),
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

/// An input that may be anything.
pub fn symbolic_input(circuit: &mut Circuit) -> Vec<Wire> {
    (0..INPUT_WORDS).map(|index| circuit.input(index)).collect()
}

/// What each word of an input holds, for people.
pub fn input_legend() -> Vec<(usize, String)> {
    let mut legend = vec![
        (READING, "the reading, with a bit for each erratum".to_owned()),
        (HAS_PLAYER, "whether there is a player".to_owned()),
        (HAS_FOLLOWING, "whether someone is followed".to_owned()),
    ];
    for field in Field::all() {
        let slots = WordSlot::for_field(field);
        let axes: &[&str] = match slots.len() {
            1 => &[""],
            2 => &[".x", ".z"],
            _ => &[".x", ".y", ".z"],
        };
        for (slot, axis) in slots.iter().zip(axes) {
            legend.push((slot.index, format!("{field}{axis}")));
        }
    }
    legend
}
