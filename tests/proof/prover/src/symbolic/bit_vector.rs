//! Symbolic bit vectors, which represent every value in a register or in memory.
//!
//! Compiled code moves, splits and packs values freely, and a vector of bits survives all of that.
//! Where 32 consecutive bits still come from one word, operations use that word instead of its
//! bits.

use followspec_prove::logic::{BitwiseOp, Circuit, Gate, Wire};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bit {
    Bool(Wire),
    /// The bit of a word at this index.
    OfWord(Wire, u8),
}

impl Bit {
    pub const ZERO: Bit = Bit::Bool(Wire::FALSE);
    pub const ONE: Bit = Bit::Bool(Wire::TRUE);
}

/// Least significant bit first.
pub type BitVector = Vec<Bit>;

pub fn constant(value: u64, width: usize) -> BitVector {
    let is_set = |index| index < 64 && (value >> index) & 1 == 1;
    (0..width).map(|index| if is_set(index) { Bit::ONE } else { Bit::ZERO }).collect()
}

/// The value, if it is a constant of at most 64 bits.
pub fn as_constant(vector: &[Bit]) -> Option<u64> {
    let mut value = 0;
    for &bit in vector.iter().rev() {
        if vector.len() > 64 || (bit != Bit::ZERO && bit != Bit::ONE) {
            return None;
        }
        value = (value << 1) | u64::from(bit == Bit::ONE);
    }
    Some(value)
}

pub fn from_bools(booleans: &[Wire]) -> BitVector {
    booleans.iter().copied().map(Bit::Bool).collect()
}

/// Converts between bit vectors and wires, and lifts circuit operations to bit vectors.
pub trait BitVectorOps {
    fn to_bool(&mut self, bit: Bit) -> Wire;
    fn to_bools(&mut self, vector: &[Bit]) -> Vec<Wire>;
    /// Takes exactly 32 bits.
    fn to_word(&mut self, vector: &[Bit]) -> Wire;
    /// Takes a Boolean or a word.
    fn to_bits(&self, wire: Wire) -> BitVector;
    fn ite_bits(&mut self, condition: Wire, if_true: &[Bit], if_false: &[Bit]) -> BitVector;
    fn bitwise_bits(&mut self, bitwise: BitwiseOp, a: &[Bit], b: &[Bit]) -> BitVector;
}

impl BitVectorOps for Circuit {
    fn to_bool(&mut self, bit: Bit) -> Wire {
        match bit {
            Bit::Bool(boolean) => boolean,
            Bit::OfWord(word, index) => self.bit(word, index),
        }
    }

    fn to_bools(&mut self, vector: &[Bit]) -> Vec<Wire> {
        vector.iter().map(|&bit| self.to_bool(bit)).collect()
    }

    fn to_word(&mut self, vector: &[Bit]) -> Wire {
        assert_eq!(vector.len(), 32, "a word has 32 bits");
        if let Bit::OfWord(word, _) = vector[0]
            && vector.iter().zip(0..).all(|(&bit, index)| bit == Bit::OfWord(word, index))
        {
            return word;
        }
        if let Some(value) = as_constant(vector) {
            return self.word(value as u32);
        }
        let booleans = self.to_bools(vector);
        self.apply(Gate::Concat, &booleans)
    }

    fn to_bits(&self, wire: Wire) -> BitVector {
        if self.is_bool(wire) {
            vec![Bit::Bool(wire)]
        } else if let Some(value) = self.constant(wire) {
            constant(value.into(), 32)
        } else {
            (0..32).map(|index| Bit::OfWord(wire, index)).collect()
        }
    }

    fn ite_bits(&mut self, condition: Wire, if_true: &[Bit], if_false: &[Bit]) -> BitVector {
        let mut vector = BitVector::with_capacity(if_true.len());
        for (if_true, if_false) in if_true.chunks(32).zip(if_false.chunks(32)) {
            if if_true == if_false {
                vector.extend(if_true);
            } else {
                vector.extend(combine(self, if_true, if_false, |circuit, a, b| {
                    circuit.ite(condition, a, b)
                }));
            }
        }
        vector
    }

    fn bitwise_bits(&mut self, bitwise: BitwiseOp, a: &[Bit], b: &[Bit]) -> BitVector {
        let mut vector = BitVector::with_capacity(a.len());
        for (a, b) in a.chunks(32).zip(b.chunks(32)) {
            vector.extend(combine(self, a, b, |circuit, a, b| circuit.bitwise(bitwise, a, b)));
        }
        vector
    }
}

/// Applies an operation to two words or, if the vectors are shorter, to each pair of bits.
fn combine(
    circuit: &mut Circuit,
    a: &[Bit],
    b: &[Bit],
    operation: impl Fn(&mut Circuit, Wire, Wire) -> Wire,
) -> BitVector {
    if a.len() == 32 {
        let (a, b) = (circuit.to_word(a), circuit.to_word(b));
        let word = operation(circuit, a, b);
        return circuit.to_bits(word);
    }
    let pairs = circuit.to_bools(a).into_iter().zip(circuit.to_bools(b));
    pairs.map(|(a, b)| Bit::Bool(operation(circuit, a, b))).collect()
}

pub fn map_words(
    circuit: &mut Circuit,
    vector: &[Bit],
    operation: fn(&mut Circuit, Wire) -> Wire,
) -> BitVector {
    let mut results = BitVector::new();
    for chunk in vector.chunks(32) {
        let word = circuit.to_word(chunk);
        let result = operation(circuit, word);
        results.extend(circuit.to_bits(result));
    }
    results
}
