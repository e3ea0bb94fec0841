//! What the solver is told is true, and false claims are refuted.

use std::time::Duration;

use followspec_calls::Case;
use followspec_os::solver::Z3;
use followspec_prove::logic::{
    Circuit, Detail, Gate, Question, Reply, Resolution, Solver, Wire, script, search,
};
use followspec_prove::{Conjecture, Translation, VerdictWires, prove};
use followspec_spec::{Call, Erratum, Quirk, Verdict};
use prover::agenda::quirks;
use prover::errata::ChangesOnly;

use followspec_prove::logic::random::RandomCircuit;

fn z3() -> Z3 {
    Z3::start(Duration::from_secs(600))
}

/// Two flags: the inputs have their first values, and every wire has the value that goes with them.
fn pinned(made: &mut RandomCircuit) -> [Wire; 2] {
    let has_value = |circuit: &mut Circuit, wire: Wire, value: u32| {
        if circuit.is_flag(wire) {
            return circuit.differ(wire, Wire::flag(value == 0));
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
        let question = Question::new(&made.circuit, goal);
        let refined = Detail::Refined { exact: Default::default() };
        for detail in [Detail::Identities, Detail::Sizes, Detail::Bits, refined, Detail::Exact] {
            let reply = z3().solve(&script(&question, &detail));
            assert_eq!(reply, Reply::Satisfiable(Vec::new()), "seed {seed}, {detail:?}");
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
        let script = script(&Question::new(&made.circuit, goal), &Detail::Exact);
        assert_eq!(z3().solve(&script), Reply::Unsatisfiable, "seed {seed}");
    }
}

#[test]
#[ignore = "needs z3; .ci/long runs it"]
fn an_equation_is_solved_in_real_arithmetic() {
    let mut circuit = Circuit::default();
    let (unknown, offset, sum) = (circuit.input(0), circuit.number(0.5), circuit.number(1234.5677));
    let difference = circuit.subtract(unknown, offset);
    let goal = circuit.apply(Gate::Equal, &[difference, sum]);
    let found = search(&Question::new(&circuit, goal), &mut z3());
    assert_eq!(found, Resolution::Found(vec![1235.0677_f32.to_bits()]));
}

/// A conjecture that is left to the solver.
struct Unsampled(ChangesOnly);

impl Conjecture for Unsampled {
    fn name(&self) -> String {
        self.0.name()
    }
    fn wires(&self, translation: &Translation, call: Call, circuit: &mut Circuit) -> VerdictWires {
        self.0.wires(translation, call, circuit)
    }
    fn judge(&self, case: &Case) -> Verdict {
        self.0.judge(case)
    }
    fn samples(&self, _: u64) -> Vec<Case> {
        Vec::new()
    }
    fn remarks(&self, case: &Case) -> Vec<String> {
        self.0.remarks(case)
    }
}

#[test]
#[ignore = "needs z3; .ci/long runs it"]
fn a_field_left_off_an_erratums_list_is_found() {
    let translation = Translation::carried().unwrap();
    for erratum in [Erratum::DigGlide, Erratum::FollowjumpDefault, Erratum::FlyGravity] {
        let mut claim = ChangesOnly::as_listed(erratum);
        let field = claim.fields.pop().unwrap();
        let theorem = prove(&Unsampled(claim), Ok(&translation), 0, &mut z3());
        let explanation = &theorem.refutation().expect("a counterexample").explanation;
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
