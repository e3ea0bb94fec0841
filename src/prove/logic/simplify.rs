//! Making wires. Each is simplified as it is made, which never changes its value.

use super::circuit::{Circuit, Origin, Wire};
use super::gate::{Arithmetic, Bitwise, Gate};

impl Circuit {
    pub fn apply(&mut self, gate: Gate, operands: &[Wire]) -> Wire {
        if operands.iter().all(|&operand| self.constant(operand).is_some()) {
            let values: Vec<u32> = operands.iter().flat_map(|&wire| self.constant(wire)).collect();
            let value = gate.evaluate(&values);
            return if gate.gives_flag() { Wire::flag(value == 1) } else { self.word(value) };
        }
        if let Some(simpler) = self.simplify(gate, operands) {
            return simpler;
        }
        let mut operands = operands.to_vec();
        if gate.commutes() {
            operands.sort();
        }
        self.add(Origin::Apply(gate, operands))
    }

    /// The wire's operands, if this is its gate.
    pub fn parts<const N: usize>(&self, wire: Wire, gate: Gate) -> Option<[Wire; N]> {
        match &self[wire] {
            Origin::Apply(own, operands) if *own == gate => operands[..].try_into().ok(),
            _ => None,
        }
    }

    fn simplify(&mut self, gate: Gate, operands: &[Wire]) -> Option<Wire> {
        match (gate, operands) {
            (Gate::Not, &[flag]) => self.parts(flag, Gate::Not).map(|[inner]| inner),
            (Gate::And, &[a, b]) => self.simplify_and(a.min(b), a.max(b)),
            (Gate::Differ, &[a, b]) => self.simplify_differ(a.min(b), a.max(b)),
            (Gate::Or, flags) => self.simplify_or(flags),
            (Gate::If | Gate::Pick, &[condition, yes, no]) => {
                self.simplify_choice(gate, condition, yes, no)
            }
            (Gate::Bit(index), &[word]) => self.simplify_bit(word, index),
            (Gate::Same, &[a, b]) if a == b => Some(Wire::YES),
            (Gate::Bits, flags) if flags.iter().all(|&flag| flag == flags[0]) => {
                let (ones, zeros) = (self.word(!0), self.word(0));
                Some(self.choose(flags[0], ones, zeros))
            }
            (Gate::Bitwise(bitwise), &[a, b]) => self
                .simplify_bitwise(bitwise, a, b)
                .or_else(|| self.simplify_bitwise(bitwise, b, a)),
            (Gate::Arithmetic(Arithmetic::Divide), &[a, b]) => {
                // A power of two has an exact reciprocal. LLVM does the same to the model.
                let divisor = f32::from_bits(self.constant(b)?);
                let is_power_of_two = divisor.is_normal() && divisor.to_bits() << 9 == 0;
                let reciprocal = is_power_of_two.then(|| self.number(1.0 / divisor))?;
                Some(self.arithmetic(Arithmetic::Multiply, &[a, reciprocal]))
            }
            _ => None,
        }
    }

    fn are_opposite(&self, a: Wire, b: Wire) -> bool {
        self.parts(a.max(b), Gate::Not) == Some([a.min(b)])
    }

    fn simplify_and(&mut self, earlier: Wire, later: Wire) -> Option<Wire> {
        if earlier == Wire::NO || self.are_opposite(earlier, later) {
            return Some(Wire::NO);
        }
        (earlier == Wire::YES || earlier == later).then_some(later)
    }

    fn simplify_differ(&mut self, earlier: Wire, later: Wire) -> Option<Wire> {
        match earlier {
            Wire::NO => return Some(later),
            Wire::YES => return Some(self.not(later)),
            _ if earlier == later => return Some(Wire::NO),
            _ => {}
        }
        for [one, other] in [[earlier, later], [later, earlier]] {
            if let Some([opposite]) = self.parts(one, Gate::Not) {
                let differ = self.differ(opposite, other);
                return Some(self.not(differ));
            }
        }
        let [x, y] = self.parts(later, Gate::Differ)?;
        (x == earlier || y == earlier).then_some(if x == earlier { y } else { x })
    }

    fn simplify_or(&mut self, flags: &[Wire]) -> Option<Wire> {
        if flags.contains(&Wire::YES) {
            return Some(Wire::YES);
        }
        if flags.contains(&Wire::NO) {
            let rest: Vec<Wire> = flags.iter().copied().filter(|&flag| flag != Wire::NO).collect();
            return Some(self.any(&rest));
        }
        match *flags {
            [only] => Some(only),
            [a, b] if a == b => Some(a),
            [a, b] if self.are_opposite(a, b) => Some(Wire::YES),
            [a, b] => self.common_factor(a, b),
            _ => None,
        }
    }

    /// `(x and y) or (x and not y)` is `x`: the two sides of a branch have met again.
    fn common_factor(&self, a: Wire, b: Wire) -> Option<Wire> {
        let [a0, a1] = self.parts(a, Gate::And)?;
        let [b0, b1] = self.parts(b, Gate::And)?;
        for [x, y] in [[a0, a1], [a1, a0]] {
            if (x == b0 && self.are_opposite(y, b1)) || (x == b1 && self.are_opposite(y, b0)) {
                return Some(x);
            }
        }
        None
    }

    fn simplify_choice(
        &mut self,
        gate: Gate,
        condition: Wire,
        yes: Wire,
        no: Wire,
    ) -> Option<Wire> {
        if let Some([opposite]) = self.parts(condition, Gate::Not) {
            return Some(self.choose(opposite, no, yes));
        }
        let given = [self.given(yes, condition, true), self.given(no, condition, false)];
        Some(match [condition, given[0], given[1]] {
            [Wire::YES, ..] => yes,
            [Wire::NO, ..] => no,
            [_, yes, no] if yes == no => yes,
            [_, Wire::YES, no] => self.or(condition, no),
            [_, yes, Wire::NO] => self.and(condition, yes),
            [_, yes, Wire::YES] => {
                let otherwise = self.not(condition);
                self.or(otherwise, yes)
            }
            [_, Wire::NO, no] => {
                let otherwise = self.not(condition);
                self.and(otherwise, no)
            }
            _ if given == [yes, no] => return None,
            changed => self.apply(gate, &changed),
        })
    }

    /// What the wire plainly is, where the condition has this value.
    fn given(&self, wire: Wire, condition: Wire, holds: bool) -> Wire {
        match &self[wire] {
            _ if wire == condition => Wire::flag(holds),
            Origin::Apply(Gate::Not, operands) if operands[0] == condition => Wire::flag(!holds),
            Origin::Apply(Gate::If | Gate::Pick, operands) if operands[0] == condition => {
                operands[if holds { 1 } else { 2 }]
            }
            _ => wire,
        }
    }

    /// Bits are followed back to where they were made, so that masks come apart into their lanes.
    fn simplify_bit(&mut self, word: Wire, index: u8) -> Option<Wire> {
        if let Some(flags) = self.parts::<32>(word, Gate::Bits) {
            return Some(flags[usize::from(index)]);
        }
        if let Some([condition, yes, no]) = self.parts(word, Gate::Pick) {
            let [yes, no] = [yes, no].map(|word| self.bit(word, index));
            return Some(self.choose(condition, yes, no));
        }
        let Origin::Apply(gate @ Gate::Bitwise(bitwise), _) = self[word] else { return None };
        let [a, b] = self.parts(word, gate)?.map(|word| self.bit(word, index));
        Some(self.bitwise(bitwise, a, b))
    }

    /// With `without_xor`, this finds the choice in a blend such as `a ^ ((a ^ b) & mask)`.
    fn simplify_bitwise(&mut self, bitwise: Bitwise, a: Wire, b: Wire) -> Option<Wire> {
        match (bitwise, self.constant(b)) {
            (Bitwise::Xor, _) => return self.without_xor(a, b),
            (Bitwise::And, Some(0)) | (Bitwise::Or, Some(u32::MAX)) => return Some(b),
            (Bitwise::And, Some(u32::MAX)) | (Bitwise::Or, Some(0)) => return Some(a),
            _ if a == b => return Some(a),
            _ => {}
        }
        let [condition, yes, no] = self.parts(b, Gate::Pick)?;
        let is_mask = [yes, no].iter().all(|&arm| matches!(self.constant(arm), Some(0 | u32::MAX)));
        let shares_condition = self.given(a, condition, true) != a;
        (is_mask || shares_condition).then(|| {
            let yes = self.bitwise(bitwise, self.given(a, condition, true), yes);
            let no = self.bitwise(bitwise, self.given(a, condition, false), no);
            self.choose(condition, yes, no)
        })
    }

    /// `a ^ b`, if `a` cancels out of each side of `b`.
    fn without_xor(&mut self, a: Wire, b: Wire) -> Option<Wire> {
        match [a, b].map(|word| self.constant(word)) {
            [_, Some(0)] => return Some(a),
            [Some(a), Some(b)] => return Some(self.word(a ^ b)),
            _ if a == b => return Some(self.word(0)),
            _ => {}
        }
        if let Some([x, y]) = self.parts(b, Gate::Bitwise(Bitwise::Xor)) {
            return (x == a || y == a).then_some(if x == a { y } else { x });
        }
        let [condition, yes, no] = self.parts(b, Gate::Pick)?;
        let (yes, no) = (self.without_xor(a, yes)?, self.without_xor(a, no)?);
        Some(self.choose(condition, yes, no))
    }
}
