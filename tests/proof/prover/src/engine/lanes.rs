//! One lane of the engine, apart from its neighbours.
//!
//! The engine skips a rule if no lane takes it, so each lane's answer mentions all sixteen. Here,
//! whatever belongs to another lane becomes a new input. That allows more than can really happen,
//! so what is proved of the result holds of the lane. The result is a sixteenth of the size, and
//! lanes that the compiler has treated alike come out as the very same wire.

use std::collections::HashMap;

use followspec_prove::logic::{Circuit, Gate, Origin, Wire};
use followspec_prove_words::{INPUT_WORDS, READING};

/// Which lane each wire belongs to. But for the inputs, any answer would be sound.
pub struct Owners<'a> {
    circuit: &'a Circuit,
    lanes: HashMap<Wire, usize>,
}

impl<'a> Owners<'a> {
    /// A wire belongs to a lane if some of its operands do, and none belongs to another.
    pub fn new(circuit: &'a Circuit, roots: &[Wire]) -> Owners<'a> {
        let mut lanes = HashMap::new();
        for wire in circuit.cone(roots) {
            let mut owners = circuit.operands(wire).iter().flat_map(|operand| lanes.get(operand));
            let lane = match circuit[wire] {
                Origin::Input(READING) => None,
                // A batch has one reading, so another entity's belongs to no lane of the batch.
                Origin::Input(index) if index % INPUT_WORDS == READING => Some(usize::MAX),
                Origin::Input(index) => Some(index / INPUT_WORDS),
                _ => owners.next().copied().filter(|first| owners.all(|other| other == first)),
            };
            lanes.extend(lane.map(|lane| (wire, lane)));
        }
        Owners { circuit, lanes }
    }

    /// Copies wires of one lane into another circuit, with that lane's input as the first.
    pub fn isolate(&self, lane: usize, roots: &[Wire], into: &mut Circuit) -> Vec<Wire> {
        let mut cut = Cut { owners: self, lane, into, copies: HashMap::new(), next: INPUT_WORDS };
        roots.iter().map(|&root| cut.copy(root)).collect()
    }
}

struct Cut<'a> {
    owners: &'a Owners<'a>,
    lane: usize,
    into: &'a mut Circuit,
    copies: HashMap<Wire, Wire>,
    /// The next input that is free.
    next: usize,
}

impl Cut<'_> {
    fn is_foreign(&self, wire: Wire) -> bool {
        self.owners.lanes.get(&wire).is_some_and(|&owner| owner != self.lane)
    }

    fn copy(&mut self, wire: Wire) -> Wire {
        if let Some(&copy) = self.copies.get(&wire) {
            return copy;
        }
        let source = self.owners.circuit;
        let copy = match &source[wire] {
            _ if self.is_foreign(wire) => self.anything(source.is_flag(wire)),
            Origin::Flag(flag) => Wire::flag(*flag),
            Origin::Word(word) => self.into.word(*word),
            Origin::Input(index) => self.into.input(index % INPUT_WORDS),
            Origin::Apply(Gate::Or, flags) if flags.iter().any(|&flag| self.is_foreign(flag)) => {
                let mut own: Vec<Wire> = flags.clone();
                own.retain(|&flag| !self.is_foreign(flag));
                let mut copies: Vec<Wire> = own.into_iter().map(|flag| self.copy(flag)).collect();
                copies.push(self.anything(true));
                self.into.any(&copies)
            }
            Origin::Apply(gate, operands) => {
                let copies: Vec<Wire> =
                    operands.iter().map(|&operand| self.copy(operand)).collect();
                self.into.apply(*gate, &copies)
            }
        };
        self.copies.insert(wire, copy);
        copy
    }

    fn anything(&mut self, is_flag: bool) -> Wire {
        let word = self.into.input(self.next);
        self.next += 1;
        if is_flag { self.into.bit(word, 0) } else { word }
    }
}
