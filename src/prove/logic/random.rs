//! Random circuits with the expected value of each wire, for differential testing of the simplifier
//! and, in tests/proof, of the SMT-LIB encoding.

use followspec_calls::generator::{RandomSource, Rng};

use super::{BitwiseOp, Circuit, FloatOp, Gate, SIGN_BIT, Wire};

const SPECIAL_FLOATS: [f32; 10] =
    [0.0, -0.0, 1.0, -1.5, 0.25, 3.0, 1e-40, f32::MAX, f32::INFINITY, f32::NAN];

/// A wire, and its value for each input vector, computed without simplification.
#[derive(Clone)]
pub struct TracedWire {
    pub wire: Wire,
    pub values: Vec<u32>,
}

pub struct RandomCircuit {
    pub circuit: Circuit,
    pub inputs: Vec<[u32; 3]>,
    pub booleans: Vec<TracedWire>,
    pub words: Vec<TracedWire>,
    random: Rng,
}

impl RandomCircuit {
    pub fn new(seed: u64, gates: usize) -> RandomCircuit {
        let mut random = Rng::new(seed, 0);
        let inputs: Vec<[u32; 3]> =
            (0..16).map(|_| [(); 3].map(|()| random_word(&mut random))).collect();
        let mut circuit = Circuit::default();
        let same_for_all = |wire, value| TracedWire { wire, values: vec![value; inputs.len()] };

        let booleans = vec![same_for_all(Wire::FALSE, 0), same_for_all(Wire::TRUE, 1)];
        let mut words = Vec::new();
        for constant in [0, !0, SIGN_BIT, random_word(&mut random)] {
            words.push(same_for_all(circuit.word(constant), constant));
        }
        for index in 0..3 {
            let values = inputs.iter().map(|input| input[index]).collect();
            words.push(TracedWire { wire: circuit.input(index), values });
        }
        let mut circuit = RandomCircuit { circuit, inputs, booleans, words, random };
        for _ in 0..gates {
            circuit.add_gate();
        }
        circuit
    }

    fn add_gate(&mut self) {
        let bitwise =
            self.random.pick(&[BitwiseOp::And, BitwiseOp::Or, BitwiseOp::Xor, BitwiseOp::Xor]);
        let float_op = self.random.pick(&FloatOp::ALL);
        // The gate, and its numbers of Boolean and word operands.
        let (gate, booleans, words) = match self.random.below(20) {
            0 | 1 => (Gate::Not, 1, 0),
            2 | 3 => (Gate::And, 2, 0),
            4 | 5 => (Gate::Or, self.random.pick(&[2, 2, 3]), 0),
            6 => (Gate::Xor, 2, 0),
            7 => (Gate::IteBool, 3, 0),
            8 => (Gate::Bit(self.random.pick(&[0, 7, 31])), 0, 1),
            9 | 10 => {
                (self.random.pick(&[Gate::WordEqual, Gate::FloatLess, Gate::FloatEqual]), 0, 2)
            }
            11 => (Gate::IsNan, 0, 1),
            12..=14 => (Gate::IteWord, 1, 2),
            15 => (Gate::Concat, 32, 0),
            16 => (Gate::Float(float_op), 0, float_op.arity()),
            _ => (Gate::Bitwise(bitwise), 0, 2),
        };
        let mut operands = Vec::new();
        operands.extend((0..booleans).map(|_| pick(&self.booleans, &mut self.random)));
        operands.extend((0..words).map(|_| pick(&self.words, &mut self.random)));

        let wires: Vec<Wire> = operands.iter().map(|operand| operand.wire).collect();
        let value = |input: usize| {
            gate.evaluate(&operands.iter().map(|operand| operand.values[input]).collect::<Vec<_>>())
        };
        let values = (0..self.inputs.len()).map(value).collect();
        let traced = TracedWire { wire: self.circuit.apply(gate, &wires), values };
        if gate.returns_bool() { self.booleans.push(traced) } else { self.words.push(traced) }
    }
}

/// Favours recent wires, so that the patterns that the simplifier rewrites do occur.
fn pick(wires: &[TracedWire], random: &mut Rng) -> TracedWire {
    let window = if random.chance(20) { wires.len().min(4) } else { wires.len() };
    wires[wires.len() - 1 - random.below(window as u32) as usize].clone()
}

fn random_word(random: &mut Rng) -> u32 {
    if random.chance(20) { random.pick(&SPECIAL_FLOATS).to_bits() } else { random.bits() }
}
