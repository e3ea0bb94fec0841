//! Why a solver believes that its answer makes the goal true.

use std::collections::BTreeSet;

use super::circuit::{Node, Wire};
use super::gate::Gate;
use super::question::Query;

/// A solver's answer. Told less than the truth, the solver may have made up results of arithmetic.
pub struct Candidate {
    pub inputs: Vec<u32>,
    /// What the solver takes each wire to be.
    pub values: Vec<u32>,
}

/// The part of a question that a guess leans on: the branches taken, and no others.
#[derive(Default)]
pub struct Justification {
    /// Tests of words. If they all come out as guessed, the goal is true.
    pub atoms: Vec<Wire>,
    /// The inputs that those read.
    pub inputs: Vec<usize>,
    /// The made-up results of arithmetic that lie nearest to the goal.
    pub spurious: BTreeSet<Wire>,
}

impl Candidate {
    /// From the words that the solver gave for the question's unknowns.
    pub fn new(question: &Query, words: &[u32]) -> Option<Candidate> {
        let unknowns = question.free_variables();
        if words.len() != unknowns.len() {
            return None;
        }
        let mut inputs = Vec::new();
        for (&unknown, &word) in unknowns.iter().zip(words) {
            if let Node::Input(index) = question.circuit[unknown] {
                inputs.resize(inputs.len().max(index + 1), 0);
                inputs[index] = word;
            }
        }
        let chosen = |wire| unknowns.binary_search(&wire).ok().map(|place| words[place]);
        Some(Candidate { values: question.circuit.evaluate_with(&inputs, chosen), inputs })
    }

    pub fn justify(&self, question: &Query) -> Justification {
        let mut reasons = Justification::default();
        let mut seen = BTreeSet::new();
        let mut waiting = vec![question.goal];
        // What lies under an invention is looked at last, and has no inventions that count.
        let mut under_inventions = Vec::new();
        let mut is_near = true;
        loop {
            if waiting.is_empty() {
                is_near = false;
                waiting.append(&mut under_inventions);
            }
            let Some(wire) = waiting.pop() else { return reasons };
            if !seen.insert(wire) {
                continue;
            }
            let needed = self.needed_operands(question, wire);
            if let Node::Input(index) = question.circuit[wire] {
                reasons.inputs.push(index);
            } else if is_near && self.is_spurious(question, wire) {
                reasons.spurious.insert(wire);
                under_inventions.extend(needed);
                continue;
            } else if question.circuit.is_bool(wire)
                && needed.iter().any(|&operand| !question.circuit.is_bool(operand))
            {
                reasons.atoms.push(wire);
            }
            waiting.extend(needed);
        }
    }

    fn value(&self, wire: Wire) -> u32 {
        self.values[wire.index()]
    }

    /// The operands that are enough to give the wire its value.
    fn needed_operands(&self, question: &Query, wire: Wire) -> Vec<Wire> {
        let Node::Apply(gate, operands) = &question.circuit[wire] else { return Vec::new() };
        match (gate, self.value(wire)) {
            (Gate::If | Gate::Pick, _) => {
                vec![operands[0], operands[if self.value(operands[0]) == 1 { 1 } else { 2 }]]
            }
            (Gate::And, value @ 0) | (Gate::Or, value @ 1) => {
                let deciding = operands.iter().find(|&&operand| self.value(operand) == value);
                deciding.copied().into_iter().collect()
            }
            _ => operands.clone(),
        }
    }

    fn is_spurious(&self, question: &Query, wire: Wire) -> bool {
        let Node::Apply(gate, operands) = &question.circuit[wire] else { return false };
        let values: Vec<u32> = operands.iter().map(|&operand| self.value(operand)).collect();
        gate.evaluate(&values) != self.value(wire)
    }
}
