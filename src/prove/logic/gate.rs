//! The operations that a circuit is built from, and their concrete semantics. Every value is a
//! `u32`: a Boolean is 0 or 1, and a float is the bits of an `f32`.

use serde::{Deserialize, Serialize};

pub const SIGN_BIT: u32 = 1 << 31;

/// Every NaN that arithmetic produces is modelled as this one.
const CANONICAL_NAN: u32 = 0x7fc0_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Gate {
    Not,
    And,
    /// Takes any number of operands.
    Or,
    Xor,
    /// If-then-else on Booleans.
    IteBool,
    /// One bit of a word.
    Bit(u8),
    /// Bit-for-bit equality.
    WordEqual,
    FloatLess,
    /// IEEE 754 equality: NaN equals nothing, and 0 equals -0.
    FloatEqual,
    IsNan,

    /// If-then-else on words.
    IteWord,
    /// Builds a word from 32 Booleans, least significant first.
    Concat,
    Bitwise(BitwiseOp),
    Float(FloatOp),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BitwiseOp {
    And,
    Or,
    Xor,
}

/// The floating-point operations that round. Subtraction is addition of the negated operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FloatOp {
    Add,
    Multiply,
    Divide,
    Sqrt,
    /// Converts an `i32`.
    FromInt,
}

impl Gate {
    pub fn returns_bool(self) -> bool {
        !matches!(self, Gate::IteWord | Gate::Concat | Gate::Bitwise(_) | Gate::Float(_))
    }

    pub fn is_commutative(self) -> bool {
        match self {
            Gate::Float(op) => op.is_commutative(),
            Gate::And | Gate::Or | Gate::Xor | Gate::Bitwise(_) => true,
            _ => matches!(self, Gate::WordEqual | Gate::FloatEqual),
        }
    }

    pub fn evaluate(self, operands: &[u32]) -> u32 {
        let float = |index: usize| f32::from_bits(operands[index]);
        match self {
            Gate::Not => operands[0] ^ 1,
            Gate::And | Gate::Bitwise(BitwiseOp::And) => operands[0] & operands[1],
            Gate::Or => operands.contains(&1).into(),
            Gate::Xor | Gate::Bitwise(BitwiseOp::Xor) => operands[0] ^ operands[1],
            Gate::IteBool | Gate::IteWord => operands[if operands[0] == 1 { 1 } else { 2 }],
            Gate::Bit(index) => (operands[0] >> index) & 1,
            Gate::WordEqual => (operands[0] == operands[1]).into(),
            Gate::FloatLess => (float(0) < float(1)).into(),
            Gate::FloatEqual => (float(0) == float(1)).into(),
            Gate::IsNan => float(0).is_nan().into(),
            Gate::Concat => operands.iter().rev().fold(0, |word, bit| (word << 1) | bit),
            Gate::Bitwise(BitwiseOp::Or) => operands[0] | operands[1],
            Gate::Float(op) => {
                let result = match op {
                    FloatOp::Add => float(0) + float(1),
                    FloatOp::Multiply => float(0) * float(1),
                    FloatOp::Divide => float(0) / float(1),
                    FloatOp::Sqrt => float(0).sqrt(),
                    FloatOp::FromInt => operands[0].cast_signed() as f32,
                };
                if result.is_nan() { CANONICAL_NAN } else { result.to_bits() }
            }
        }
    }
}

impl FloatOp {
    pub const ALL: [FloatOp; 5] =
        [FloatOp::Add, FloatOp::Multiply, FloatOp::Divide, FloatOp::Sqrt, FloatOp::FromInt];

    pub fn is_commutative(self) -> bool {
        matches!(self, FloatOp::Add | FloatOp::Multiply)
    }

    /// The function's name in `smt/*.smt2`.
    pub(super) fn smt_name(self) -> &'static str {
        match self {
            FloatOp::Add => "add",
            FloatOp::Multiply => "multiply",
            FloatOp::Divide => "divide",
            FloatOp::Sqrt => "root",
            FloatOp::FromInt => "convert",
        }
    }

    pub fn arity(self) -> usize {
        if matches!(self, FloatOp::Sqrt | FloatOp::FromInt) { 1 } else { 2 }
    }
}
