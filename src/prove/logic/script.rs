//! Questions in SMT-LIB, the language of solvers.

use std::collections::BTreeMap;

use super::circuit::{Circuit, Node, Wire};
use super::detail::Abstraction;
use super::gate::{BitwiseOp, FloatOp, Gate, SIGN_BIT};
use super::question::Query;

/// A script that is satisfiable if some input makes the question's goal true.
pub fn to_smtlib(question: &Query, detail: &Abstraction) -> String {
    let circuit = &question.circuit;
    let mut script = detail.prelude();
    // Constants, and not definitions: some versions of z3 take minutes over a long chain of those.
    for wire in circuit.cone(&[question.goal]) {
        let sort = if circuit.is_bool(wire) { "Bool" } else { "Word" };
        script += &format!("(declare-const {} {sort})", wire_name(wire));
        let mut truths = defining_assertions(circuit, wire, detail);
        if let Abstraction::Magnitudes = detail {
            truths.extend(magnitude_assertions(circuit, wire));
        }
        for truth in truths {
            script += &format!(" (assert {truth})");
        }
        if let Node::Input(index) = circuit[wire] {
            script += &format!(" ; input {index}");
        }
        script += "\n";
    }
    if let Abstraction::Refined { .. } = detail {
        script += &monotonicity_assertions(question);
    }
    script + &format!("(assert {})\n(check-sat)\n", wire_name(question.goal))
}

/// What to put after a script, for the solver to print the question's unknowns.
pub(super) fn get_value_commands(question: &Query) -> String {
    let request = |unknown| format!("(get-value ({}))\n", wire_name(unknown));
    question.free_variables().into_iter().map(request).collect()
}

fn wire_name(wire: Wire) -> String {
    format!("w{}", wire.index())
}

fn operand_names(circuit: &Circuit, wire: Wire) -> Vec<String> {
    circuit.operands(wire).iter().copied().map(wire_name).collect()
}

fn defining_assertions(circuit: &Circuit, wire: Wire, detail: &Abstraction) -> Vec<String> {
    let result = wire_name(wire);
    let gate = match circuit[wire] {
        Node::Input(_) => return Vec::new(),
        Node::Flag(flag) => return vec![format!("(= {result} {flag})")],
        Node::Word(word) => return vec![format!("(spelled {result} #x{word:08x})")],
        Node::Apply(gate, _) => gate,
    };
    if let Some((function, number)) = match_sign_op(circuit, wire) {
        return vec![format!("(= {result} ({function} {}))", wire_name(number))];
    }
    let operands = operand_names(circuit, wire);
    let applied = |function: &str| format!("(= {result} ({function} {}))", operands.join(" "));
    let spelled = |word: &String| format!("(spelled {word} (bits {word}))");
    match gate {
        Gate::Not => vec![applied("not")],
        Gate::And => vec![applied("and")],
        Gate::Or => vec![applied("or")],
        Gate::Differ => vec![applied("xor")],
        Gate::If | Gate::Pick => vec![applied("ite")],
        Gate::Same => vec![applied("=")],
        Gate::Equal => vec![applied("equal")],
        Gate::IsNan => vec![applied("nan")],
        Gate::Less if matches!(detail, Abstraction::Identities | Abstraction::Magnitudes) => {
            vec![applied("less"), format!("(identities-less {})", operands.join(" "))]
        }
        Gate::Less => vec![applied("less")],
        Gate::Bit(index) => {
            let bit = format!("((_ extract {index} {index}) (bits {}))", operands[0]);
            vec![format!("(= {result} (= {bit} #b1))"), spelled(&operands[0])]
        }
        Gate::Bits => {
            let bits = operands.iter().map(|flag| format!("(ite {flag} #b1 #b0)"));
            let bits = bits.reduce(|low, high| format!("(concat {high} {low})"));
            vec![format!("(spelled {result} {})", bits.unwrap_or_default())]
        }
        Gate::Bitwise(bitwise) => {
            let function = match bitwise {
                BitwiseOp::And => "bvand",
                BitwiseOp::Or => "bvor",
                BitwiseOp::Xor => "bvxor",
            };
            let [a, b] = [&operands[0], &operands[1]];
            let bits = format!("({function} (bits {a}) (bits {b}))");
            vec![format!("(spelled {result} {bits})"), spelled(a), spelled(b)]
        }
        Gate::Arithmetic(arithmetic) => float_op_assertions(wire, arithmetic, &operands, detail),
    }
}

fn float_op_assertions(
    wire: Wire,
    arithmetic: FloatOp,
    operands: &[String],
    detail: &Abstraction,
) -> Vec<String> {
    let (function, result) = (arithmetic.smt_name(), wire_name(wire));
    let mut truths = Vec::new();
    if detail.is_exact(wire) {
        truths.push(format!("(exact-{function} {} {result})", operands.join(" ")));
    }
    if let Abstraction::Exact = detail {
        return truths;
    }
    let mut orders = vec![operands.join(" ")];
    if arithmetic.is_commutative() {
        orders.push(format!("{} {}", operands[1], operands[0]));
    }
    for operands in orders {
        truths.push(format!("(= {result} ({function} {operands}))"));
        for facts in detail.axiom_families() {
            truths.push(format!("({facts}-{function} {operands} {result})"));
        }
    }
    truths
}

/// Adding or multiplying by one constant keeps numbers in order. That takes a solver minutes to see.
fn monotonicity_assertions(question: &Query) -> String {
    let circuit = &question.circuit;
    // For each operation and constant, the other operand and the result of each use.
    let mut uses: BTreeMap<(&str, Wire), Vec<String>> = BTreeMap::new();
    for result in question.free_variables() {
        if let Some(arithmetic @ (FloatOp::Add | FloatOp::Multiply)) = question.float_op(result)
            && let &[a, b] = circuit.operands(result)
        {
            let [constant, other] = if circuit.constant(a).is_some() { [a, b] } else { [b, a] };
            if circuit.constant(constant).is_some() {
                let usage = format!("{} {}", wire_name(other), wire_name(result));
                uses.entry((arithmetic.smt_name(), constant)).or_default().push(usage);
            }
        }
    }
    let mut text = String::new();
    for ((function, constant), uses) in uses {
        for first in &uses {
            for second in uses.iter().filter(|&second| second != first) {
                text += &format!(
                    "(assert (order-{function} {} {first} {second}))\n",
                    wire_name(constant)
                );
            }
        }
    }
    text
}

/// What a word's bits would say of its size, for a solver that does not see them.
fn magnitude_assertions(circuit: &Circuit, wire: Wire) -> Vec<String> {
    let result = wire_name(wire);
    let mut truths = Vec::new();
    match circuit[wire] {
        Node::Word(word) => truths.push(format!("(= (exponent {result}) {})", (word >> 23) & 255)),
        Node::Apply(Gate::Less, _) => {
            truths.push(format!("(sizes-less {})", operand_names(circuit, wire).join(" ")));
        }
        Node::Apply(Gate::Pick, _) => {}
        _ if circuit.is_bool(wire) => {}
        _ => truths.push(format!("(sizes-of {result})")),
    }
    if let Some((function, number)) = match_sign_op(circuit, wire) {
        truths.push(format!("(sizes-{function} {} {result})", wire_name(number)));
    }
    truths
}

/// To turn or drop a number's sign is a part of arithmetic, and needs no look at its bits.
fn match_sign_op(circuit: &Circuit, wire: Wire) -> Option<(&'static str, Wire)> {
    for (function, bitwise, mask) in
        [("negate", BitwiseOp::Xor, SIGN_BIT), ("absolute", BitwiseOp::And, !SIGN_BIT)]
    {
        match circuit.match_gate(wire, Gate::Bitwise(bitwise)) {
            Some([a, b]) if circuit.constant(a) == Some(mask) => return Some((function, b)),
            Some([a, b]) if circuit.constant(b) == Some(mask) => return Some((function, a)),
            _ => {}
        }
    }
    None
}
