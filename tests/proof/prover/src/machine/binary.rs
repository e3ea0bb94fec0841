//! Operations on two values of one width. Integers are worked out bit by bit, as a circuit does.

use followspec_prove::logic::{BitwiseOp, Circuit, FloatOp, Gate, Wire};

use super::rows::{Bit, BitVector, BitVectorOps, as_constant, constant, from_bools};
use crate::ir::{BinaryOp, Predicate};

/// On one element of each operand.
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
            let filling = if is_signed { a[a.len() - 1] } else { Bit::ZERO };
            shift(circuit, a, b, |row, by| [&row[by..], &vec![filling; by]].concat())
        }
        BinaryOp::Compare { orderings, is_signed } => {
            from_bools(&[compare_integers(circuit, orderings, is_signed, a, b)])
        }
        BinaryOp::FloatAdd => on_words(circuit, a, b, float_op(FloatOp::Add)),
        BinaryOp::FloatSubtract => on_words(circuit, a, b, Circuit::subtract),
        BinaryOp::FloatMultiply => on_words(circuit, a, b, float_op(FloatOp::Multiply)),
        BinaryOp::FloatDivide => on_words(circuit, a, b, float_op(FloatOp::Divide)),
        BinaryOp::FloatCompare(orderings) => {
            on_words(circuit, a, b, |circuit, a, b| compare_floats(circuit, orderings, a, b))
        }
    }
}

pub fn equal(circuit: &mut Circuit, a: &[Bit], b: &[Bit]) -> Wire {
    // A mask has a known top bit, and stays in bits, so that its lanes can be told apart.
    let is_mask = |circuit: &mut Circuit, row: &[Bit]| circuit.to_bool(row[31]) <= Wire::TRUE;
    if a.len() == 32 && !(is_mask(circuit, a) && is_mask(circuit, b)) {
        let words = [circuit.to_word(a), circuit.to_word(b)];
        return circuit.apply(Gate::Same, &words);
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
    orderings: Predicate,
    is_signed: bool,
    a: &[Bit],
    b: &[Bit],
) -> Wire {
    // Of the three orderings, a comparison singles one out, and either asks for it or against it.
    let (single, is_asked_for) = if orderings.less == orderings.greater {
        (equal(circuit, a, b), orderings.equal)
    } else if orderings.equal == orderings.greater {
        (less(circuit, is_signed, a, b), orderings.less)
    } else {
        (less(circuit, is_signed, b, a), orderings.greater)
    };
    if is_asked_for { single } else { circuit.not(single) }
}

fn compare_floats(circuit: &mut Circuit, orderings: Predicate, a: Wire, b: Wire) -> Wire {
    // The opposite of a comparison that holds of NaN is one that does not.
    let is_opposite = orderings.unordered;
    let ways = [
        (orderings.less, Gate::Less, [a, b]),
        (orderings.equal, Gate::Equal, [a, b]),
        (orderings.greater, Gate::Less, [b, a]),
    ];
    let mut tests = Vec::new();
    for (holds, gate, operands) in ways {
        if holds != is_opposite {
            tests.push(circuit.apply(gate, &operands));
        }
    }
    let any = if tests.len() == ways.len() {
        let are_nan = [a, b].map(|number| circuit.apply(Gate::IsNan, &[number]));
        let either_is_nan = circuit.any(&are_nan);
        circuit.not(either_is_nan)
    } else {
        circuit.any(&tests)
    };
    if is_opposite { circuit.not(any) } else { any }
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

fn add(circuit: &mut Circuit, a: &[Bit], b: &[Bit], and_one: bool) -> BitVector {
    if let (Some(x), Some(y)) = (as_constant(a), as_constant(b)) {
        return constant(x.wrapping_add(y).wrapping_add(and_one.into()), a.len());
    }
    let mut carry = Wire::from_bool(and_one);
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
    for (index, flag) in circuit.to_bools(b).into_iter().enumerate() {
        if flag != Wire::FALSE {
            let part = circuit.ite_bits(flag, &shifted_left(a, index), &zero);
            product = add(circuit, &product, &part, false);
        }
    }
    product
}

fn shifted_left(row: &[Bit], by: usize) -> BitVector {
    [&vec![Bit::ZERO; by], &row[..row.len() - by]].concat()
}

/// One step for each bit of the amount. A shift by the width or more is poison, so may be anything.
fn shift(
    circuit: &mut Circuit,
    row: &[Bit],
    amount: &[Bit],
    shifted: impl Fn(&[Bit], usize) -> BitVector,
) -> BitVector {
    let mut row = row.to_vec();
    let steps = row.len().next_power_of_two().ilog2() as usize;
    for (index, flag) in circuit.to_bools(&amount[..steps]).into_iter().enumerate() {
        row = match flag {
            Wire::FALSE => row,
            Wire::TRUE => shifted(&row, 1 << index),
            _ => circuit.ite_bits(flag, &shifted(&row, 1 << index), &row),
        };
    }
    row
}
