//! One lane of the engine, apart from its neighbours.
//!
//! The engine skips a rule if no lane takes it, so each lane's answer mentions all sixteen. Here,
//! whatever belongs to another lane becomes a new input. That allows more than can really happen,
//! so what is proved of the result holds of the lane. The result is a sixteenth of the size, and
//! lanes that the compiler has treated alike come out as the very same wire.

use std::collections::HashMap;

use followspec_prove::logic::{Circuit, Gate, Node, Wire};
use followspec_prove_words::{INPUT_WORDS, READING};

/// Which lane each wire belongs to. But for the inputs, any answer would be sound.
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

    /// Copies wires of one lane into another circuit, with that lane's input as the first.
    pub fn isolate(&self, lane: usize, roots: &[Wire], into: &mut Circuit) -> Vec<Wire> {
        let mut cut = LaneExtractor {
            owners: self,
            lane,
            into,
            copies: HashMap::new(),
            next_input: INPUT_WORDS,
        };
        roots.iter().map(|&root| cut.copy(root)).collect()
    }
}

struct LaneExtractor<'a> {
    owners: &'a LaneOwners<'a>,
    lane: usize,
    into: &'a mut Circuit,
    copies: HashMap<Wire, Wire>,
    /// The next input that is free.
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
            Node::Flag(flag) => Wire::from_bool(*flag),
            Node::Word(word) => self.into.word(*word),
            Node::Input(index) => self.into.input(index % INPUT_WORDS),
            Node::Apply(Gate::Or, flags) if flags.iter().any(|&flag| self.is_foreign(flag)) => {
                let mut own: Vec<Wire> = flags.clone();
                own.retain(|&flag| !self.is_foreign(flag));
                let mut copies: Vec<Wire> = own.into_iter().map(|flag| self.copy(flag)).collect();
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

    fn fresh_input(&mut self, is_flag: bool) -> Wire {
        let word = self.into.input(self.next_input);
        self.next_input += 1;
        if is_flag { self.into.bit(word, 0) } else { word }
    }
}
