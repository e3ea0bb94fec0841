//! A circuit: a directed acyclic graph of gates over Booleans and 32-bit words.
//!
//! Nodes are hash-consed, so structurally equal expressions are the same [`Wire`]. The builder
//! methods here all go through [`Circuit::apply`], which simplifies as it builds.

use std::collections::HashMap;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::gate::{BitwiseOp, FloatOp, Gate, SIGN_BIT};

/// The index of a node in a [`Circuit`]. Wires are in topological order: each follows its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Wire(u32);

impl Wire {
    pub const FALSE: Wire = Wire(0);
    pub const TRUE: Wire = Wire(1);

    pub fn from_bool(boolean: bool) -> Wire {
        if boolean { Wire::TRUE } else { Wire::FALSE }
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Node {
    Bool(bool),
    Word(u32),
    /// A free variable: the input word with this index.
    Input(usize),
    Apply(Gate, Vec<Wire>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<Node>", into = "Vec<Node>")]
pub struct Circuit {
    nodes: Vec<Node>,
    interned: HashMap<Node, Wire>,
    /// Memoises [`Circuit::bit`], whose simplification is recursive.
    pub(super) bit_cache: HashMap<(Wire, u8), Wire>,
}

impl Default for Circuit {
    fn default() -> Circuit {
        Circuit::from(vec![Node::Bool(false), Node::Bool(true)])
    }
}

impl From<Vec<Node>> for Circuit {
    fn from(nodes: Vec<Node>) -> Circuit {
        let interned = nodes.iter().cloned().zip((0..).map(Wire)).collect();
        Circuit { nodes, interned, bit_cache: HashMap::new() }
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

    pub fn float(&mut self, float: f32) -> Wire {
        self.word(float.to_bits())
    }

    pub fn input(&mut self, index: usize) -> Wire {
        self.intern(Node::Input(index))
    }

    /// Returns the wire for exactly this node, without simplifying it.
    pub(super) fn intern(&mut self, node: Node) -> Wire {
        *self.interned.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            Wire(self.nodes.len() as u32 - 1)
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (Wire, &Node)> {
        (0..).map(Wire).zip(&self.nodes)
    }

    /// The wire's value, if it is a constant.
    pub fn constant(&self, wire: Wire) -> Option<u32> {
        match self[wire] {
            Node::Bool(boolean) => Some(boolean.into()),
            Node::Word(word) => Some(word),
            Node::Input(_) | Node::Apply(..) => None,
        }
    }

    pub fn is_bool(&self, wire: Wire) -> bool {
        match self[wire] {
            Node::Bool(_) => true,
            Node::Word(_) | Node::Input(_) => false,
            Node::Apply(gate, _) => gate.returns_bool(),
        }
    }

    pub fn operands(&self, wire: Wire) -> &[Wire] {
        if let Node::Apply(_, operands) = &self[wire] { operands } else { &[] }
    }

    /// The cone of influence: the roots and everything they depend on, in topological order.
    pub fn cone(&self, roots: &[Wire]) -> Vec<Wire> {
        let mut visited = vec![false; self.nodes.len()];
        let mut cone = Vec::new();
        let mut worklist = roots.to_vec();
        while let Some(wire) = worklist.pop() {
            if !std::mem::replace(&mut visited[wire.index()], true) {
                cone.push(wire);
                worklist.extend(self.operands(wire));
            }
        }
        cone.sort();
        cone
    }

    /// The value of every wire, by its index. Inputs past the end of the list are 0.
    pub fn evaluate(&self, inputs: &[u32]) -> Vec<u32> {
        self.evaluate_with(inputs, |_| None)
    }

    /// Like [`Circuit::evaluate`], but `overrides` may force the value of any wire.
    pub fn evaluate_with(
        &self,
        inputs: &[u32],
        overrides: impl Fn(Wire) -> Option<u32>,
    ) -> Vec<u32> {
        let mut values: Vec<u32> = Vec::with_capacity(self.nodes.len());
        let mut arguments = Vec::new();
        for (wire, node) in self.iter() {
            let value = overrides(wire).unwrap_or_else(|| match node {
                Node::Bool(boolean) => u32::from(*boolean),
                Node::Word(word) => *word,
                Node::Input(index) => inputs.get(*index).copied().unwrap_or(0),
                Node::Apply(gate, operands) => {
                    arguments.clear();
                    arguments.extend(operands.iter().map(|operand| values[operand.index()]));
                    gate.evaluate(&arguments)
                }
            });
            values.push(value);
        }
        values
    }

    pub fn not(&mut self, boolean: Wire) -> Wire {
        self.apply(Gate::Not, &[boolean])
    }

    pub fn and(&mut self, a: Wire, b: Wire) -> Wire {
        self.apply(Gate::And, &[a, b])
    }

    pub fn or(&mut self, a: Wire, b: Wire) -> Wire {
        self.apply(Gate::Or, &[a, b])
    }

    pub fn all(&mut self, booleans: &[Wire]) -> Wire {
        booleans.iter().fold(Wire::TRUE, |all, &boolean| self.and(all, boolean))
    }

    pub fn any(&mut self, booleans: &[Wire]) -> Wire {
        self.apply(Gate::Or, booleans)
    }

    pub fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        self.apply(Gate::Xor, &[a, b])
    }

    /// If-then-else, on Booleans or on words.
    pub fn ite(&mut self, condition: Wire, if_true: Wire, if_false: Wire) -> Wire {
        let gate = if self.is_bool(if_true) { Gate::IteBool } else { Gate::IteWord };
        self.apply(gate, &[condition, if_true, if_false])
    }

    pub fn bit(&mut self, word: Wire, index: u8) -> Wire {
        if let Some(&boolean) = self.bit_cache.get(&(word, index)) {
            return boolean;
        }
        let boolean = self.apply(Gate::Bit(index), &[word]);
        self.bit_cache.insert((word, index), boolean);
        boolean
    }

    /// Works on two Booleans or on two words.
    pub fn bitwise(&mut self, op: BitwiseOp, a: Wire, b: Wire) -> Wire {
        match op {
            _ if !self.is_bool(a) => self.apply(Gate::Bitwise(op), &[a, b]),
            BitwiseOp::And => self.and(a, b),
            BitwiseOp::Or => self.or(a, b),
            BitwiseOp::Xor => self.xor(a, b),
        }
    }

    pub fn float_op(&mut self, op: FloatOp, operands: &[Wire]) -> Wire {
        self.apply(Gate::Float(op), operands)
    }

    pub fn negate(&mut self, float: Wire) -> Wire {
        let sign = self.word(SIGN_BIT);
        self.bitwise(BitwiseOp::Xor, float, sign)
    }

    pub fn abs(&mut self, float: Wire) -> Wire {
        let all_but_sign = self.word(!SIGN_BIT);
        self.bitwise(BitwiseOp::And, float, all_but_sign)
    }

    pub fn subtract(&mut self, a: Wire, b: Wire) -> Wire {
        let minus_b = self.negate(b);
        self.float_op(FloatOp::Add, &[a, minus_b])
    }

    /// `a < b` on bit-blasted integers, least significant bit first. The highest differing bit
    /// decides.
    pub fn integer_less(&mut self, is_signed: bool, a: &[Wire], b: &[Wire]) -> Wire {
        let mut is_less = Wire::FALSE;
        for index in 0..a.len() {
            let is_sign = is_signed && index == a.len() - 1;
            let decision = if is_sign { a[index] } else { self.not(a[index]) };
            let differs = self.xor(a[index], b[index]);
            is_less = self.ite(differs, decision, is_less);
        }
        is_less
    }

    /// Whether two floats have the same bits, or are both NaN.
    pub fn identical(&mut self, a: Wire, b: Wire) -> Wire {
        let same = self.apply(Gate::WordEqual, &[a, b]);
        let are_nan = [a, b].map(|float| self.apply(Gate::IsNan, &[float]));
        let both_nan = self.all(&are_nan);
        self.or(same, both_nan)
    }

    /// Copies the cone of `roots` from `source` into this circuit, substituting `input(index)` for
    /// each input. Returns the copies of the roots.
    pub fn import(
        &mut self,
        source: &Circuit,
        roots: &[Wire],
        mut input: impl FnMut(&mut Circuit, usize) -> Wire,
    ) -> Vec<Wire> {
        let mut copies: HashMap<Wire, Wire> = HashMap::new();
        for wire in source.cone(roots) {
            let copy = match &source[wire] {
                Node::Input(index) => input(self, *index),
                Node::Apply(gate, operands) => {
                    let operands: Vec<Wire> = operands.iter().map(|wire| copies[wire]).collect();
                    self.apply(*gate, &operands)
                }
                constant => self.intern(constant.clone()),
            };
            copies.insert(wire, copy);
        }
        roots.iter().map(|root| copies[root]).collect()
    }
}
