//! From a solver's guess to a real answer, by trying other numbers in it.
//!
//! A guess usually has the right flags and the wrong numbers, and numbers are far cheaper to try
//! than to solve for.

use super::circuit::Node;
use super::question::Query;
use super::reasons::{Candidate, Justification};
use followspec_calls::generator::{RandomSource, Rng};

const MAX_STEPS: u32 = 6000;

/// One step in so many is kept although it loses ground, so that the climb leaves dead ends.
const NOISE_PERIOD: u32 = 50;

/// Inputs that make the goal true, if the climb comes upon any.
pub fn local_search(
    question: &Query,
    guess: &Candidate,
    reasons: &Justification,
    seed: u64,
) -> Option<Vec<u32>> {
    if reasons.inputs.is_empty() {
        return None;
    }
    let mut constants = vec![0];
    for (_, origin) in question.circuit.iter() {
        if let Node::Word(word) = origin {
            constants.push(*word);
        }
    }
    let mut random = Rng::new(seed, 0);
    let mut inputs = guess.inputs.clone();
    let mut height = 0;
    for _ in 0..MAX_STEPS {
        let index = random.pick(&reasons.inputs);
        let old = inputs[index];
        let other = inputs[random.pick(&reasons.inputs)];
        inputs[index] = mutate_float(old, other, &constants, &mut random);

        let values = question.circuit.evaluate(&inputs);
        if values[question.goal.index()] == 1 {
            return Some(inputs);
        }
        let tests = reasons.atoms.iter().map(|test| test.index());
        let as_guessed = tests.filter(|&test| values[test] == guess.values[test]).count();
        // What the solver chose for a reason stays: a step back never moves a pinned input.
        let is_pinned = constants.contains(&old) || old < 1 << 23;
        if as_guessed >= height || (!is_pinned && random.below(NOISE_PERIOD) == 0) {
            height = as_guessed;
        } else {
            inputs[index] = old;
        }
    }
    None
}

fn mutate_float(old: u32, other: u32, constants: &[u32], random: &mut Rng) -> u32 {
    let small = (random.below(129) as f32 - 64.0) / 8.0;
    match random.below(8) {
        0 => 0,
        1 => other,
        2 => random.pick(constants),
        3 => (f32::from_bits(old) * random.pick(&[-1.0, 0.5, 2.0, 10.0])).to_bits(),
        4 => (f32::from_bits(old) + small / 8.0).to_bits(),
        5 => (small * random.pick(&[0.001, 10.0, 1000.0, 1e19, 1e37])).to_bits(),
        _ => small.to_bits(),
    }
}
