//! A circuit computes flags and words from its inputs. No two of its wires have the same origin.

use std::collections::HashMap;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::gate::Gate;

/// A place in a [`Circuit`]. A wire comes after its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Wire(u32);

impl Wire {
    pub const FALSE: Wire = Wire(0);
    pub const TRUE: Wire = Wire(1);

    pub fn from_bool(flag: bool) -> Wire {
        if flag { Wire::TRUE } else { Wire::FALSE }
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Node {
    Flag(bool),
    Word(u32),
    /// A word that may be anything.
    Input(usize),
    Apply(Gate, Vec<Wire>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<Node>", into = "Vec<Node>")]
pub struct Circuit {
    nodes: Vec<Node>,
    interned: HashMap<Node, Wire>,
    /// What each bit of a word has been simplified to.
    pub(super) bit_cache: HashMap<(Wire, u8), Wire>,
}

impl Default for Circuit {
    fn default() -> Circuit {
        Circuit::from(vec![Node::Flag(false), Node::Flag(true)])
    }
}

impl From<Vec<Node>> for Circuit {
    fn from(origins: Vec<Node>) -> Circuit {
        let places = origins.iter().cloned().zip((0..).map(Wire)).collect();
        Circuit { nodes: origins, interned: places, bit_cache: HashMap::new() }
    }
}

impl From<Circuit> for Vec<Node> {
    fn from(circuit: Circuit) -> Vec<Node> {
        circuit.nodes
    }
}

impl Index<Wire> for Circuit {
    type Output = Node;

    fn index(&self, wire: Wire) -> &Node {
        &self.nodes[wire.index()]
    }
}

impl Circuit {
    pub fn word(&mut self, word: u32) -> Wire {
        self.intern(Node::Word(word))
    }

    pub fn float(&mut self, number: f32) -> Wire {
        self.word(number.to_bits())
    }

    pub fn input(&mut self, index: usize) -> Wire {
        self.intern(Node::Input(index))
    }

    /// The wire for exactly this origin, with nothing simplified.
    pub(super) fn intern(&mut self, origin: Node) -> Wire {
        *self.interned.entry(origin).or_insert_with_key(|origin| {
            self.nodes.push(origin.clone());
            Wire(self.nodes.len() as u32 - 1)
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (Wire, &Node)> {
        (0..).map(Wire).zip(&self.nodes)
    }

    /// The wire's value, if it is a constant.
    pub fn constant(&self, wire: Wire) -> Option<u32> {
        match self[wire] {
            Node::Flag(flag) => Some(flag.into()),
            Node::Word(word) => Some(word),
            Node::Input(_) | Node::Apply(..) => None,
        }
    }

    pub fn is_bool(&self, wire: Wire) -> bool {
        match self[wire] {
            Node::Flag(_) => true,
            Node::Word(_) | Node::Input(_) => false,
            Node::Apply(gate, _) => gate.returns_bool(),
        }
    }

    pub fn operands(&self, wire: Wire) -> &[Wire] {
        if let Node::Apply(_, operands) = &self[wire] { operands } else { &[] }
    }

    /// The roots and all that they are made of, each after its operands.
    pub fn cone(&self, roots: &[Wire]) -> Vec<Wire> {
        let mut is_found = vec![false; self.nodes.len()];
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
        let mut values: Vec<u32> = Vec::with_capacity(self.nodes.len());
        let mut arguments = Vec::new();
        for (wire, origin) in self.iter() {
            let value = imposed(wire).unwrap_or_else(|| match origin {
                Node::Flag(flag) => u32::from(*flag),
                Node::Word(word) => *word,
                Node::Input(index) => inputs.get(*index).copied().unwrap_or(0),
                Node::Apply(gate, operands) => {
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
