//! The usual ways to make one wire of others.

use std::collections::HashMap;

use super::circuit::{Circuit, Origin, Wire};
use super::gate::{Arithmetic, Bitwise, Gate, SIGN};

impl Circuit {
    pub fn not(&mut self, flag: Wire) -> Wire {
        self.apply(Gate::Not, &[flag])
    }

    pub fn and(&mut self, a: Wire, b: Wire) -> Wire {
        self.apply(Gate::And, &[a, b])
    }

    pub fn or(&mut self, a: Wire, b: Wire) -> Wire {
        self.apply(Gate::Or, &[a, b])
    }

    pub fn all(&mut self, flags: &[Wire]) -> Wire {
        flags.iter().fold(Wire::YES, |all, &flag| self.and(all, flag))
    }

    pub fn any(&mut self, flags: &[Wire]) -> Wire {
        self.apply(Gate::Or, flags)
    }

    pub fn differ(&mut self, a: Wire, b: Wire) -> Wire {
        self.apply(Gate::Differ, &[a, b])
    }

    /// `condition ? yes : no`, on flags or on words.
    pub fn choose(&mut self, condition: Wire, yes: Wire, no: Wire) -> Wire {
        let gate = if self.is_flag(yes) { Gate::If } else { Gate::Pick };
        self.apply(gate, &[condition, yes, no])
    }

    pub fn bit(&mut self, word: Wire, index: u8) -> Wire {
        if let Some(&flag) = self.bits.get(&(word, index)) {
            return flag;
        }
        let flag = self.apply(Gate::Bit(index), &[word]);
        self.bits.insert((word, index), flag);
        flag
    }

    /// On two flags, or on two words.
    pub fn bitwise(&mut self, bitwise: Bitwise, a: Wire, b: Wire) -> Wire {
        match bitwise {
            _ if !self.is_flag(a) => self.apply(Gate::Bitwise(bitwise), &[a, b]),
            Bitwise::And => self.and(a, b),
            Bitwise::Or => self.or(a, b),
            Bitwise::Xor => self.differ(a, b),
        }
    }

    pub fn arithmetic(&mut self, arithmetic: Arithmetic, operands: &[Wire]) -> Wire {
        self.apply(Gate::Arithmetic(arithmetic), operands)
    }

    pub fn negated(&mut self, number: Wire) -> Wire {
        let sign = self.word(SIGN);
        self.bitwise(Bitwise::Xor, number, sign)
    }

    pub fn absolute(&mut self, number: Wire) -> Wire {
        let all_but_sign = self.word(!SIGN);
        self.bitwise(Bitwise::And, number, all_but_sign)
    }

    pub fn subtract(&mut self, a: Wire, b: Wire) -> Wire {
        let minus_b = self.negated(b);
        self.arithmetic(Arithmetic::Add, &[a, minus_b])
    }

    /// `a < b`, on integers as rows of flags. The highest bit in which they differ decides.
    pub fn is_below(&mut self, is_signed: bool, a: &[Wire], b: &[Wire]) -> Wire {
        let mut is_below = Wire::NO;
        for index in 0..a.len() {
            let is_sign = is_signed && index == a.len() - 1;
            let decision = if is_sign { a[index] } else { self.not(a[index]) };
            let differs = self.differ(a[index], b[index]);
            is_below = self.choose(differs, decision, is_below);
        }
        is_below
    }

    /// Two numbers have the same bits, or are both NaN.
    pub fn identical(&mut self, a: Wire, b: Wire) -> Wire {
        let same = self.apply(Gate::Same, &[a, b]);
        let are_nan = [a, b].map(|number| self.apply(Gate::IsNan, &[number]));
        let both_nan = self.all(&are_nan);
        self.or(same, both_nan)
    }

    /// Makes wires of another circuit again in this one, with what `input` gives for each input.
    pub fn copy(
        &mut self,
        source: &Circuit,
        roots: &[Wire],
        mut input: impl FnMut(&mut Circuit, usize) -> Wire,
    ) -> Vec<Wire> {
        let mut copies: HashMap<Wire, Wire> = HashMap::new();
        for wire in source.cone(roots) {
            let copy = match &source[wire] {
                Origin::Input(index) => input(self, *index),
                Origin::Apply(gate, operands) => {
                    let operands: Vec<Wire> = operands.iter().map(|wire| copies[wire]).collect();
                    self.apply(*gate, &operands)
                }
                constant => self.add(constant.clone()),
            };
            copies.insert(wire, copy);
        }
        roots.iter().map(|root| copies[root]).collect()
    }
}
