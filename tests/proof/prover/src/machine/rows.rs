//! Every value in a register or in memory is a row of bits.
//!
//! Code moves, splits and packs its values freely, and a row survives all of that. Where 32 bits in
//! a row are still those of one word, they are worked on as that word.

use followspec_prove::logic::{Bitwise, Circuit, Gate, Wire};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bit {
    Flag(Wire),
    /// The bit of a word that has this index.
    Of(Wire, u8),
}

impl Bit {
    pub const ZERO: Bit = Bit::Flag(Wire::NO);
    pub const ONE: Bit = Bit::Flag(Wire::YES);
}

/// The lowest bit first.
pub type Row = Vec<Bit>;

pub fn constant(value: u64, width: usize) -> Row {
    let is_set = |index| index < 64 && (value >> index) & 1 == 1;
    (0..width).map(|index| if is_set(index) { Bit::ONE } else { Bit::ZERO }).collect()
}

/// The row's value, if it is a constant of 64 bits at most.
pub fn known(row: &[Bit]) -> Option<u64> {
    let mut value = 0;
    for &bit in row.iter().rev() {
        if row.len() > 64 || (bit != Bit::ZERO && bit != Bit::ONE) {
            return None;
        }
        value = (value << 1) | u64::from(bit == Bit::ONE);
    }
    Some(value)
}

pub fn of_flags(flags: &[Wire]) -> Row {
    flags.iter().copied().map(Bit::Flag).collect()
}

/// Between rows and wires.
pub trait RowLogic {
    fn flag_of(&mut self, bit: Bit) -> Wire;
    fn flags_of(&mut self, row: &[Bit]) -> Vec<Wire>;
    /// Of exactly 32 bits.
    fn word_of(&mut self, row: &[Bit]) -> Wire;
    /// Of a flag or a word.
    fn row_of(&self, wire: Wire) -> Row;
    fn choose_row(&mut self, condition: Wire, yes: &[Bit], no: &[Bit]) -> Row;
    fn bitwise_row(&mut self, bitwise: Bitwise, a: &[Bit], b: &[Bit]) -> Row;
}

impl RowLogic for Circuit {
    fn flag_of(&mut self, bit: Bit) -> Wire {
        match bit {
            Bit::Flag(flag) => flag,
            Bit::Of(word, index) => self.bit(word, index),
        }
    }

    fn flags_of(&mut self, row: &[Bit]) -> Vec<Wire> {
        row.iter().map(|&bit| self.flag_of(bit)).collect()
    }

    fn word_of(&mut self, row: &[Bit]) -> Wire {
        assert_eq!(row.len(), 32, "a word has 32 bits");
        if let Bit::Of(word, _) = row[0]
            && row.iter().zip(0..).all(|(&bit, index)| bit == Bit::Of(word, index))
        {
            return word;
        }
        if let Some(value) = known(row) {
            return self.word(value as u32);
        }
        let flags = self.flags_of(row);
        self.apply(Gate::Bits, &flags)
    }

    fn row_of(&self, wire: Wire) -> Row {
        if self.is_flag(wire) {
            vec![Bit::Flag(wire)]
        } else if let Some(value) = self.constant(wire) {
            constant(value.into(), 32)
        } else {
            (0..32).map(|index| Bit::Of(wire, index)).collect()
        }
    }

    fn choose_row(&mut self, condition: Wire, yes: &[Bit], no: &[Bit]) -> Row {
        let mut row = Row::with_capacity(yes.len());
        for (yes, no) in yes.chunks(32).zip(no.chunks(32)) {
            if yes == no {
                row.extend(yes);
            } else {
                row.extend(combine(self, yes, no, |circuit, a, b| circuit.choose(condition, a, b)));
            }
        }
        row
    }

    fn bitwise_row(&mut self, bitwise: Bitwise, a: &[Bit], b: &[Bit]) -> Row {
        let mut row = Row::with_capacity(a.len());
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
) -> Row {
    if a.len() == 32 {
        let (a, b) = (circuit.word_of(a), circuit.word_of(b));
        let word = operation(circuit, a, b);
        return circuit.row_of(word);
    }
    let pairs = circuit.flags_of(a).into_iter().zip(circuit.flags_of(b));
    pairs.map(|(a, b)| Bit::Flag(operation(circuit, a, b))).collect()
}

pub fn each_word(
    circuit: &mut Circuit,
    row: &[Bit],
    operation: fn(&mut Circuit, Wire) -> Wire,
) -> Row {
    let mut results = Row::new();
    for chunk in row.chunks(32) {
        let word = circuit.word_of(chunk);
        let result = operation(circuit, word);
        results.extend(circuit.row_of(result));
    }
    results
}
