//! Which word of an input or an answer holds what.

use std::sync::LazyLock;

use super::logic::{Circuit, Gate, Wire};
use followspec_calls::{Field, Output, components};
use followspec_prove_words::{
    FAULT, FIRST_AFTER, FIRST_FIELD, FIRST_RULE, HAS_FOLLOWING, HAS_PLAYER, HAS_PROBE, INPUT_WORDS,
    JUMPED, READING,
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
    Flag,
    /// Also a tag or a fault.
    Integer,
    Number,
}

impl WordSlot {
    pub fn flag(index: usize) -> WordSlot {
        WordSlot { index, kind: WordKind::Flag }
    }

    pub fn of_rule(rule: Rule) -> WordSlot {
        WordSlot::flag(FIRST_RULE + rule as usize)
    }

    /// In an input: one slot, or one for each axis.
    pub fn of_field(field: Field) -> Vec<WordSlot> {
        let earlier = Field::all().take_while(|&other| other != field);
        let start: usize = earlier.map(|other| slots(0, other.kind()).len()).sum();
        slots(FIRST_FIELD + start, field.kind())
    }

    /// In an answer. A ray has a flag, and then the axes of its origin.
    pub fn of_output(output: Output) -> Vec<WordSlot> {
        if let Some(field) = output.field() {
            // The entity comes first among the fields of an input too.
            let start = WordSlot::of_field(field)[0].index - FIRST_FIELD;
            return slots(FIRST_AFTER + start, field.kind());
        }
        match output {
            Output::Jumped => vec![WordSlot::flag(JUMPED)],
            Output::Probe => {
                let origin = slots(HAS_PROBE + 1, Value::Vector(Default::default()));
                [vec![WordSlot::flag(HAS_PROBE)], origin].concat()
            }
            _ => vec![WordSlot { index: FAULT, kind: WordKind::Integer }],
        }
    }

    /// All that an answer holds.
    pub fn of_answer() -> &'static [WordSlot] {
        static SLOTS: LazyLock<Vec<WordSlot>> = LazyLock::new(|| {
            let rules = Rule::ALL.iter().copied().map(WordSlot::of_rule);
            Output::all().flat_map(WordSlot::of_output).chain(rules).collect()
        });
        &SLOTS
    }

    /// A flag, if the slot holds one, and otherwise its word.
    pub fn read(self, circuit: &mut Circuit, row: &[Wire]) -> Wire {
        if self.kind == WordKind::Flag { circuit.bit(row[self.index], 0) } else { row[self.index] }
    }

    /// Whether two rows agree here. Any NaN is the same as any other.
    pub fn agrees(self, a: &[u32], b: &[u32]) -> bool {
        let (a, b) = (a[self.index], b[self.index]);
        a == b || (self.kind == WordKind::Number && f32::from_bits(a).identical(&f32::from_bits(b)))
    }

    /// When two rows of wires differ here. Any NaN is the same as any other.
    pub fn differs(self, circuit: &mut Circuit, a: &[Wire], b: &[Wire]) -> Wire {
        let (a, b) = (self.read(circuit, a), self.read(circuit, b));
        let same = match self.kind {
            WordKind::Flag => return circuit.differ(a, b),
            WordKind::Integer => circuit.apply(Gate::Same, &[a, b]),
            WordKind::Number => circuit.identical(a, b),
        };
        circuit.not(same)
    }
}

fn slots(start: usize, value: Value) -> Vec<WordSlot> {
    let kind = match value {
        Value::Flag(_) => WordKind::Flag,
        Value::Integer(_) | Value::Tag(_) => WordKind::Integer,
        Value::Number(_) | Value::Pair(_) | Value::Vector(_) => WordKind::Number,
    };
    let count = components(&value).len().max(1);
    (start..start + count).map(|index| WordSlot { index, kind }).collect()
}

/// An input that may be anything.
pub fn any_input(circuit: &mut Circuit) -> Vec<Wire> {
    (0..INPUT_WORDS).map(|index| circuit.input(index)).collect()
}

/// What each word of an input holds, for people.
pub fn legend() -> Vec<(usize, String)> {
    let mut legend = vec![
        (READING, "the reading, with a bit for each erratum".to_owned()),
        (HAS_PLAYER, "whether there is a player".to_owned()),
        (HAS_FOLLOWING, "whether someone is followed".to_owned()),
    ];
    for field in Field::all() {
        let slots = WordSlot::of_field(field);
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
