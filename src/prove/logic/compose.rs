//! The usual ways to make one wire of others.

use std::collections::HashMap;

use super::circuit::{Circuit, Node, Wire};
use super::gate::{BitwiseOp, FloatOp, Gate, SIGN_BIT};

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
        flags.iter().fold(Wire::TRUE, |all, &flag| self.and(all, flag))
    }

    pub fn any(&mut self, flags: &[Wire]) -> Wire {
        self.apply(Gate::Or, flags)
    }

    pub fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        self.apply(Gate::Differ, &[a, b])
    }

    /// `condition ? yes : no`, on flags or on words.
    pub fn ite(&mut self, condition: Wire, yes: Wire, no: Wire) -> Wire {
        let gate = if self.is_bool(yes) { Gate::If } else { Gate::Pick };
        self.apply(gate, &[condition, yes, no])
    }

    pub fn bit(&mut self, word: Wire, index: u8) -> Wire {
        if let Some(&flag) = self.bit_cache.get(&(word, index)) {
            return flag;
        }
        let flag = self.apply(Gate::Bit(index), &[word]);
        self.bit_cache.insert((word, index), flag);
        flag
    }

    /// On two flags, or on two words.
    pub fn bitwise(&mut self, bitwise: BitwiseOp, a: Wire, b: Wire) -> Wire {
        match bitwise {
            _ if !self.is_bool(a) => self.apply(Gate::Bitwise(bitwise), &[a, b]),
            BitwiseOp::And => self.and(a, b),
            BitwiseOp::Or => self.or(a, b),
            BitwiseOp::Xor => self.xor(a, b),
        }
    }

    pub fn float_op(&mut self, arithmetic: FloatOp, operands: &[Wire]) -> Wire {
        self.apply(Gate::Arithmetic(arithmetic), operands)
    }

    pub fn negate(&mut self, number: Wire) -> Wire {
        let sign = self.word(SIGN_BIT);
        self.bitwise(BitwiseOp::Xor, number, sign)
    }

    pub fn abs(&mut self, number: Wire) -> Wire {
        let all_but_sign = self.word(!SIGN_BIT);
        self.bitwise(BitwiseOp::And, number, all_but_sign)
    }

    pub fn subtract(&mut self, a: Wire, b: Wire) -> Wire {
        let minus_b = self.negate(b);
        self.float_op(FloatOp::Add, &[a, minus_b])
    }

    /// `a < b`, on integers as rows of flags. The highest bit in which they differ decides.
    pub fn integer_less(&mut self, is_signed: bool, a: &[Wire], b: &[Wire]) -> Wire {
        let mut is_below = Wire::FALSE;
        for index in 0..a.len() {
            let is_sign = is_signed && index == a.len() - 1;
            let decision = if is_sign { a[index] } else { self.not(a[index]) };
            let differs = self.xor(a[index], b[index]);
            is_below = self.ite(differs, decision, is_below);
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
