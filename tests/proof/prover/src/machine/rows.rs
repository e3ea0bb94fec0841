//! Every value in a register or in memory is a row of bits.
//!
//! Code moves, splits and packs its values freely, and a row survives all of that. Where 32 bits in
//! a row are still those of one word, they are worked on as that word.

use followspec_prove::logic::{BitwiseOp, Circuit, Gate, Wire};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bit {
    Bool(Wire),
    /// The bit of a word that has this index.
    OfWord(Wire, u8),
}

impl Bit {
    pub const ZERO: Bit = Bit::Bool(Wire::FALSE);
    pub const ONE: Bit = Bit::Bool(Wire::TRUE);
}

/// The lowest bit first.
pub type BitVector = Vec<Bit>;

pub fn constant(value: u64, width: usize) -> BitVector {
    let is_set = |index| index < 64 && (value >> index) & 1 == 1;
    (0..width).map(|index| if is_set(index) { Bit::ONE } else { Bit::ZERO }).collect()
}

/// The row's value, if it is a constant of 64 bits at most.
pub fn as_constant(row: &[Bit]) -> Option<u64> {
    let mut value = 0;
    for &bit in row.iter().rev() {
        if row.len() > 64 || (bit != Bit::ZERO && bit != Bit::ONE) {
            return None;
        }
        value = (value << 1) | u64::from(bit == Bit::ONE);
    }
    Some(value)
}

pub fn from_bools(flags: &[Wire]) -> BitVector {
    flags.iter().copied().map(Bit::Bool).collect()
}

/// Between rows and wires.
pub trait BitVectorOps {
    fn to_bool(&mut self, bit: Bit) -> Wire;
    fn to_bools(&mut self, row: &[Bit]) -> Vec<Wire>;
    /// Of exactly 32 bits.
    fn to_word(&mut self, row: &[Bit]) -> Wire;
    /// Of a flag or a word.
    fn to_bits(&self, wire: Wire) -> BitVector;
    fn ite_bits(&mut self, condition: Wire, yes: &[Bit], no: &[Bit]) -> BitVector;
    fn bitwise_bits(&mut self, bitwise: BitwiseOp, a: &[Bit], b: &[Bit]) -> BitVector;
}

impl BitVectorOps for Circuit {
    fn to_bool(&mut self, bit: Bit) -> Wire {
        match bit {
            Bit::Bool(flag) => flag,
            Bit::OfWord(word, index) => self.bit(word, index),
        }
    }

    fn to_bools(&mut self, row: &[Bit]) -> Vec<Wire> {
        row.iter().map(|&bit| self.to_bool(bit)).collect()
    }

    fn to_word(&mut self, row: &[Bit]) -> Wire {
        assert_eq!(row.len(), 32, "a word has 32 bits");
        if let Bit::OfWord(word, _) = row[0]
            && row.iter().zip(0..).all(|(&bit, index)| bit == Bit::OfWord(word, index))
        {
            return word;
        }
        if let Some(value) = as_constant(row) {
            return self.word(value as u32);
        }
        let flags = self.to_bools(row);
        self.apply(Gate::Bits, &flags)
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

    fn ite_bits(&mut self, condition: Wire, yes: &[Bit], no: &[Bit]) -> BitVector {
        let mut row = BitVector::with_capacity(yes.len());
        for (yes, no) in yes.chunks(32).zip(no.chunks(32)) {
            if yes == no {
                row.extend(yes);
            } else {
                row.extend(combine(self, yes, no, |circuit, a, b| circuit.ite(condition, a, b)));
            }
        }
        row
    }

    fn bitwise_bits(&mut self, bitwise: BitwiseOp, a: &[Bit], b: &[Bit]) -> BitVector {
        let mut row = BitVector::with_capacity(a.len());
        for (a, b) in a.chunks(32).zip(b.chunks(32)) {
            row.extend(combine(self, a, b, |circuit, a, b| circuit.bitwise(bitwise, a, b)));
        }
        row
    }
}

/// Applies an operation to two words or, if the rows are shorter, to each pair of their bits.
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
    row: &[Bit],
    operation: fn(&mut Circuit, Wire) -> Wire,
) -> BitVector {
    let mut results = BitVector::new();
    for chunk in row.chunks(32) {
        let word = circuit.to_word(chunk);
        let result = operation(circuit, word);
        results.extend(circuit.to_bits(result));
    }
    results
}
