//! A circuit computes flags and words from its inputs. No two of its wires have the same origin.

use std::collections::HashMap;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::gate::Gate;

/// A place in a [`Circuit`]. A wire comes after its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Wire(u32);

impl Wire {
    pub const NO: Wire = Wire(0);
    pub const YES: Wire = Wire(1);

    pub fn flag(flag: bool) -> Wire {
        if flag { Wire::YES } else { Wire::NO }
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Origin {
    Flag(bool),
    Word(u32),
    /// A word that may be anything.
    Input(usize),
    Apply(Gate, Vec<Wire>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<Origin>", into = "Vec<Origin>")]
pub struct Circuit {
    origins: Vec<Origin>,
    places: HashMap<Origin, Wire>,
    /// What each bit of a word has been simplified to.
    pub(super) bits: HashMap<(Wire, u8), Wire>,
}

impl Default for Circuit {
    fn default() -> Circuit {
        Circuit::from(vec![Origin::Flag(false), Origin::Flag(true)])
    }
}

impl From<Vec<Origin>> for Circuit {
    fn from(origins: Vec<Origin>) -> Circuit {
        let places = origins.iter().cloned().zip((0..).map(Wire)).collect();
        Circuit { origins, places, bits: HashMap::new() }
    }
}

impl From<Circuit> for Vec<Origin> {
    fn from(circuit: Circuit) -> Vec<Origin> {
        circuit.origins
    }
}

impl Index<Wire> for Circuit {
    type Output = Origin;

    fn index(&self, wire: Wire) -> &Origin {
        &self.origins[wire.index()]
    }
}

impl Circuit {
    pub fn word(&mut self, word: u32) -> Wire {
        self.add(Origin::Word(word))
    }

    pub fn number(&mut self, number: f32) -> Wire {
        self.word(number.to_bits())
    }

    pub fn input(&mut self, index: usize) -> Wire {
        self.add(Origin::Input(index))
    }

    /// The wire for exactly this origin, with nothing simplified.
    pub(super) fn add(&mut self, origin: Origin) -> Wire {
        *self.places.entry(origin).or_insert_with_key(|origin| {
            self.origins.push(origin.clone());
            Wire(self.origins.len() as u32 - 1)
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (Wire, &Origin)> {
        (0..).map(Wire).zip(&self.origins)
    }

    /// The wire's value, if it is a constant.
    pub fn constant(&self, wire: Wire) -> Option<u32> {
        match self[wire] {
            Origin::Flag(flag) => Some(flag.into()),
            Origin::Word(word) => Some(word),
            Origin::Input(_) | Origin::Apply(..) => None,
        }
    }

    pub fn is_flag(&self, wire: Wire) -> bool {
        match self[wire] {
            Origin::Flag(_) => true,
            Origin::Word(_) | Origin::Input(_) => false,
            Origin::Apply(gate, _) => gate.gives_flag(),
        }
    }

    pub fn operands(&self, wire: Wire) -> &[Wire] {
        if let Origin::Apply(_, operands) = &self[wire] { operands } else { &[] }
    }

    /// The roots and all that they are made of, each after its operands.
    pub fn cone(&self, roots: &[Wire]) -> Vec<Wire> {
        let mut is_found = vec![false; self.origins.len()];
        let mut cone = Vec::new();
        let mut waiting = roots.to_vec();
        while let Some(wire) = waiting.pop() {
            if !std::mem::replace(&mut is_found[wire.index()], true) {
                cone.push(wire);
                waiting.extend(self.operands(wire));
            }
        }
        cone.sort();
        cone
    }

    /// The value of every wire, by its index. Inputs past the end of the list are 0.
    pub fn evaluate(&self, inputs: &[u32]) -> Vec<u32> {
        self.evaluate_with(inputs, |_| None)
    }

    /// Likewise, but for the wires to which `imposed` gives a value.
    pub fn evaluate_with(&self, inputs: &[u32], imposed: impl Fn(Wire) -> Option<u32>) -> Vec<u32> {
        let mut values: Vec<u32> = Vec::with_capacity(self.origins.len());
        let mut arguments = Vec::new();
        for (wire, origin) in self.iter() {
            let value = imposed(wire).unwrap_or_else(|| match origin {
                Origin::Flag(flag) => u32::from(*flag),
                Origin::Word(word) => *word,
                Origin::Input(index) => inputs.get(*index).copied().unwrap_or(0),
                Origin::Apply(gate, operands) => {
                    arguments.clear();
                    for operand in operands {
                        arguments.push(values[operand.index()]);
                    }
                    gate.evaluate(&arguments)
                }
            });
            values.push(value);
        }
        values
    }
}
