//! What can stand between wires, and its meaning. A flag is 0 or 1, and a number is the bits of an `f32`.

use serde::{Deserialize, Serialize};

/// The bit that makes a number negative.
pub const SIGN_BIT: u32 = 1 << 31;

/// Arithmetic that gives NaN is taken to give this one.
const CANONICAL_NAN: u32 = 0x7fc0_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Gate {
    Not,
    And,
    /// Of any number of flags.
    Or,
    /// One of two flags is true, and the other is not.
    Differ,
    /// `a ? b : c`, on flags.
    If,
    /// One bit of a word.
    Bit(u8),
    /// Two words have the same bits.
    Same,
    /// `<` on numbers.
    Less,
    /// `==` on numbers.
    Equal,
    IsNan,

    /// `a ? b : c`, on words.
    Pick,
    /// A word made of 32 flags, the lowest first.
    Bits,
    Bitwise(BitwiseOp),
    Arithmetic(FloatOp),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BitwiseOp {
    And,
    Or,
    Xor,
}

/// The operations that round. To subtract is to add with the sign turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FloatOp {
    Add,
    Multiply,
    Divide,
    Root,
    /// From a signed integer.
    Convert,
}

impl Gate {
    pub fn returns_bool(self) -> bool {
        use Gate::{Arithmetic, Bits, Bitwise, Pick};
        !matches!(self, Pick | Bits | Bitwise(_) | Arithmetic(_))
    }

    /// Whether the order of the operands is of no account.
    pub fn is_commutative(self) -> bool {
        use Gate::{And, Bitwise, Differ, Equal, Or, Same};
        match self {
            Gate::Arithmetic(arithmetic) => arithmetic.is_commutative(),
            _ => matches!(self, And | Or | Differ | Same | Equal | Bitwise(_)),
        }
    }

    pub fn evaluate(self, operands: &[u32]) -> u32 {
        let number = |place: usize| f32::from_bits(operands[place]);
        match self {
            Gate::Not => operands[0] ^ 1,
            Gate::And => operands[0] & operands[1],
            Gate::Or => operands.contains(&1).into(),
            Gate::Differ => operands[0] ^ operands[1],
            Gate::If | Gate::Pick => operands[if operands[0] == 1 { 1 } else { 2 }],
            Gate::Bit(index) => (operands[0] >> index) & 1,
            Gate::Same => (operands[0] == operands[1]).into(),
            Gate::Less => (number(0) < number(1)).into(),
            Gate::Equal => (number(0) == number(1)).into(),
            Gate::IsNan => number(0).is_nan().into(),
            Gate::Bits => operands.iter().rev().fold(0, |word, flag| (word << 1) | flag),
            Gate::Bitwise(BitwiseOp::And) => operands[0] & operands[1],
            Gate::Bitwise(BitwiseOp::Or) => operands[0] | operands[1],
            Gate::Bitwise(BitwiseOp::Xor) => operands[0] ^ operands[1],
            Gate::Arithmetic(arithmetic) => {
                let result = match arithmetic {
                    FloatOp::Add => number(0) + number(1),
                    FloatOp::Multiply => number(0) * number(1),
                    FloatOp::Divide => number(0) / number(1),
                    FloatOp::Root => number(0).sqrt(),
                    FloatOp::Convert => operands[0].cast_signed() as f32,
                };
                if result.is_nan() { CANONICAL_NAN } else { result.to_bits() }
            }
        }
    }
}

impl FloatOp {
    pub const ALL: [FloatOp; 5] = {
        use FloatOp::{Add, Convert, Divide, Multiply, Root};
        [Add, Multiply, Divide, Root, Convert]
    };

    pub fn is_commutative(self) -> bool {
        matches!(self, FloatOp::Add | FloatOp::Multiply)
    }

    /// In the files of SMT-LIB.
    pub(super) fn smt_name(self) -> &'static str {
        match self {
            FloatOp::Add => "add",
            FloatOp::Multiply => "multiply",
            FloatOp::Divide => "divide",
            FloatOp::Root => "root",
            FloatOp::Convert => "convert",
        }
    }

    pub fn arity(self) -> usize {
        if matches!(self, FloatOp::Root | FloatOp::Convert) { 1 } else { 2 }
    }
}
