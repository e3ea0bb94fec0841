//! Simplifying changes no value, and finds what the proof of the engine relies on.

use followspec_prove::logic::{BitwiseOp, Circuit, Wire};

use followspec_prove::logic::random::RandomCircuit;

#[test]
fn no_wire_changes_its_value() {
    for seed in 0..4000 {
        let made = RandomCircuit::new(seed, 60);
        for (index, input) in made.inputs.iter().enumerate() {
            let values = made.circuit.evaluate(input);
            for probed in made.flags.iter().chain(&made.words) {
                assert_eq!(values[probed.wire.index()], probed.values[index], "seed {seed}");
            }
        }
    }
}

#[test]
fn a_copy_has_the_same_values() {
    for seed in 0..300 {
        let made = RandomCircuit::new(seed, 60);
        let roots: Vec<Wire> = made.words.iter().map(|probed| probed.wire).collect();
        let mut other = Circuit::default();
        let copies = other.import(&made.circuit, &roots, |other, index| other.input(2 - index));
        let [a, b, c] = made.inputs[0];
        let values = other.evaluate(&[c, b, a]);
        for (copy, probed) in copies.iter().zip(&made.words) {
            assert_eq!(values[copy.index()], probed.values[0], "seed {seed}");
        }
    }
}

#[test]
fn a_blend_becomes_a_choice() {
    let mut circuit = Circuit::default();
    let [old, new, flags] = [0, 1, 2].map(|index| circuit.input(index));
    let lane = circuit.bit(flags, 5);
    let (ones, zeros) = (circuit.word(!0), circuit.word(0));
    let mask = circuit.ite(lane, ones, zeros);

    let change = circuit.bitwise(BitwiseOp::Xor, old, new);
    let masked = circuit.bitwise(BitwiseOp::And, change, mask);
    assert_eq!(circuit.bitwise(BitwiseOp::Xor, old, masked), circuit.ite(lane, new, old));
}
