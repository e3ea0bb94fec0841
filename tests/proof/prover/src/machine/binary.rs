//! Operations on two values of one width. Integers are worked out bit by bit, as a circuit does.

use followspec_prove::logic::{Arithmetic, Bitwise, Circuit, Gate, Wire};

use super::rows::{Bit, Row, RowLogic, constant, known, of_flags};
use crate::ir::{Binary, Orderings};

/// On one element of each operand.
pub fn binary(circuit: &mut Circuit, binary: Binary, a: &[Bit], b: &[Bit]) -> Row {
    match binary {
        Binary::And => circuit.bitwise_row(Bitwise::And, a, b),
        Binary::Or => circuit.bitwise_row(Bitwise::Or, a, b),
        Binary::Xor => circuit.bitwise_row(Bitwise::Xor, a, b),
        Binary::Add => add(circuit, a, b, false),
        Binary::Subtract => {
            let complement = circuit.bitwise_row(Bitwise::Xor, b, &vec![Bit::ONE; b.len()]);
            add(circuit, a, &complement, true)
        }
        Binary::Multiply => multiply(circuit, a, b),
        Binary::ShiftLeft => shift(circuit, a, b, shifted_left),
        Binary::ShiftRight { is_signed } => {
            let filling = if is_signed { a[a.len() - 1] } else { Bit::ZERO };
            shift(circuit, a, b, |row, by| [&row[by..], &vec![filling; by]].concat())
        }
        Binary::Compare { orderings, is_signed } => {
            of_flags(&[compare(circuit, orderings, is_signed, a, b)])
        }
        Binary::FloatAdd => on_words(circuit, a, b, rounded(Arithmetic::Add)),
        Binary::FloatSubtract => on_words(circuit, a, b, Circuit::subtract),
        Binary::FloatMultiply => on_words(circuit, a, b, rounded(Arithmetic::Multiply)),
        Binary::FloatDivide => on_words(circuit, a, b, rounded(Arithmetic::Divide)),
        Binary::FloatCompare(orderings) => {
            on_words(circuit, a, b, |circuit, a, b| compare_numbers(circuit, orderings, a, b))
        }
    }
}

pub fn equal(circuit: &mut Circuit, a: &[Bit], b: &[Bit]) -> Wire {
    // A mask has a known top bit, and stays in bits, so that its lanes can be told apart.
    let is_mask = |circuit: &mut Circuit, row: &[Bit]| circuit.flag_of(row[31]) <= Wire::YES;
    if a.len() == 32 && !(is_mask(circuit, a) && is_mask(circuit, b)) {
        let words = [circuit.word_of(a), circuit.word_of(b)];
        return circuit.apply(Gate::Same, &words);
    }
    let pairs = circuit.flags_of(a).into_iter().zip(circuit.flags_of(b));
    let differences: Vec<Wire> = pairs.map(|(a, b)| circuit.differ(a, b)).collect();
    let any_differs = circuit.any(&differences);
    circuit.not(any_differs)
}

pub fn less(circuit: &mut Circuit, is_signed: bool, a: &[Bit], b: &[Bit]) -> Wire {
    let (a, b) = (circuit.flags_of(a), circuit.flags_of(b));
    circuit.is_below(is_signed, &a, &b)
}

fn compare(
    circuit: &mut Circuit,
    orderings: Orderings,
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

fn compare_numbers(circuit: &mut Circuit, orderings: Orderings, a: Wire, b: Wire) -> Wire {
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

fn rounded(arithmetic: Arithmetic) -> impl Fn(&mut Circuit, Wire, Wire) -> Wire {
    move |circuit, a, b| circuit.arithmetic(arithmetic, &[a, b])
}

fn on_words(
    circuit: &mut Circuit,
    a: &[Bit],
    b: &[Bit],
    operation: impl Fn(&mut Circuit, Wire, Wire) -> Wire,
) -> Row {
    let (a, b) = (circuit.word_of(a), circuit.word_of(b));
    let result = operation(circuit, a, b);
    circuit.row_of(result)
}

fn add(circuit: &mut Circuit, a: &[Bit], b: &[Bit], and_one: bool) -> Row {
    if let (Some(x), Some(y)) = (known(a), known(b)) {
        return constant(x.wrapping_add(y).wrapping_add(and_one.into()), a.len());
    }
    let mut carry = Wire::flag(and_one);
    let mut sum = Row::new();
    for (a, b) in circuit.flags_of(a).into_iter().zip(circuit.flags_of(b)) {
        let is_odd = circuit.differ(a, b);
        sum.push(Bit::Flag(circuit.differ(is_odd, carry)));
        carry = circuit.choose(is_odd, carry, a);
    }
    sum
}

fn multiply(circuit: &mut Circuit, a: &[Bit], b: &[Bit]) -> Row {
    let zero = constant(0, a.len());
    let mut product = zero.clone();
    for (index, flag) in circuit.flags_of(b).into_iter().enumerate() {
        if flag != Wire::NO {
            let part = circuit.choose_row(flag, &shifted_left(a, index), &zero);
            product = add(circuit, &product, &part, false);
        }
    }
    product
}

fn shifted_left(row: &[Bit], by: usize) -> Row {
    [&vec![Bit::ZERO; by], &row[..row.len() - by]].concat()
}

/// One step for each bit of the amount. A shift by the width or more is poison, so may be anything.
fn shift(
    circuit: &mut Circuit,
    row: &[Bit],
    amount: &[Bit],
    shifted: impl Fn(&[Bit], usize) -> Row,
) -> Row {
    let mut row = row.to_vec();
    let steps = row.len().next_power_of_two().ilog2() as usize;
    for (index, flag) in circuit.flags_of(&amount[..steps]).into_iter().enumerate() {
        row = match flag {
            Wire::NO => row,
            Wire::YES => shifted(&row, 1 << index),
            _ => circuit.choose_row(flag, &shifted(&row, 1 << index), &row),
        };
    }
    row
}
