//! Isolates one SIMD lane of the engine's circuit, using cut points.
//!
//! The engine skips a rule if no lane takes it, so each lane's output depends on all sixteen. Here,
//! every wire of another lane becomes a fresh input. This over-approximates, so a proof about the
//! result holds for the lane. The result is a sixteenth of the size, and lanes that were compiled
//! alike hash-cons to the same wire.

use std::collections::HashMap;

use followspec_prove::logic::{Circuit, Gate, Node, Wire};
use followspec_prove_words::{INPUT_WORDS, READING};

/// Assigns wires to lanes. Only the assignment of the inputs matters for soundness.
pub struct LaneOwners<'a> {
    circuit: &'a Circuit,
    lanes: HashMap<Wire, usize>,
}

impl<'a> LaneOwners<'a> {
    /// A wire belongs to a lane if some of its operands do, and none belongs to another.
    pub fn new(circuit: &'a Circuit, roots: &[Wire]) -> LaneOwners<'a> {
        let mut lanes = HashMap::new();
        for wire in circuit.cone(roots) {
            let mut owners = circuit.operands(wire).iter().flat_map(|operand| lanes.get(operand));
            let lane = match circuit[wire] {
                Node::Input(READING) => None,
                // A batch has one reading, so another entity's belongs to no lane of the batch.
                Node::Input(index) if index % INPUT_WORDS == READING => Some(usize::MAX),
                Node::Input(index) => Some(index / INPUT_WORDS),
                _ => owners.next().copied().filter(|first| owners.all(|other| other == first)),
            };
            lanes.extend(lane.map(|lane| (wire, lane)));
        }
        LaneOwners { circuit, lanes }
    }

    /// Copies wires of one lane into another circuit, where that lane's input becomes the first.
    pub fn isolate(&self, lane: usize, roots: &[Wire], into: &mut Circuit) -> Vec<Wire> {
        let mut extractor = LaneExtractor {
            owners: self,
            lane,
            into,
            copies: HashMap::new(),
            next_input: INPUT_WORDS,
        };
        roots.iter().map(|&root| extractor.copy(root)).collect()
    }
}

struct LaneExtractor<'a> {
    owners: &'a LaneOwners<'a>,
    lane: usize,
    into: &'a mut Circuit,
    copies: HashMap<Wire, Wire>,
    next_input: usize,
}

impl LaneExtractor<'_> {
    fn is_foreign(&self, wire: Wire) -> bool {
        self.owners.lanes.get(&wire).is_some_and(|&owner| owner != self.lane)
    }

    fn copy(&mut self, wire: Wire) -> Wire {
        if let Some(&copy) = self.copies.get(&wire) {
            return copy;
        }
        let source = self.owners.circuit;
        let copy = match &source[wire] {
            _ if self.is_foreign(wire) => self.fresh_input(source.is_bool(wire)),
            Node::Bool(boolean) => Wire::from_bool(*boolean),
            Node::Word(word) => self.into.word(*word),
            Node::Input(index) => self.into.input(index % INPUT_WORDS),
            Node::Apply(Gate::Or, operands)
                if operands.iter().any(|&boolean| self.is_foreign(boolean)) =>
            {
                let mut own: Vec<Wire> = operands.clone();
                own.retain(|&boolean| !self.is_foreign(boolean));
                let mut copies: Vec<Wire> =
                    own.into_iter().map(|boolean| self.copy(boolean)).collect();
                copies.push(self.fresh_input(true));
                self.into.any(&copies)
            }
            Node::Apply(gate, operands) => {
                let copies: Vec<Wire> =
                    operands.iter().map(|&operand| self.copy(operand)).collect();
                self.into.apply(*gate, &copies)
            }
        };
        self.copies.insert(wire, copy);
        copy
    }

    fn fresh_input(&mut self, is_bool: bool) -> Wire {
        let word = self.into.input(self.next_input);
        self.next_input += 1;
        if is_bool { self.into.bit(word, 0) } else { word }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three lanes of "if any lane is on, those that are on take their word", each isolated. The last
    /// lane takes the word of the lane `source`.
    fn isolated(source: usize, into: &mut Circuit) -> Vec<Wire> {
        let mut engine = Circuit::default();
        let words = [0, 1, source].map(|lane| engine.input(lane * INPUT_WORDS + 1));
        let flags = [0, 1, 2].map(|lane| engine.input(lane * INPUT_WORDS + 2));
        let are_on = flags.map(|word| engine.bit(word, 0));
        let (any_is_on, old) = (engine.any(&are_on), engine.word(7));
        let outputs = [0, 1, 2].map(|lane| {
            let blended = engine.ite(are_on[lane], words[lane], old);
            engine.ite(any_is_on, blended, old)
        });
        let owners = LaneOwners::new(&engine, &outputs);
        (0..3).map(|lane| owners.isolate(lane, &[outputs[lane]], into)[0]).collect()
    }

    #[test]
    fn identical_lanes_become_one_wire() {
        let mut circuit = Circuit::default();
        let lanes = isolated(2, &mut circuit);
        assert_eq!(lanes, [lanes[0]; 3]);
        assert_eq!(circuit.evaluate(&[0, 42, 1])[lanes[0].index()], 42);
        assert_eq!(circuit.evaluate(&[0, 42, 0])[lanes[0].index()], 7);
    }

    #[test]
    fn a_word_from_another_lane_becomes_a_fresh_input() {
        let mut circuit = Circuit::default();
        let lanes = isolated(1, &mut circuit);
        assert_ne!(circuit.evaluate(&[0, 42, 1])[lanes[2].index()], 42);
    }
}
