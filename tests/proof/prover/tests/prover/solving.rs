//! What the solver is told is true, and false claims are refuted.

use std::time::Duration;

use followspec_calls::Case;
use followspec_os::solver::Z3;
use followspec_prove::logic::{
    Abstraction, Circuit, Gate, Query, QueryResult, Solver, SolverResponse, Wire, solve, to_smtlib,
};
use followspec_prove::{Conjecture, Translation, VerdictWires, prove};
use followspec_spec::{Call, Erratum, Quirk, Verdict};
use prover::agenda::quirks;
use prover::errata::FrameCondition;

use followspec_prove::logic::random::RandomCircuit;

fn z3() -> Z3 {
    Z3::new(Duration::from_secs(600))
}

/// Two flags: the inputs have their first values, and every wire has the value that goes with them.
fn pinned(made: &mut RandomCircuit) -> [Wire; 2] {
    let has_value = |circuit: &mut Circuit, wire: Wire, value: u32| {
        if circuit.is_bool(wire) {
            return circuit.xor(wire, Wire::from_bool(value == 0));
        }
        let word = circuit.word(value);
        circuit.apply(Gate::Same, &[wire, word])
    };
    let circuit = &mut made.circuit;
    let inputs = [0, 1, 2].map(|index| {
        let input = circuit.input(index);
        has_value(circuit, input, made.inputs[0][index])
    });
    let wires = made.flags.iter().chain(&made.words);
    let rest: Vec<Wire> =
        wires.map(|probed| has_value(circuit, probed.wire, probed.values[0])).collect();
    [circuit.all(&inputs), circuit.all(&rest)]
}

#[test]
#[ignore = "needs z3; .ci/long runs it"]
fn no_script_rules_out_what_really_happens() {
    for seed in 0..25 {
        let mut made = RandomCircuit::new(seed, 150);
        let both = pinned(&mut made);
        let goal = made.circuit.all(&both);
        let question = Query::new(&made.circuit, goal);
        let refined = Abstraction::Refined { exact: Default::default() };
        for detail in [
            Abstraction::Identities,
            Abstraction::Magnitudes,
            Abstraction::Bits,
            refined,
            Abstraction::Exact,
        ] {
            let reply = z3().solve(&to_smtlib(&question, &detail));
            assert_eq!(reply, SolverResponse::Sat(Vec::new()), "seed {seed}, {detail:?}");
        }
    }
}

#[test]
#[ignore = "needs z3; .ci/long runs it"]
fn an_exact_script_allows_nothing_else() {
    for seed in 0..25 {
        let mut made = RandomCircuit::new(seed, 150);
        let [inputs, rest] = pinned(&mut made);
        let otherwise = made.circuit.not(rest);
        let goal = made.circuit.and(inputs, otherwise);
        let script = to_smtlib(&Query::new(&made.circuit, goal), &Abstraction::Exact);
        assert_eq!(z3().solve(&script), SolverResponse::Unsat, "seed {seed}");
    }
}

#[test]
#[ignore = "needs z3; .ci/long runs it"]
fn an_equation_is_solved_in_real_arithmetic() {
    let mut circuit = Circuit::default();
    let (unknown, offset, sum) = (circuit.input(0), circuit.float(0.5), circuit.float(1234.5677));
    let difference = circuit.subtract(unknown, offset);
    let goal = circuit.apply(Gate::Equal, &[difference, sum]);
    let found = solve(&Query::new(&circuit, goal), &mut z3());
    assert_eq!(found, QueryResult::Sat(vec![1235.0677_f32.to_bits()]));
}

/// A conjecture that is left to the solver.
struct Unsampled(FrameCondition);

impl Conjecture for Unsampled {
    fn name(&self) -> String {
        self.0.name()
    }
    fn encode(&self, translation: &Translation, call: Call, circuit: &mut Circuit) -> VerdictWires {
        self.0.encode(translation, call, circuit)
    }
    fn evaluate(&self, case: &Case) -> Verdict {
        self.0.evaluate(case)
    }
    fn samples(&self, _: u64) -> Vec<Case> {
        Vec::new()
    }
    fn describe_failure(&self, case: &Case) -> Vec<String> {
        self.0.describe_failure(case)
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
