//! Decides whether a transition system can ever make a wire true, by bounded model checking (BMC) and
//! k-induction.
//!
//! For k = 1, 2, …, BMC looks for a trace of k steps that ends badly, so the first that it finds is a
//! shortest. If there is none, that is the base case of an induction, whose step is: after any k good
//! steps, from any state, the next is good.
//!
//! The step may fail from a state that cannot be reached. Houdini then finds the largest set of the
//! system's candidate invariants that is inductive, and the step may assume those.

use super::circuit::Wire;
use super::refine::QueryResult;
use super::solver::Prover;
use super::transition::{Model, Samples, Trace, TransitionSystem, Unrolling};

/// The longest trace that is tried, if the time does not run out first.
const MAX_DEPTH: usize = 100;

/// Invariants are looked for up to this k. Beyond it, the time is better spent on longer traces.
const MAX_HOUDINI_DEPTH: usize = 3;

pub enum Reachability {
    Unreachable(InductiveProof),
    /// A shortest trace whose last step is bad.
    Reached(Trace),
    /// No trace of up to `bound` steps is bad. The reason is a clause.
    Unknown {
        bound: usize,
        reason: String,
    },
}

pub struct InductiveProof {
    /// The k of k-induction.
    pub depth: usize,
    /// The indices of the candidates that it needs.
    pub invariants: Vec<usize>,
    /// The base cases and the step, which are all unsatisfiable.
    pub scripts: Vec<String>,
}

/// BMC alone. Returns up to how many steps no trace is bad, and a shortest bad trace if it finds one
/// within `max_depth` steps.
pub fn shortest_trace(
    system: &TransitionSystem,
    bad: Wire,
    max_depth: usize,
    prover: &mut impl Prover,
) -> (usize, Option<Trace>) {
    let mut base = Unrolling::from_start(system, bad);
    for depth in 1..=max_depth {
        base.extend_to(depth);
        match base.decide(base.steps[depth - 1].bad, prover) {
            QueryResult::Unsat(_) => {}
            QueryResult::Sat(model) => return (depth - 1, Some(model.trace)),
            QueryResult::Unknown(_) => return (depth - 1, None),
        }
    }
    (max_depth, None)
}

/// `samples` are traces that obey the constraints. They rule out most candidates without a solver,
/// and suggest counterexamples to induction.
pub fn check_reachability(
    system: &TransitionSystem,
    bad: Wire,
    samples: impl Iterator<Item = Trace>,
    prover: &mut impl Prover,
) -> Reachability {
    let mut candidates: Vec<usize> = (0..system.candidates.len()).collect();
    let mut steps = Samples::default();
    // A large circuit is slow to simulate. The solver checks every candidate that is left.
    prover.with_share_of_time(0.25, |prover| {
        for trace in samples.take_while(|_| prover.has_time()) {
            for values in system.simulate(&trace) {
                steps.states.push(system.next_state(&values));
                candidates.retain(|&candidate| values[system.candidates[candidate].index()] == 1);
            }
            steps.inputs.extend(trace);
        }
    });
    let mut checker = ModelChecker {
        base: Unrolling::from_start(system, bad),
        step: Unrolling::from_anywhere(system, bad),
        samples: steps,
        candidates,
        candidates_bound: 0,
        candidate_scripts: Vec::new(),
    };
    let mut base_scripts = Vec::new();
    for depth in 1..=MAX_DEPTH {
        checker.base.extend_to(depth);
        match checker.base.decide(checker.base.steps[depth - 1].bad, prover) {
            QueryResult::Unsat(scripts) => base_scripts.extend(scripts),
            QueryResult::Sat(model) => return Reachability::Reached(model.trace),
            QueryResult::Unknown(reason) => {
                return Reachability::Unknown { bound: depth - 1, reason };
            }
        }
        // An induction that stalls must leave time for longer traces.
        let share = 1.0 / (depth + 1) as f64;
        if let Some(mut proof) =
            prover.with_share_of_time(share, |prover| checker.induct(depth, prover))
        {
            proof.scripts.splice(..0, base_scripts);
            return Reachability::Unreachable(proof);
        }
    }
    Reachability::Unknown { bound: MAX_DEPTH, reason: "no induction was found".to_owned() }
}

struct ModelChecker<'a> {
    base: Unrolling<'a>,
    step: Unrolling<'a>,
    samples: Samples,
    /// Those that are not known to be false at some reachable step.
    candidates: Vec<usize>,
    /// The candidates hold in every trace of up to this many steps, by these scripts.
    candidates_bound: usize,
    candidate_scripts: Vec<String>,
}

impl ModelChecker<'_> {
    fn induct(&mut self, depth: usize, prover: &mut impl Prover) -> Option<InductiveProof> {
        self.step.extend_to(depth + 1);
        let alone = prover.with_share_of_time(0.5, |prover| self.check_step(&[], true, prover));
        if let QueryResult::Unsat(scripts) = alone {
            return Some(InductiveProof { depth, invariants: Vec::new(), scripts });
        }
        if depth > MAX_HOUDINI_DEPTH {
            return None;
        }
        self.check_candidates_base(depth, prover)?;
        let all = self.houdini(prover).filter(|all| !all.is_empty())?;
        let (invariants, scripts) = self.strengthen(alone, &all, prover)?;
        Some(InductiveProof {
            depth,
            invariants,
            scripts: [&self.candidate_scripts[..], &scripts].concat(),
        })
    }

    /// Drops the candidates that some trace of up to `depth` steps makes false.
    fn check_candidates_base(&mut self, depth: usize, prover: &mut impl Prover) -> Option<()> {
        while self.candidates_bound < depth {
            let wires = self.base.steps[self.candidates_bound].candidates.clone();
            let all = self
                .base
                .circuit
                .all(&Vec::from_iter(self.candidates.iter().map(|&one| wires[one])));
            let goal = self.base.circuit.not(all);
            match self.base.decide(goal, prover) {
                QueryResult::Sat(model) => self.candidates.retain(|&one| model.holds(wires[one])),
                QueryResult::Unknown(_) => return None,
                QueryResult::Unsat(scripts) => {
                    self.candidate_scripts.extend(scripts);
                    self.candidates_bound += 1;
                }
            }
        }
        Some(())
    }

    /// Drops the candidates that the inductive step does not preserve, until it preserves the rest.
    fn houdini(&mut self, prover: &mut impl Prover) -> Option<Vec<usize>> {
        let mut kept = self.candidates.clone();
        loop {
            match self.check_step(&kept, false, prover) {
                QueryResult::Unsat(_) => return Some(kept),
                QueryResult::Unknown(_) => return None,
                QueryResult::Sat(model) => {
                    let last = self.step.steps.last()?;
                    kept.retain(|&one| model.holds(last.candidates[one]));
                }
            }
        }
    }

    /// A minimal subset of the invariants with which the step holds, and its scripts. Each
    /// counterexample to induction adds an invariant that rules it out, and then the needless ones go.
    /// `result` is that of the step with none.
    fn strengthen(
        &mut self,
        mut result: QueryResult<Model>,
        all: &[usize],
        prover: &mut impl Prover,
    ) -> Option<(Vec<usize>, Vec<String>)> {
        let mut needed: Vec<usize> = Vec::new();
        let mut scripts = loop {
            match result {
                QueryResult::Unsat(scripts) => break scripts,
                // The step may be easier with invariants than it was alone.
                QueryResult::Unknown(_) if needed.len() < all.len() => needed = all.to_vec(),
                QueryResult::Unknown(_) => return None,
                QueryResult::Sat(model) => {
                    let (_, assumed) = self.step.steps.split_last()?;
                    let rules_out =
                        |&&one: &&usize| assumed.iter().any(|at| !model.holds(at.candidates[one]));
                    needed.push(*all.iter().find(rules_out)?);
                }
            }
            result = self.check_step(&needed, true, prover);
        };
        for index in (0..needed.len().saturating_sub(1)).rev() {
            let fewer = [&needed[..index], &needed[index + 1..]].concat();
            if let QueryResult::Unsat(without) = self.check_step(&fewer, true, prover) {
                (needed, scripts) = (fewer, without);
            }
        }
        Some((needed, scripts))
    }

    /// The inductive step. It assumes that every step but the last is good and has these invariants,
    /// and asks whether the last can lack one, or, with `checks_bad`, be bad.
    fn check_step(
        &mut self,
        invariants: &[usize],
        checks_bad: bool,
        prover: &mut impl Prover,
    ) -> QueryResult<Model> {
        let Unrolling { circuit, steps, .. } = &mut self.step;
        let mut goal = Wire::TRUE;
        for (index, step) in steps.iter().enumerate() {
            let is_last = index + 1 == steps.len();
            let mut claims = Vec::from_iter(invariants.iter().map(|&one| step.candidates[one]));
            if checks_bad || !is_last {
                claims.push(circuit.not(step.bad));
            }
            let holds = circuit.all(&claims);
            let conjunct = if is_last { circuit.not(holds) } else { holds };
            goal = circuit.and(goal, conjunct);
        }
        let guessed = if prover.has_time() { self.step.guess(goal, &self.samples) } else { None };
        guessed.map_or_else(|| self.step.decide(goal, prover), QueryResult::Sat)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use followspec_calls::generator::{RandomSource, Rng};

    use super::*;
    use crate::logic::transition::Constraint;
    use crate::logic::{Node, Query};

    const LATCHES: usize = 4;

    /// Decides a query by trying every value of each input's lowest bit.
    struct BruteForce;

    impl Prover for BruteForce {
        fn decide(&mut self, query: &Query) -> QueryResult {
            let input = |(_, node): (Wire, &Node)| {
                if let Node::Input(index) = node { Some(*index) } else { None }
            };
            let used: Vec<usize> = query.circuit.iter().filter_map(input).collect();
            if used.len() > 12 {
                return QueryResult::Unknown("it is too large".to_owned());
            }
            let assignment = |bits: u32| {
                let mut inputs = vec![0; used.iter().max().map_or(0, |last| last + 1)];
                used.iter().zip(0..).for_each(|(&index, bit)| inputs[index] = (bits >> bit) & 1);
                inputs
            };
            let mut all = (0..1 << used.len()).map(assignment);
            let model = all.find(|inputs| query.circuit.evaluate(inputs)[query.goal.index()] == 1);
            model.map_or(QueryResult::Unsat(Vec::new()), QueryResult::Sat)
        }
    }

    /// A system of Boolean latches with one input bit, and its bad wire.
    fn random_system(rng: &mut Rng) -> (TransitionSystem, Wire, Vec<Wire>) {
        let mut system = TransitionSystem::new(1);
        let latches: Vec<_> = (0..LATCHES).map(|_| system.latch()).collect();
        let words =
            [system.circuit.input(0)].into_iter().chain(latches.iter().map(|one| one.value));
        let mut wires: Vec<Wire> =
            Vec::from_iter(words).iter().map(|&word| system.circuit.bit(word, 0)).collect();
        for _ in 0..12 {
            let (a, b, circuit) = (rng.pick(&wires), rng.pick(&wires), &mut system.circuit);
            wires.push(match rng.below(4) {
                0 => circuit.not(a),
                1 => circuit.and(a, b),
                2 => circuit.or(a, b),
                _ => circuit.xor(a, b),
            });
        }
        let next: Vec<Wire> = (0..LATCHES).map(|_| rng.pick(&wires)).collect();
        latches.into_iter().zip(&next).for_each(|(latch, &next)| system.set_next(latch, next));
        system.candidates =
            wires.iter().flat_map(|&wire| [wire, system.circuit.not(wire)]).collect();
        if rng.chance(8) {
            let holds = system.circuit.or(rng.pick(&wires), rng.pick(&wires));
            system.constraints.push(Constraint { subject: rng.pick(&wires), holds });
        }
        let bad = system.circuit.all(&[rng.pick(&wires[1..=LATCHES]), rng.pick(&wires)]);
        (system, bad, next)
    }

    /// The length of a shortest bad trace, by breadth-first search of the states, and the candidates
    /// that are false at some reachable step.
    fn explore(
        system: &TransitionSystem,
        bad: Wire,
        next: &[Wire],
    ) -> (Option<usize>, BTreeSet<usize>) {
        let (mut states, mut falsified) = (BTreeSet::from([vec![0; LATCHES]]), BTreeSet::new());
        for length in 1..=1 << LATCHES {
            for (state, input) in states.clone().iter().flat_map(|state| [(state, 0), (state, 1)]) {
                let values = system.circuit.evaluate(&[&[input], &state[..]].concat());
                let value = |wire: &Wire| values[wire.index()];
                if system.constraints.iter().any(|one| value(&one.holds) == 0) {
                    continue;
                }
                if value(&bad) == 1 {
                    return (Some(length), falsified);
                }
                falsified.extend(
                    (0..system.candidates.len()).filter(|&one| value(&system.candidates[one]) == 0),
                );
                states.insert(next.iter().map(value).collect());
            }
        }
        (None, falsified)
    }

    #[test]
    fn every_answer_agrees_with_a_search_of_all_states() {
        let (mut long_traces, mut deep_proofs, mut strengthened, mut unknown) = (0, 0, 0, 0);
        for seed in 0..3000 {
            let (system, bad, next) = random_system(&mut Rng::new(seed, 0));
            let (shortest, falsified) = explore(&system, bad, &next);
            match check_reachability(&system, bad, std::iter::empty(), &mut BruteForce) {
                Reachability::Reached(trace) => {
                    assert_eq!(Some(trace.len()), shortest, "seed {seed}");
                    assert_eq!(
                        system.simulate(&trace).last().unwrap()[bad.index()],
                        1,
                        "seed {seed}"
                    );
                    long_traces += u32::from(trace.len() >= 3);
                }
                Reachability::Unreachable(proof) => {
                    assert_eq!(shortest, None, "seed {seed}");
                    assert!(
                        proof.invariants.iter().all(|one| !falsified.contains(one)),
                        "seed {seed}"
                    );
                    deep_proofs += u32::from(proof.depth >= 2);
                    strengthened += u32::from(!proof.invariants.is_empty());
                }
                Reachability::Unknown { bound, .. } => {
                    assert!(shortest.is_none_or(|length| length > bound), "seed {seed}");
                    unknown += 1;
                }
            }
        }
        let counts = [long_traces, deep_proofs, strengthened, unknown];
        assert!(counts[..3].iter().all(|&count| count > 10) && unknown < 100, "{counts:?}");
    }
}
