//! Making wires. Each is simplified as it is made, which never changes its value.

use super::circuit::{Circuit, Node, Wire};
use super::gate::{BitwiseOp, FloatOp, Gate};

impl Circuit {
    pub fn apply(&mut self, gate: Gate, operands: &[Wire]) -> Wire {
        if operands.iter().all(|&operand| self.constant(operand).is_some()) {
            let values: Vec<u32> = operands.iter().flat_map(|&wire| self.constant(wire)).collect();
            let value = gate.evaluate(&values);
            return if gate.returns_bool() {
                Wire::from_bool(value == 1)
            } else {
                self.word(value)
            };
        }
        if let Some(simpler) = self.simplify(gate, operands) {
            return simpler;
        }
        let mut operands = operands.to_vec();
        if gate.is_commutative() {
            operands.sort();
        }
        self.intern(Node::Apply(gate, operands))
    }

    /// The wire's operands, if this is its gate.
    pub fn match_gate<const N: usize>(&self, wire: Wire, gate: Gate) -> Option<[Wire; N]> {
        match &self[wire] {
            Node::Apply(own, operands) if *own == gate => operands[..].try_into().ok(),
            _ => None,
        }
    }

    fn simplify(&mut self, gate: Gate, operands: &[Wire]) -> Option<Wire> {
        match (gate, operands) {
            (Gate::Not, &[flag]) => self.match_gate(flag, Gate::Not).map(|[inner]| inner),
            (Gate::And, &[a, b]) => self.simplify_and(a.min(b), a.max(b)),
            (Gate::Differ, &[a, b]) => self.simplify_xor(a.min(b), a.max(b)),
            (Gate::Or, flags) => self.simplify_or(flags),
            (Gate::If | Gate::Pick, &[condition, yes, no]) => {
                self.simplify_ite(gate, condition, yes, no)
            }
            (Gate::Bit(index), &[word]) => self.simplify_bit(word, index),
            (Gate::Same, &[a, b]) if a == b => Some(Wire::TRUE),
            (Gate::Bits, flags) if flags.iter().all(|&flag| flag == flags[0]) => {
                let (ones, zeros) = (self.word(!0), self.word(0));
                Some(self.ite(flags[0], ones, zeros))
            }
            (Gate::Bitwise(bitwise), &[a, b]) => self
                .simplify_bitwise(bitwise, a, b)
                .or_else(|| self.simplify_bitwise(bitwise, b, a)),
            (Gate::Arithmetic(FloatOp::Divide), &[a, b]) => {
                // A power of two has an exact reciprocal. LLVM does the same to the model.
                let divisor = f32::from_bits(self.constant(b)?);
                let is_power_of_two = divisor.is_normal() && divisor.to_bits() << 9 == 0;
                let reciprocal = is_power_of_two.then(|| self.float(1.0 / divisor))?;
                Some(self.float_op(FloatOp::Multiply, &[a, reciprocal]))
            }
            _ => None,
        }
    }

    fn are_complementary(&self, a: Wire, b: Wire) -> bool {
        self.match_gate(a.max(b), Gate::Not) == Some([a.min(b)])
    }

    fn simplify_and(&mut self, earlier: Wire, later: Wire) -> Option<Wire> {
        if earlier == Wire::FALSE || self.are_complementary(earlier, later) {
            return Some(Wire::FALSE);
        }
        (earlier == Wire::TRUE || earlier == later).then_some(later)
    }

    fn simplify_xor(&mut self, earlier: Wire, later: Wire) -> Option<Wire> {
        match earlier {
            Wire::FALSE => return Some(later),
            Wire::TRUE => return Some(self.not(later)),
            _ if earlier == later => return Some(Wire::FALSE),
            _ => {}
        }
        for [one, other] in [[earlier, later], [later, earlier]] {
            if let Some([opposite]) = self.match_gate(one, Gate::Not) {
                let differ = self.xor(opposite, other);
                return Some(self.not(differ));
            }
        }
        let [x, y] = self.match_gate(later, Gate::Differ)?;
        (x == earlier || y == earlier).then_some(if x == earlier { y } else { x })
    }

    fn simplify_or(&mut self, flags: &[Wire]) -> Option<Wire> {
        if flags.contains(&Wire::TRUE) {
            return Some(Wire::TRUE);
        }
        if flags.contains(&Wire::FALSE) {
            let rest: Vec<Wire> =
                flags.iter().copied().filter(|&flag| flag != Wire::FALSE).collect();
            return Some(self.any(&rest));
        }
        match *flags {
            [only] => Some(only),
            [a, b] if a == b => Some(a),
            [a, b] if self.are_complementary(a, b) => Some(Wire::TRUE),
            [a, b] => self.common_factor(a, b),
            _ => None,
        }
    }

    /// `(x and y) or (x and not y)` is `x`: the two sides of a branch have met again.
    fn common_factor(&self, a: Wire, b: Wire) -> Option<Wire> {
        let [a0, a1] = self.match_gate(a, Gate::And)?;
        let [b0, b1] = self.match_gate(b, Gate::And)?;
        for [x, y] in [[a0, a1], [a1, a0]] {
            if (x == b0 && self.are_complementary(y, b1))
                || (x == b1 && self.are_complementary(y, b0))
            {
                return Some(x);
            }
        }
        None
    }

    fn simplify_ite(&mut self, gate: Gate, condition: Wire, yes: Wire, no: Wire) -> Option<Wire> {
        if let Some([opposite]) = self.match_gate(condition, Gate::Not) {
            return Some(self.ite(opposite, no, yes));
        }
        let given = [self.cofactor(yes, condition, true), self.cofactor(no, condition, false)];
        Some(match [condition, given[0], given[1]] {
            [Wire::TRUE, ..] => yes,
            [Wire::FALSE, ..] => no,
            [_, yes, no] if yes == no => yes,
            [_, Wire::TRUE, no] => self.or(condition, no),
            [_, yes, Wire::FALSE] => self.and(condition, yes),
            [_, yes, Wire::TRUE] => {
                let otherwise = self.not(condition);
                self.or(otherwise, yes)
            }
            [_, Wire::FALSE, no] => {
                let otherwise = self.not(condition);
                self.and(otherwise, no)
            }
            _ if given == [yes, no] => return None,
            changed => self.apply(gate, &changed),
        })
    }

    /// What the wire plainly is, where the condition has this value.
    fn cofactor(&self, wire: Wire, condition: Wire, holds: bool) -> Wire {
        match &self[wire] {
            _ if wire == condition => Wire::from_bool(holds),
            Node::Apply(Gate::Not, operands) if operands[0] == condition => Wire::from_bool(!holds),
            Node::Apply(Gate::If | Gate::Pick, operands) if operands[0] == condition => {
                operands[if holds { 1 } else { 2 }]
            }
            _ => wire,
        }
    }

    /// Bits are followed back to where they were made, so that masks come apart into their lanes.
    fn simplify_bit(&mut self, word: Wire, index: u8) -> Option<Wire> {
        if let Some(flags) = self.match_gate::<32>(word, Gate::Bits) {
            return Some(flags[usize::from(index)]);
        }
        if let Some([condition, yes, no]) = self.match_gate(word, Gate::Pick) {
            let [yes, no] = [yes, no].map(|word| self.bit(word, index));
            return Some(self.ite(condition, yes, no));
        }
        let Node::Apply(gate @ Gate::Bitwise(bitwise), _) = self[word] else { return None };
        let [a, b] = self.match_gate(word, gate)?.map(|word| self.bit(word, index));
        Some(self.bitwise(bitwise, a, b))
    }

    /// With `without_xor`, this finds the choice in a blend such as `a ^ ((a ^ b) & mask)`.
    fn simplify_bitwise(&mut self, bitwise: BitwiseOp, a: Wire, b: Wire) -> Option<Wire> {
        match (bitwise, self.constant(b)) {
            (BitwiseOp::Xor, _) => return self.cancel_xor(a, b),
            (BitwiseOp::And, Some(0)) | (BitwiseOp::Or, Some(u32::MAX)) => return Some(b),
            (BitwiseOp::And, Some(u32::MAX)) | (BitwiseOp::Or, Some(0)) => return Some(a),
            _ if a == b => return Some(a),
            _ => {}
        }
        let [condition, yes, no] = self.match_gate(b, Gate::Pick)?;
        let is_mask = [yes, no].iter().all(|&arm| matches!(self.constant(arm), Some(0 | u32::MAX)));
        let shares_condition = self.cofactor(a, condition, true) != a;
        (is_mask || shares_condition).then(|| {
            let yes = self.bitwise(bitwise, self.cofactor(a, condition, true), yes);
            let no = self.bitwise(bitwise, self.cofactor(a, condition, false), no);
            self.ite(condition, yes, no)
        })
    }

    /// `a ^ b`, if `a` cancels out of each side of `b`.
    fn cancel_xor(&mut self, a: Wire, b: Wire) -> Option<Wire> {
        match [a, b].map(|word| self.constant(word)) {
            [_, Some(0)] => return Some(a),
            [Some(a), Some(b)] => return Some(self.word(a ^ b)),
            _ if a == b => return Some(self.word(0)),
            _ => {}
        }
        if let Some([x, y]) = self.match_gate(b, Gate::Bitwise(BitwiseOp::Xor)) {
            return (x == a || y == a).then_some(if x == a { y } else { x });
        }
        let [condition, yes, no] = self.match_gate(b, Gate::Pick)?;
        let (yes, no) = (self.cancel_xor(a, yes)?, self.cancel_xor(a, no)?);
        Some(self.ite(condition, yes, no))
    }
}
