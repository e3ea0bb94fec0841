//! Binary operations on symbolic values. Integer operations are bit-blasted, and floating-point
//! operations become gates on whole words.

use followspec_prove::logic::{BitwiseOp, Circuit, FloatOp, Gate, Wire};

use super::bit_vector::{Bit, BitVector, BitVectorOps, as_constant, constant, from_bools};
use crate::ir::{BinaryOp, Predicate};

/// Takes one element of each operand.
pub fn binary(circuit: &mut Circuit, binary: BinaryOp, a: &[Bit], b: &[Bit]) -> BitVector {
    match binary {
        BinaryOp::And => circuit.bitwise_bits(BitwiseOp::And, a, b),
        BinaryOp::Or => circuit.bitwise_bits(BitwiseOp::Or, a, b),
        BinaryOp::Xor => circuit.bitwise_bits(BitwiseOp::Xor, a, b),
        BinaryOp::Add => add(circuit, a, b, false),
        BinaryOp::Subtract => {
            let complement = circuit.bitwise_bits(BitwiseOp::Xor, b, &vec![Bit::ONE; b.len()]);
            add(circuit, a, &complement, true)
        }
        BinaryOp::Multiply => multiply(circuit, a, b),
        BinaryOp::ShiftLeft => shift(circuit, a, b, shifted_left),
        BinaryOp::ShiftRight { is_signed } => {
            let fill = if is_signed { a[a.len() - 1] } else { Bit::ZERO };
            shift(circuit, a, b, |vector, by| [&vector[by..], &vec![fill; by]].concat())
        }
        BinaryOp::Compare { predicate, is_signed } => {
            from_bools(&[compare_integers(circuit, predicate, is_signed, a, b)])
        }
        BinaryOp::FloatAdd => on_words(circuit, a, b, float_op(FloatOp::Add)),
        BinaryOp::FloatSubtract => on_words(circuit, a, b, Circuit::subtract),
        BinaryOp::FloatMultiply => on_words(circuit, a, b, float_op(FloatOp::Multiply)),
        BinaryOp::FloatDivide => on_words(circuit, a, b, float_op(FloatOp::Divide)),
        BinaryOp::FloatCompare(predicate) => {
            on_words(circuit, a, b, |circuit, a, b| compare_floats(circuit, predicate, a, b))
        }
    }
}

pub fn equal(circuit: &mut Circuit, a: &[Bit], b: &[Bit]) -> Wire {
    // A lane mask has a constant top bit. It is compared bit by bit, to keep its lanes separable.
    let is_mask = |circuit: &mut Circuit, vector: &[Bit]| circuit.to_bool(vector[31]) <= Wire::TRUE;
    if a.len() == 32 && !(is_mask(circuit, a) && is_mask(circuit, b)) {
        let words = [circuit.to_word(a), circuit.to_word(b)];
        return circuit.apply(Gate::WordEqual, &words);
    }
    let pairs = circuit.to_bools(a).into_iter().zip(circuit.to_bools(b));
    let differences: Vec<Wire> = pairs.map(|(a, b)| circuit.xor(a, b)).collect();
    let any_differs = circuit.any(&differences);
    circuit.not(any_differs)
}

pub fn less(circuit: &mut Circuit, is_signed: bool, a: &[Bit], b: &[Bit]) -> Wire {
    let (a, b) = (circuit.to_bools(a), circuit.to_bools(b));
    circuit.integer_less(is_signed, &a, &b)
}

fn compare_integers(
    circuit: &mut Circuit,
    predicate: Predicate,
    is_signed: bool,
    a: &[Bit],
    b: &[Bit],
) -> Wire {
    // An integer predicate is one of `==`, `<` and `>`, or the negation of one.
    let (single, is_positive) = if predicate.less == predicate.greater {
        (equal(circuit, a, b), predicate.equal)
    } else if predicate.equal == predicate.greater {
        (less(circuit, is_signed, a, b), predicate.less)
    } else {
        (less(circuit, is_signed, b, a), predicate.greater)
    };
    if is_positive { single } else { circuit.not(single) }
}

fn compare_floats(circuit: &mut Circuit, predicate: Predicate, a: Wire, b: Wire) -> Wire {
    // An unordered predicate is the negation of an ordered one.
    let is_negated = predicate.unordered;
    let cases = [
        (predicate.less, Gate::FloatLess, [a, b]),
        (predicate.equal, Gate::FloatEqual, [a, b]),
        (predicate.greater, Gate::FloatLess, [b, a]),
    ];
    let mut tests = Vec::new();
    for (holds, gate, operands) in cases {
        if holds != is_negated {
            tests.push(circuit.apply(gate, &operands));
        }
    }
    let any = if tests.len() == cases.len() {
        let are_nan = [a, b].map(|number| circuit.apply(Gate::IsNan, &[number]));
        let either_is_nan = circuit.any(&are_nan);
        circuit.not(either_is_nan)
    } else {
        circuit.any(&tests)
    };
    if is_negated { circuit.not(any) } else { any }
}

fn float_op(arithmetic: FloatOp) -> impl Fn(&mut Circuit, Wire, Wire) -> Wire {
    move |circuit, a, b| circuit.float_op(arithmetic, &[a, b])
}

fn on_words(
    circuit: &mut Circuit,
    a: &[Bit],
    b: &[Bit],
    operation: impl Fn(&mut Circuit, Wire, Wire) -> Wire,
) -> BitVector {
    let (a, b) = (circuit.to_word(a), circuit.to_word(b));
    let result = operation(circuit, a, b);
    circuit.to_bits(result)
}

fn add(circuit: &mut Circuit, a: &[Bit], b: &[Bit], carry_in: bool) -> BitVector {
    if let (Some(x), Some(y)) = (as_constant(a), as_constant(b)) {
        return constant(x.wrapping_add(y).wrapping_add(carry_in.into()), a.len());
    }
    let mut carry = Wire::from_bool(carry_in);
    let mut sum = BitVector::new();
    for (a, b) in circuit.to_bools(a).into_iter().zip(circuit.to_bools(b)) {
        let is_odd = circuit.xor(a, b);
        sum.push(Bit::Bool(circuit.xor(is_odd, carry)));
        carry = circuit.ite(is_odd, carry, a);
    }
    sum
}

fn multiply(circuit: &mut Circuit, a: &[Bit], b: &[Bit]) -> BitVector {
    let zero = constant(0, a.len());
    let mut product = zero.clone();
    for (index, boolean) in circuit.to_bools(b).into_iter().enumerate() {
        if boolean != Wire::FALSE {
            let part = circuit.ite_bits(boolean, &shifted_left(a, index), &zero);
            product = add(circuit, &product, &part, false);
        }
    }
    product
}

fn shifted_left(vector: &[Bit], by: usize) -> BitVector {
    [&vec![Bit::ZERO; by], &vector[..vector.len() - by]].concat()
}

/// A barrel shifter. A shift by the width or more is poison, so any result is valid.
fn shift(
    circuit: &mut Circuit,
    vector: &[Bit],
    amount: &[Bit],
    shifted: impl Fn(&[Bit], usize) -> BitVector,
) -> BitVector {
    let mut vector = vector.to_vec();
    let steps = vector.len().next_power_of_two().ilog2() as usize;
    for (index, boolean) in circuit.to_bools(&amount[..steps]).into_iter().enumerate() {
        vector = match boolean {
            Wire::FALSE => vector,
            Wire::TRUE => shifted(&vector, 1 << index),
            _ => circuit.ite_bits(boolean, &shifted(&vector, 1 << index), &vector),
        };
    }
    vector
}
