//! A transition system as a sequential circuit, and its unrolling into a query about several steps.

use followspec_calls::generator::{RandomSource, Rng};

use super::circuit::{Circuit, Wire};
use super::refine::{Query, QueryResult};
use super::solver::Prover;

/// How many inputs random simulation tries.
const GUESSES: u32 = 4000;

/// The circuit computes one step. Its first `input_words` inputs are free at every step, and each
/// later one is a latch: a word that is 0 at the first step, and is set by each step for the next.
#[derive(Default)]
pub struct TransitionSystem {
    pub circuit: Circuit,
    input_words: usize,
    /// The next value of each latch.
    latches: Vec<Wire>,
    /// What every step may be assumed to obey.
    pub constraints: Vec<Constraint>,
    /// Boolean wires that may be true at every step, from which a proof picks its invariants.
    pub candidates: Vec<Wire>,
}

#[derive(Clone, Copy)]
pub struct Constraint {
    /// A query leaves the constraint out at first, unless it depends on this wire.
    pub subject: Wire,
    pub holds: Wire,
}

/// A latch whose next value is yet to be set.
#[must_use]
pub struct Latch {
    index: usize,
    pub value: Wire,
}

/// The free input words of each step.
pub type Trace = Vec<Vec<u32>>;

/// Some steps that have been simulated, in order.
#[derive(Default)]
pub struct Samples {
    pub inputs: Trace,
    pub states: Vec<Vec<u32>>,
}

impl TransitionSystem {
    pub fn new(input_words: usize) -> TransitionSystem {
        TransitionSystem { input_words, ..TransitionSystem::default() }
    }

    /// Its value is a word. The lowest bit is the value of a Boolean latch.
    pub fn latch(&mut self) -> Latch {
        let index = self.latches.len();
        let value = self.circuit.input(self.input_words + index);
        self.latches.push(value);
        Latch { index, value }
    }

    /// Takes a Boolean or a word.
    pub fn set_next(&mut self, latch: Latch, mut next: Wire) {
        if self.circuit.is_bool(next) {
            let (one, zero) = (self.circuit.word(1), self.circuit.word(0));
            next = self.circuit.ite(next, one, zero);
        }
        self.latches[latch.index] = next;
    }

    /// The wire's value at the last step. At the first, that is 0 or false.
    pub fn delay(&mut self, wire: Wire) -> Wire {
        let latch = self.latch();
        let word = latch.value;
        self.set_next(latch, wire);
        if self.circuit.is_bool(wire) { self.circuit.bit(word, 0) } else { word }
    }

    /// The value of every wire, by its index, at each step of the trace.
    pub fn simulate<'a>(&'a self, trace: &'a Trace) -> impl Iterator<Item = Vec<u32>> + 'a {
        let mut state = vec![0; self.latches.len()];
        trace.iter().map(move |inputs| {
            let values = self.circuit.evaluate(&[&inputs[..], &state].concat());
            state = self.next_state(&values);
            values
        })
    }

    /// The latches after a step whose wires have these values.
    pub fn next_state(&self, values: &[u32]) -> Vec<u32> {
        self.latches.iter().map(|next| values[next.index()]).collect()
    }
}

/// Copies of a system's circuit, one for each step, with the latches wired from each to the next.
pub struct Unrolling<'a> {
    system: &'a TransitionSystem,
    bad: Wire,
    pub circuit: Circuit,
    pub steps: Vec<StepWires>,
    state: Vec<Wire>,
    constraints: Vec<Constraint>,
}

/// The copies of a system's wires at one step.
pub struct StepWires {
    pub bad: Wire,
    pub candidates: Vec<Wire>,
}

/// An input of an unrolling, and the value of each of its wires there.
pub struct Model {
    pub trace: Trace,
    values: Vec<u32>,
}

impl Model {
    pub fn holds(&self, wire: Wire) -> bool {
        self.values[wire.index()] == 1
    }
}

impl<'a> Unrolling<'a> {
    /// It begins in the initial state. `bad` is the system's wire that should never be true.
    pub fn from_start(system: &'a TransitionSystem, bad: Wire) -> Unrolling<'a> {
        Unrolling::new(system, bad, |circuit, _| circuit.word(0))
    }

    /// It begins in any state, reachable or not.
    pub fn from_anywhere(system: &'a TransitionSystem, bad: Wire) -> Unrolling<'a> {
        Unrolling::new(system, bad, Circuit::input)
    }

    fn new(
        system: &'a TransitionSystem,
        bad: Wire,
        latch: fn(&mut Circuit, usize) -> Wire,
    ) -> Self {
        let mut circuit = Circuit::default();
        let state = (0..system.latches.len()).map(|index| latch(&mut circuit, index)).collect();
        Unrolling { system, bad, circuit, steps: Vec::new(), state, constraints: Vec::new() }
    }

    /// The index of a step's first input. Those of the initial latches come before them all.
    fn first_input(&self, step: usize) -> usize {
        self.state.len() + step * self.system.input_words
    }

    pub fn extend_to(&mut self, length: usize) {
        let TransitionSystem { circuit, input_words, latches, constraints, candidates } =
            self.system;
        let constrained = constraints.iter().flat_map(|one| [one.subject, one.holds]);
        let roots = Vec::from_iter(
            [self.bad].iter().chain(candidates).chain(latches).copied().chain(constrained),
        );
        while self.steps.len() < length {
            let first = self.first_input(self.steps.len());
            let copies = self.circuit.import(circuit, &roots, |copy, index| {
                index
                    .checked_sub(*input_words)
                    .map_or_else(|| copy.input(first + index), |at| self.state[at])
            });
            let (candidates, rest) = copies[1..].split_at(candidates.len());
            let (state, constraints) = rest.split_at(latches.len());
            self.steps.push(StepWires { bad: copies[0], candidates: candidates.to_vec() });
            self.state = state.to_vec();
            let constraint = |pair: &[Wire]| Constraint { subject: pair[0], holds: pair[1] };
            self.constraints.extend(constraints.chunks(2).map(constraint));
        }
    }

    /// The query whether the goal can hold, with every constraint.
    pub fn exact_query(&mut self, goal: Wire) -> Query {
        let conjuncts = Vec::from_iter(self.constraints.iter().map(|one| one.holds).chain([goal]));
        let goal = self.circuit.all(&conjuncts);
        Query::new(&self.circuit, goal)
    }

    /// Asks whether the goal can hold. A constraint on something that the goal does not depend on would
    /// bring in arithmetic that seldom matters, so it is added only once a model has violated it.
    pub fn decide(&mut self, mut goal: Wire, prover: &mut impl Prover) -> QueryResult<Model> {
        let cone = self.circuit.cone(&[goal]);
        let relevant =
            self.constraints.iter().filter(|one| cone.binary_search(&one.subject).is_ok());
        let mut added: Vec<Wire> = relevant.map(|one| one.holds).collect();
        loop {
            goal = added.iter().fold(goal, |goal, &holds| self.circuit.and(goal, holds));
            let inputs = match prover.decide(&Query::new(&self.circuit, goal)) {
                QueryResult::Unsat(scripts) => return QueryResult::Unsat(scripts),
                QueryResult::Unknown(reason) => return QueryResult::Unknown(reason),
                QueryResult::Sat(inputs) => inputs,
            };
            let model = self.model(inputs);
            added = self
                .constraints
                .iter()
                .map(|one| one.holds)
                .filter(|&holds| !model.holds(holds))
                .collect();
            if added.is_empty() {
                return QueryResult::Sat(model);
            }
        }
    }

    /// Looks for a model of the goal by random simulation from any state, which is often far quicker
    /// than a solver. Each try splices sampled inputs, after a mixture of sampled states.
    pub fn guess(&self, goal: Wire, Samples { inputs, states }: &Samples) -> Option<Model> {
        let (query, rng) = (Query::new(&self.circuit, goal), &mut Rng::new(0, 0));
        (0..if states.is_empty() { 0 } else { GUESSES }).find_map(|_| {
            let mut at = rng.index(states.len());
            let (other, mixing) = (rng.index(states.len()), rng.pick(&[0, 4, 16]));
            let mut words = states[at].clone();
            for (word, &other) in words.iter_mut().zip(&states[other]) {
                if rng.chance(mixing) {
                    *word = if other > 1 { other } else { rng.below(2) };
                }
            }
            for _ in &self.steps {
                at = if rng.chance(8) { rng.index(inputs.len()) } else { (at + 1) % inputs.len() };
                words.extend(&inputs[at]);
            }
            let model = query.is_satisfied_by(&words).then(|| self.model(words))?;
            self.constraints.iter().all(|one| model.holds(one.holds)).then_some(model)
        })
    }

    fn model(&self, mut inputs: Vec<u32>) -> Model {
        inputs.resize(self.first_input(self.steps.len()), 0);
        let trace = inputs[self.first_input(0)..].chunks(self.system.input_words).map(Vec::from);
        Model { trace: trace.collect(), values: self.circuit.evaluate(&inputs) }
    }
}
