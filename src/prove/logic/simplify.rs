//! Constant folding and peephole rewrites, applied to each gate as it is added to a circuit.
//!
//! No rewrite changes a value. Many exist to turn the engine's SIMD masks and blends back into
//! if-then-else nodes, so that the engine and the model hash-cons to the same wires.

use super::circuit::{Circuit, Node, Wire};
use super::gate::{BitwiseOp, FloatOp, Gate};

impl Circuit {
    /// Adds a gate, or returns a simpler wire with the same value.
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

    /// The wire's operands, if it is an application of `gate`.
    pub fn match_gate<const N: usize>(&self, wire: Wire, gate: Gate) -> Option<[Wire; N]> {
        match &self[wire] {
            Node::Apply(actual, operands) if *actual == gate => operands[..].try_into().ok(),
            _ => None,
        }
    }

    fn simplify(&mut self, gate: Gate, operands: &[Wire]) -> Option<Wire> {
        match (gate, operands) {
            (Gate::Not, &[boolean]) => self.match_gate(boolean, Gate::Not).map(|[inner]| inner),
            (Gate::And, &[a, b]) => self.simplify_and(a.min(b), a.max(b)),
            (Gate::Xor, &[a, b]) => self.simplify_xor(a.min(b), a.max(b)),
            (Gate::Or, booleans) => self.simplify_or(booleans),
            (Gate::IteBool | Gate::IteWord, &[condition, if_true, if_false]) => {
                self.simplify_ite(gate, condition, if_true, if_false)
            }
            (Gate::Bit(index), &[word]) => self.simplify_bit(word, index),
            (Gate::WordEqual, &[a, b]) if a == b => Some(Wire::TRUE),
            (Gate::Concat, booleans) if booleans.iter().all(|&boolean| boolean == booleans[0]) => {
                let (ones, zeros) = (self.word(!0), self.word(0));
                Some(self.ite(booleans[0], ones, zeros))
            }
            (Gate::Bitwise(op), &[a, b]) => {
                self.simplify_bitwise(op, a, b).or_else(|| self.simplify_bitwise(op, b, a))
            }
            (Gate::Float(FloatOp::Divide), &[a, b]) => {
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
            if let Some([negated]) = self.match_gate(one, Gate::Not) {
                let differ = self.xor(negated, other);
                return Some(self.not(differ));
            }
        }
        let [x, y] = self.match_gate(later, Gate::Xor)?;
        (x == earlier || y == earlier).then_some(if x == earlier { y } else { x })
    }

    fn simplify_or(&mut self, booleans: &[Wire]) -> Option<Wire> {
        if booleans.contains(&Wire::TRUE) {
            return Some(Wire::TRUE);
        }
        if booleans.contains(&Wire::FALSE) {
            let rest: Vec<Wire> =
                booleans.iter().copied().filter(|&boolean| boolean != Wire::FALSE).collect();
            return Some(self.any(&rest));
        }
        match *booleans {
            [only] => Some(only),
            [a, b] if a == b => Some(a),
            [a, b] if self.are_complementary(a, b) => Some(Wire::TRUE),
            [a, b] => self.common_factor(a, b),
            _ => None,
        }
    }

    /// Rewrites `(x and y) or (x and not y)` to `x`, which arises where two branches join.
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

    fn simplify_ite(
        &mut self,
        gate: Gate,
        condition: Wire,
        if_true: Wire,
        if_false: Wire,
    ) -> Option<Wire> {
        if let Some([negated]) = self.match_gate(condition, Gate::Not) {
            return Some(self.ite(negated, if_false, if_true));
        }
        let cofactors =
            [self.cofactor(if_true, condition, true), self.cofactor(if_false, condition, false)];
        Some(match [condition, cofactors[0], cofactors[1]] {
            [Wire::TRUE, ..] => if_true,
            [Wire::FALSE, ..] => if_false,
            [_, if_true, if_false] if if_true == if_false => if_true,
            [_, Wire::TRUE, if_false] => self.or(condition, if_false),
            [_, if_true, Wire::FALSE] => self.and(condition, if_true),
            [_, if_true, Wire::TRUE] => {
                let otherwise = self.not(condition);
                self.or(otherwise, if_true)
            }
            [_, Wire::FALSE, if_false] => {
                let otherwise = self.not(condition);
                self.and(otherwise, if_false)
            }
            _ if cofactors == [if_true, if_false] => return None,
            changed => self.apply(gate, &changed),
        })
    }

    /// Simplifies `wire`, one level deep, assuming that `condition` has the value `holds`.
    fn cofactor(&self, wire: Wire, condition: Wire, holds: bool) -> Wire {
        match &self[wire] {
            _ if wire == condition => Wire::from_bool(holds),
            Node::Apply(Gate::Not, operands) if operands[0] == condition => Wire::from_bool(!holds),
            Node::Apply(Gate::IteBool | Gate::IteWord, operands) if operands[0] == condition => {
                operands[if holds { 1 } else { 2 }]
            }
            _ => wire,
        }
    }

    /// Pushes a bit extraction down to where the bit was made, which splits a SIMD mask into its
    /// lanes.
    fn simplify_bit(&mut self, word: Wire, index: u8) -> Option<Wire> {
        if let Some(booleans) = self.match_gate::<32>(word, Gate::Concat) {
            return Some(booleans[usize::from(index)]);
        }
        if let Some([condition, if_true, if_false]) = self.match_gate(word, Gate::IteWord) {
            let [if_true, if_false] = [if_true, if_false].map(|word| self.bit(word, index));
            return Some(self.ite(condition, if_true, if_false));
        }
        let Node::Apply(gate @ Gate::Bitwise(op), _) = self[word] else { return None };
        let [a, b] = self.match_gate(word, gate)?.map(|word| self.bit(word, index));
        Some(self.bitwise(op, a, b))
    }

    /// With `cancel_xor`, this rewrites a blend such as `a ^ ((a ^ b) & mask)` to an if-then-else.
    fn simplify_bitwise(&mut self, op: BitwiseOp, a: Wire, b: Wire) -> Option<Wire> {
        match (op, self.constant(b)) {
            (BitwiseOp::Xor, _) => return self.cancel_xor(a, b),
            (BitwiseOp::And, Some(0)) | (BitwiseOp::Or, Some(u32::MAX)) => return Some(b),
            (BitwiseOp::And, Some(u32::MAX)) | (BitwiseOp::Or, Some(0)) => return Some(a),
            _ if a == b => return Some(a),
            _ => {}
        }
        let [condition, if_true, if_false] = self.match_gate(b, Gate::IteWord)?;
        let is_mask =
            [if_true, if_false].iter().all(|&arm| matches!(self.constant(arm), Some(0 | u32::MAX)));
        let shares_condition = self.cofactor(a, condition, true) != a;
        (is_mask || shares_condition).then(|| {
            let if_true = self.bitwise(op, self.cofactor(a, condition, true), if_true);
            let if_false = self.bitwise(op, self.cofactor(a, condition, false), if_false);
            self.ite(condition, if_true, if_false)
        })
    }

    /// `a ^ b`, if `a` cancels out of every branch of `b`.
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
        let [condition, if_true, if_false] = self.match_gate(b, Gate::IteWord)?;
        let (if_true, if_false) = (self.cancel_xor(a, if_true)?, self.cancel_xor(a, if_false)?);
        Some(self.ite(condition, if_true, if_false))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::random::RandomCircuit;

    #[test]
    fn no_wire_changes_its_value() {
        for seed in 0..4000 {
            let random = RandomCircuit::new(seed, 60);
            for (index, input) in random.inputs.iter().enumerate() {
                let values = random.circuit.evaluate(input);
                for traced in random.booleans.iter().chain(&random.words) {
                    assert_eq!(values[traced.wire.index()], traced.values[index], "seed {seed}");
                }
            }
        }
    }

    #[test]
    fn a_copy_has_the_same_values() {
        for seed in 0..300 {
            let random = RandomCircuit::new(seed, 60);
            let roots: Vec<Wire> = random.words.iter().map(|traced| traced.wire).collect();
            let mut other = Circuit::default();
            let copies =
                other.import(&random.circuit, &roots, |other, index| other.input(2 - index));
            let [a, b, c] = random.inputs[0];
            let values = other.evaluate(&[c, b, a]);
            for (copy, traced) in copies.iter().zip(&random.words) {
                assert_eq!(values[copy.index()], traced.values[0], "seed {seed}");
            }
        }
    }

    #[test]
    fn a_blend_becomes_an_if_then_else() {
        let mut circuit = Circuit::default();
        let [old, new, flags] = [0, 1, 2].map(|index| circuit.input(index));
        let lane = circuit.bit(flags, 5);
        let (ones, zeros) = (circuit.word(!0), circuit.word(0));
        let mask = circuit.ite(lane, ones, zeros);

        let change = circuit.bitwise(BitwiseOp::Xor, old, new);
        let masked = circuit.bitwise(BitwiseOp::And, change, mask);
        assert_eq!(circuit.bitwise(BitwiseOp::Xor, old, masked), circuit.ite(lane, new, old));
    }
}
