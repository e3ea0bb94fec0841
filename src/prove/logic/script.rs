//! Questions in SMT-LIB, the language of solvers.

use std::collections::BTreeMap;

use super::circuit::{Circuit, Origin, Wire};
use super::detail::Detail;
use super::gate::{Arithmetic, Bitwise, Gate, SIGN};
use super::question::Question;

/// A script that is satisfiable if some input makes the question's goal true.
pub fn script(question: &Question, detail: &Detail) -> String {
    let circuit = &question.circuit;
    let mut script = detail.prelude();
    // Constants, and not definitions: some versions of z3 take minutes over a long chain of those.
    for wire in circuit.cone(&[question.goal]) {
        let sort = if circuit.is_flag(wire) { "Bool" } else { "Word" };
        script += &format!("(declare-const {} {sort})", name(wire));
        let mut truths = definition(circuit, wire, detail);
        if let Detail::Sizes = detail {
            truths.extend(sizes(circuit, wire));
        }
        for truth in truths {
            script += &format!(" (assert {truth})");
        }
        if let Origin::Input(index) = circuit[wire] {
            script += &format!(" ; input {index}");
        }
        script += "\n";
    }
    if let Detail::Refined { .. } = detail {
        script += &order(question);
    }
    script + &format!("(assert {})\n(check-sat)\n", name(question.goal))
}

/// What to put after a script, for the solver to print the question's unknowns.
pub(super) fn request_for_unknowns(question: &Question) -> String {
    let request = |unknown| format!("(get-value ({}))\n", name(unknown));
    question.unknowns().into_iter().map(request).collect()
}

fn name(wire: Wire) -> String {
    format!("w{}", wire.index())
}

fn operand_names(circuit: &Circuit, wire: Wire) -> Vec<String> {
    circuit.operands(wire).iter().copied().map(name).collect()
}

fn definition(circuit: &Circuit, wire: Wire, detail: &Detail) -> Vec<String> {
    let result = name(wire);
    let gate = match circuit[wire] {
        Origin::Input(_) => return Vec::new(),
        Origin::Flag(flag) => return vec![format!("(= {result} {flag})")],
        Origin::Word(word) => return vec![format!("(spelled {result} #x{word:08x})")],
        Origin::Apply(gate, _) => gate,
    };
    if let Some((function, number)) = change_of_sign(circuit, wire) {
        return vec![format!("(= {result} ({function} {}))", name(number))];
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
        Gate::Less if matches!(detail, Detail::Identities | Detail::Sizes) => {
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
                Bitwise::And => "bvand",
                Bitwise::Or => "bvor",
                Bitwise::Xor => "bvxor",
            };
            let [a, b] = [&operands[0], &operands[1]];
            let bits = format!("({function} (bits {a}) (bits {b}))");
            vec![format!("(spelled {result} {bits})"), spelled(a), spelled(b)]
        }
        Gate::Arithmetic(arithmetic) => of_result(wire, arithmetic, &operands, detail),
    }
}

fn of_result(
    wire: Wire,
    arithmetic: Arithmetic,
    operands: &[String],
    detail: &Detail,
) -> Vec<String> {
    let (function, result) = (arithmetic.name(), name(wire));
    let mut truths = Vec::new();
    if detail.is_exact_about(wire) {
        truths.push(format!("(exact-{function} {} {result})", operands.join(" ")));
    }
    if let Detail::Exact = detail {
        return truths;
    }
    let mut orders = vec![operands.join(" ")];
    if arithmetic.commutes() {
        orders.push(format!("{} {}", operands[1], operands[0]));
    }
    for operands in orders {
        truths.push(format!("(= {result} ({function} {operands}))"));
        for facts in detail.facts() {
            truths.push(format!("({facts}-{function} {operands} {result})"));
        }
    }
    truths
}

/// Adding or multiplying by one constant keeps numbers in order. That takes a solver minutes to see.
fn order(question: &Question) -> String {
    let circuit = &question.circuit;
    // For each operation and constant, the other operand and the result of each use.
    let mut uses: BTreeMap<(&str, Wire), Vec<String>> = BTreeMap::new();
    for result in question.unknowns() {
        if let Some(arithmetic @ (Arithmetic::Add | Arithmetic::Multiply)) =
            question.arithmetic(result)
            && let &[a, b] = circuit.operands(result)
        {
            let [constant, other] = if circuit.constant(a).is_some() { [a, b] } else { [b, a] };
            if circuit.constant(constant).is_some() {
                let usage = format!("{} {}", name(other), name(result));
                uses.entry((arithmetic.name(), constant)).or_default().push(usage);
            }
        }
    }
    let mut text = String::new();
    for ((function, constant), uses) in uses {
        for first in &uses {
            for second in uses.iter().filter(|&second| second != first) {
                text +=
                    &format!("(assert (order-{function} {} {first} {second}))\n", name(constant));
            }
        }
    }
    text
}

/// What a word's bits would say of its size, for a solver that does not see them.
fn sizes(circuit: &Circuit, wire: Wire) -> Vec<String> {
    let result = name(wire);
    let mut truths = Vec::new();
    match circuit[wire] {
        Origin::Word(word) => {
            truths.push(format!("(= (exponent {result}) {})", (word >> 23) & 255))
        }
        Origin::Apply(Gate::Less, _) => {
            truths.push(format!("(sizes-less {})", operand_names(circuit, wire).join(" ")));
        }
        Origin::Apply(Gate::Pick, _) => {}
        _ if circuit.is_flag(wire) => {}
        _ => truths.push(format!("(sizes-of {result})")),
    }
    if let Some((function, number)) = change_of_sign(circuit, wire) {
        truths.push(format!("(sizes-{function} {} {result})", name(number)));
    }
    truths
}

/// To turn or drop a number's sign is a part of arithmetic, and needs no look at its bits.
fn change_of_sign(circuit: &Circuit, wire: Wire) -> Option<(&'static str, Wire)> {
    for (function, bitwise, mask) in
        [("negate", Bitwise::Xor, SIGN), ("absolute", Bitwise::And, !SIGN)]
    {
        match circuit.parts(wire, Gate::Bitwise(bitwise)) {
            Some([a, b]) if circuit.constant(a) == Some(mask) => return Some((function, b)),
            Some([a, b]) if circuit.constant(b) == Some(mask) => return Some((function, a)),
            _ => {}
        }
    }
    None
}
