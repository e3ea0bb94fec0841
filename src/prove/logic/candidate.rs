//! Candidate counterexamples: the solver's models of an abstracted query.
//!
//! A candidate is spurious if it relies on a floating-point result that the real operation does not
//! give. This module finds those results, for refinement, and tries to repair the candidate by
//! stochastic local search.

use std::collections::BTreeSet;

use followspec_calls::generator::{RandomSource, Rng};

use super::circuit::{Node, Wire};
use super::gate::Gate;
use super::refine::Query;

const MAX_STEPS: usize = 6000;

/// A search over a large circuit takes fewer steps, so that it evaluates at most this many gates.
const MAX_GATES: usize = 10_000_000;

/// One worsening step in this many is accepted, to escape local optima.
const NOISE_PERIOD: u32 = 50;

/// A model of the abstraction, in which floating-point results may be wrong.
pub struct Candidate<'a> {
    query: &'a Query,
    pub inputs: Vec<u32>,
    /// The value of each wire in the model.
    values: Vec<u32>,
}

/// The part of the circuit that makes the goal true in a candidate: only the branches taken.
#[derive(Default)]
pub struct Justification {
    /// Predicates on words. If they all keep their values in the model, the goal is true.
    atoms: Vec<Wire>,
    /// The inputs that the atoms read.
    inputs: Vec<usize>,
    /// The floating-point operations that the atoms depend on.
    pub operations: BTreeSet<Wire>,
    /// The wrong floating-point results that are nearest to the goal.
    pub spurious: BTreeSet<Wire>,
}

impl<'a> Candidate<'a> {
    /// Takes the solver's values for the query's free variables, in order.
    pub fn new(query: &'a Query, words: &[u32]) -> Option<Candidate<'a>> {
        let variables = query.free_variables();
        if words.len() != variables.len() {
            return None;
        }
        let mut inputs = Vec::new();
        for (&variable, &word) in variables.iter().zip(words) {
            if let Node::Input(index) = query.circuit[variable] {
                inputs.resize(inputs.len().max(index + 1), 0);
                inputs[index] = word;
            }
        }
        let chosen = |wire| variables.binary_search(&wire).ok().map(|position| words[position]);
        Some(Candidate { query, values: query.circuit.evaluate_with(&inputs, chosen), inputs })
    }

    pub fn justify(&self) -> Justification {
        let Query { circuit, goal } = self.query;
        let mut justification = Justification::default();
        let mut seen = BTreeSet::new();
        let mut worklist = vec![*goal];
        // The operands of a spurious result are visited last, and add no further spurious results.
        let mut deferred = Vec::new();
        let mut is_above_spurious = true;
        loop {
            if worklist.is_empty() {
                is_above_spurious = false;
                worklist.append(&mut deferred);
            }
            let Some(wire) = worklist.pop() else { return justification };
            if !seen.insert(wire) {
                continue;
            }
            let needed = self.needed_operands(wire);
            if let Node::Apply(Gate::Float(_), _) = circuit[wire] {
                justification.operations.insert(wire);
            }
            if let Node::Input(index) = circuit[wire] {
                justification.inputs.push(index);
            } else if is_above_spurious && self.is_spurious(wire) {
                justification.spurious.insert(wire);
                deferred.extend(needed);
                continue;
            } else if circuit.is_bool(wire)
                && needed.iter().any(|&operand| !circuit.is_bool(operand))
            {
                justification.atoms.push(wire);
            }
            worklist.extend(needed);
        }
    }

    fn value(&self, wire: Wire) -> u32 {
        self.values[wire.index()]
    }

    /// The operands that suffice to determine the wire's value.
    fn needed_operands(&self, wire: Wire) -> Vec<Wire> {
        let Node::Apply(gate, operands) = &self.query.circuit[wire] else { return Vec::new() };
        match (gate, self.value(wire)) {
            (Gate::IteBool | Gate::IteWord, _) => {
                vec![operands[0], operands[if self.value(operands[0]) == 1 { 1 } else { 2 }]]
            }
            (Gate::And, value @ 0) | (Gate::Or, value @ 1) => {
                let deciding = operands.iter().find(|&&operand| self.value(operand) == value);
                deciding.copied().into_iter().collect()
            }
            _ => operands.clone(),
        }
    }

    fn is_spurious(&self, wire: Wire) -> bool {
        let Node::Apply(gate, operands) = &self.query.circuit[wire] else { return false };
        let values: Vec<u32> = operands.iter().map(|&operand| self.value(operand)).collect();
        gate.evaluate(&values) != self.value(wire)
    }

    /// Hill-climbs to inputs that really satisfy the query. The score is the number of atoms that
    /// agree with the candidate.
    ///
    /// A candidate usually has the right Booleans and the wrong floats, and floats are far cheaper
    /// to try than to solve for.
    pub fn local_search(&self, justification: &Justification, seed: u64) -> Option<Vec<u32>> {
        let Query { circuit, goal } = self.query;
        if justification.inputs.is_empty() {
            return None;
        }
        let mut constants = vec![0];
        for (_, node) in circuit.iter() {
            if let Node::Word(word) = node {
                constants.push(*word);
            }
        }
        let mut random = Rng::new(seed, 0);
        let mut inputs = self.inputs.clone();
        let mut score = 0;
        for _ in 0..MAX_STEPS.min(MAX_GATES / self.values.len()) {
            let index = random.pick(&justification.inputs);
            let old = inputs[index];
            let other = inputs[random.pick(&justification.inputs)];
            inputs[index] = mutate_float(old, other, &constants, &mut random);

            let values = circuit.evaluate(&inputs);
            if values[goal.index()] == 1 {
                return Some(inputs);
            }
            let atoms = justification.atoms.iter().map(|atom| atom.index());
            let matching = atoms.filter(|&atom| values[atom] == self.values[atom]).count();
            // A constant or a small integer is probably significant, so noise never moves it.
            let is_pinned = constants.contains(&old) || old < 1 << 23;
            if matching >= score || (!is_pinned && random.below(NOISE_PERIOD) == 0) {
                score = matching;
            } else {
                inputs[index] = old;
            }
        }
        None
    }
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
