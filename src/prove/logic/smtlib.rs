//! Prints a query as an SMT-LIB script at a given abstraction level. Each wire becomes a declared
//! constant, with assertions that tie it to its operands.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::abstraction::Abstraction;
use super::circuit::{Circuit, Node, Wire};
use super::gate::{BitwiseOp, FloatOp, Gate, SIGN_BIT};
use super::refine::Query;

/// A script that is satisfiable if some input makes the query's goal true.
pub fn to_smtlib(query: &Query, abstraction: &Abstraction) -> String {
    let circuit = &query.circuit;
    let mut script = abstraction.prelude();
    // `declare-const` rather than `define-fun`: some z3 versions take minutes on a long chain of
    // definitions.
    for wire in circuit.cone(&[query.goal]) {
        let sort = if circuit.is_bool(wire) { "Bool" } else { "Word" };
        script += &format!("(declare-const {} {sort})", wire_name(wire));
        let mut assertions = defining_assertions(circuit, wire, abstraction);
        if let Abstraction::Magnitudes = abstraction {
            assertions.extend(magnitude_assertions(circuit, wire));
        }
        for assertion in assertions {
            script += &format!(" (assert {assertion})");
        }
        if let Node::Input(index) = circuit[wire] {
            script += &format!(" ; input {index}");
        }
        script += "\n";
    }
    if let Abstraction::Refined { constrained, .. } = abstraction {
        script += &monotonicity_assertions(circuit, constrained);
    }
    script + &format!("(assert {})\n(check-sat)\n", wire_name(query.goal))
}

/// Commands to append to a script, so that the solver prints the query's free variables.
pub(super) fn get_value_commands(query: &Query) -> String {
    let request = |variable| format!("(get-value ({}))\n", wire_name(variable));
    query.free_variables().into_iter().map(request).collect()
}

fn wire_name(wire: Wire) -> String {
    format!("w{}", wire.index())
}

fn operand_names(circuit: &Circuit, wire: Wire) -> Vec<String> {
    circuit.operands(wire).iter().copied().map(wire_name).collect()
}

fn defining_assertions(circuit: &Circuit, wire: Wire, abstraction: &Abstraction) -> Vec<String> {
    let result = wire_name(wire);
    let gate = match circuit[wire] {
        Node::Input(_) => return Vec::new(),
        Node::Bool(boolean) => return vec![format!("(= {result} {boolean})")],
        Node::Word(word) => return vec![format!("(spelled {result} #x{word:08x})")],
        Node::Apply(gate, _) => gate,
    };
    if let Some((function, operand)) = match_sign_op(circuit, wire) {
        return vec![format!("(= {result} ({function} {}))", wire_name(operand))];
    }
    let operands = operand_names(circuit, wire);
    let equals_call = |function: &str| format!("(= {result} ({function} {}))", operands.join(" "));
    let link_bits = |word: &String| format!("(spelled {word} (bits {word}))");
    match gate {
        Gate::Not => vec![equals_call("not")],
        Gate::And => vec![equals_call("and")],
        Gate::Or => vec![equals_call("or")],
        Gate::Xor => vec![equals_call("xor")],
        Gate::IteBool | Gate::IteWord => vec![equals_call("ite")],
        Gate::WordEqual => vec![equals_call("=")],
        Gate::FloatEqual => vec![equals_call("equal")],
        Gate::IsNan => vec![equals_call("nan")],
        Gate::FloatLess
            if matches!(abstraction, Abstraction::Identities | Abstraction::Magnitudes) =>
        {
            vec![equals_call("less"), format!("(identities-less {})", operands.join(" "))]
        }
        Gate::FloatLess => vec![equals_call("less")],
        Gate::Bit(index) => {
            let bit = format!("((_ extract {index} {index}) (bits {}))", operands[0]);
            vec![format!("(= {result} (= {bit} #b1))"), link_bits(&operands[0])]
        }
        Gate::Concat => {
            let bits = operands.iter().map(|boolean| format!("(ite {boolean} #b1 #b0)"));
            let bits = bits.reduce(|low, high| format!("(concat {high} {low})"));
            vec![format!("(spelled {result} {})", bits.unwrap_or_default())]
        }
        Gate::Bitwise(op) => {
            let function = match op {
                BitwiseOp::And => "bvand",
                BitwiseOp::Or => "bvor",
                BitwiseOp::Xor => "bvxor",
            };
            let [a, b] = [&operands[0], &operands[1]];
            let bits = format!("({function} (bits {a}) (bits {b}))");
            vec![format!("(spelled {result} {bits})"), link_bits(a), link_bits(b)]
        }
        Gate::Float(op) => float_op_assertions(wire, op, &operands, abstraction),
    }
}

fn float_op_assertions(
    wire: Wire,
    op: FloatOp,
    operands: &[String],
    abstraction: &Abstraction,
) -> Vec<String> {
    let (function, result) = (op.smt_name(), wire_name(wire));
    let mut assertions = Vec::new();
    if abstraction.is_exact(wire) {
        assertions.push(format!("(exact-{function} {} {result})", operands.join(" ")));
    }
    let families = abstraction.axiom_families(wire);
    if families.is_empty() {
        return assertions;
    }
    let mut orders = vec![operands.join(" ")];
    if op.is_commutative() {
        orders.push(format!("{} {}", operands[1], operands[0]));
    }
    for operands in orders {
        assertions.push(format!("(= {result} ({function} {operands}))"));
        for family in families {
            assertions.push(format!("({family}-{function} {operands} {result})"));
        }
    }
    assertions
}

/// States that adding or multiplying by a constant is monotonic, which z3 takes minutes to derive.
fn monotonicity_assertions(circuit: &Circuit, operations: &BTreeSet<Wire>) -> String {
    // For each operation and constant, the other operand and the result of each use.
    let mut uses: BTreeMap<(&str, Wire), Vec<String>> = BTreeMap::new();
    for &result in operations {
        if let Node::Apply(Gate::Float(op @ (FloatOp::Add | FloatOp::Multiply)), _) =
            circuit[result]
            && let &[a, b] = circuit.operands(result)
        {
            let [constant, other] = if circuit.constant(a).is_some() { [a, b] } else { [b, a] };
            if circuit.constant(constant).is_some() {
                let usage = format!("{} {}", wire_name(other), wire_name(result));
                uses.entry((op.smt_name(), constant)).or_default().push(usage);
            }
        }
    }
    let mut text = String::new();
    for ((function, constant), uses) in uses {
        let constant = wire_name(constant);
        for pair in uses.iter().permutations(2) {
            text += &format!("(assert (order-{function} {constant} {} {}))\n", pair[0], pair[1]);
        }
    }
    text
}

/// Facts about a word's exponent, for the abstraction in which the solver cannot see its bits.
fn magnitude_assertions(circuit: &Circuit, wire: Wire) -> Vec<String> {
    let result = wire_name(wire);
    let mut assertions = Vec::new();
    match circuit[wire] {
        Node::Word(word) => {
            assertions.push(format!("(= (exponent {result}) (_ bv{} 10))", (word >> 23) & 255))
        }
        Node::Apply(Gate::FloatLess, _) => {
            assertions.push(format!("(sizes-less {})", operand_names(circuit, wire).join(" ")));
        }
        Node::Apply(Gate::IteWord, _) => {}
        _ if circuit.is_bool(wire) => {}
        _ => assertions.push(format!("(sizes-of {result})")),
    }
    if let Some((function, operand)) = match_sign_op(circuit, wire) {
        assertions.push(format!("(sizes-{function} {} {result})", wire_name(operand)));
    }
    assertions
}

/// Recognises negation and absolute value, which the axioms cover without bit-level reasoning.
fn match_sign_op(circuit: &Circuit, wire: Wire) -> Option<(&'static str, Wire)> {
    for (function, op, mask) in
        [("negate", BitwiseOp::Xor, SIGN_BIT), ("absolute", BitwiseOp::And, !SIGN_BIT)]
    {
        match circuit.match_gate(wire, Gate::Bitwise(op)) {
            Some([a, b]) if circuit.constant(a) == Some(mask) => return Some((function, b)),
            Some([a, b]) if circuit.constant(b) == Some(mask) => return Some((function, a)),
            _ => {}
        }
    }
    None
}
