//! Tests with z3: every abstraction is sound, the exact encoding is complete, and false claims are
//! refuted.

use std::time::Duration;

use followspec_calls::Step;
use followspec_os::portfolio::Portfolio;
use followspec_os::solver::SolverCommand;
use followspec_prove::logic::random::RandomCircuit;
use followspec_prove::logic::{
    Abstraction, Circuit, Gate, Node, Query, QueryResult, Solver, SolverResponse, Wire, solve,
    to_smtlib,
};
use followspec_prove::{Conjecture, Translation, VerdictWires, prove};
use followspec_spec::{Call, Erratum, Quirk, Verdict};
use prover::errata::FrameCondition;
use prover::tasks::quirks;

fn z3() -> Portfolio<'static> {
    z3_for(600)
}

pub fn z3_for(seconds: u64) -> Portfolio<'static> {
    Portfolio::new(vec![SolverCommand::z3()].leak(), Duration::from_secs(seconds))
}

/// Two conditions: the inputs equal the first input vector, and every wire has its expected value
/// for that vector.
fn concrete_value_constraints(random: &mut RandomCircuit) -> [Wire; 2] {
    let has_value = |circuit: &mut Circuit, wire: Wire, value: u32| {
        if circuit.is_bool(wire) {
            return circuit.xor(wire, Wire::from_bool(value == 0));
        }
        let word = circuit.word(value);
        circuit.apply(Gate::WordEqual, &[wire, word])
    };
    let circuit = &mut random.circuit;
    let inputs = [0, 1, 2].map(|index| {
        let input = circuit.input(index);
        has_value(circuit, input, random.inputs[0][index])
    });
    let wires = random.booleans.iter().chain(&random.words);
    let rest: Vec<Wire> =
        wires.map(|traced| has_value(circuit, traced.wire, traced.values[0])).collect();
    [circuit.all(&inputs), circuit.all(&rest)]
}

#[test]
#[ignore = "needs z3; .ci/long runs it"]
fn every_abstraction_admits_the_concrete_values() {
    for seed in 0..25 {
        let mut random = RandomCircuit::new(seed, 150);
        let both = concrete_value_constraints(&mut random);
        let goal = random.circuit.all(&both);
        let query = Query::new(&random.circuit, goal);
        let is_float = |&(_, node): &(Wire, &Node)| matches!(node, Node::Apply(Gate::Float(_), _));
        let constrained = query.circuit.iter().filter(is_float).map(|(wire, _)| wire).collect();
        let refined = Abstraction::Refined { constrained, exact: Default::default() };
        for abstraction in
            [Abstraction::Identities, Abstraction::Magnitudes, refined, Abstraction::Exact]
        {
            let response = z3().solve(&to_smtlib(&query, &abstraction));
            assert_eq!(response, SolverResponse::Sat(Vec::new()), "seed {seed}, {abstraction:?}");
        }
    }
}

#[test]
#[ignore = "needs z3; .ci/long runs it"]
fn the_exact_encoding_admits_only_the_concrete_values() {
    for seed in 0..25 {
        let mut random = RandomCircuit::new(seed, 150);
        let [inputs, rest] = concrete_value_constraints(&mut random);
        let any_differs = random.circuit.not(rest);
        let goal = random.circuit.and(inputs, any_differs);
        let script = to_smtlib(&Query::new(&random.circuit, goal), &Abstraction::Exact);
        assert_eq!(z3().solve(&script), SolverResponse::Unsat, "seed {seed}");
    }
}

#[test]
#[ignore = "needs z3; .ci/long runs it"]
fn an_equation_is_solved_in_exact_arithmetic() {
    let mut circuit = Circuit::default();
    let (unknown, offset, sum) = (circuit.input(0), circuit.float(0.5), circuit.float(1234.5677));
    let difference = circuit.subtract(unknown, offset);
    let goal = circuit.apply(Gate::FloatEqual, &[difference, sum]);
    let found = solve(&Query::new(&circuit, goal), &mut z3());
    assert_eq!(found, QueryResult::Sat(vec![1235.0677_f32.to_bits()]));
}

/// A conjecture without samples, so that only the solver can refute it.
struct Unsampled(FrameCondition);

impl Conjecture for Unsampled {
    fn name(&self) -> String {
        self.0.name()
    }
    fn encode(&self, translation: &Translation, call: Call, circuit: &mut Circuit) -> VerdictWires {
        self.0.encode(translation, call, circuit)
    }
    fn verdicts(&self, steps: &[Step]) -> Vec<Verdict> {
        self.0.verdicts(steps)
    }
    fn samples(&self, _: u64) -> Vec<Vec<Step>> {
        Vec::new()
    }
    fn describe_failure(&self, steps: &[Step]) -> Vec<String> {
        self.0.describe_failure(steps)
    }
}

#[test]
#[ignore = "needs z3; .ci/long runs it"]
fn a_field_left_off_an_erratums_list_is_found() {
    let translation = Translation::embedded().unwrap();
    for erratum in [Erratum::DigGlide, Erratum::FollowjumpDefault, Erratum::FlyGravity] {
        let mut claim = FrameCondition::from_catalogue(erratum);
        let field = claim.fields.pop().unwrap();
        let theorem = prove(&Unsampled(claim), Ok(&translation), 0, &mut z3());
        let explanation = &theorem.counterexample().expect("a counterexample").explanation;
        assert!(explanation.contains(&format!("{erratum} changes {field}.")), "{explanation}");
    }
}

#[test]
fn each_bound_names_its_quirk() {
    for quirk in quirks().unwrap() {
        let name = quirk.name();
        assert!(name.split(':').next().and_then(Quirk::from_id).is_some(), "{name}");
    }
}
