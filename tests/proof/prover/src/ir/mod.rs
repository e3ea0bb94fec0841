//! Parses the subset of textual LLVM IR that the model and the engine compile to, and rejects the
//! rest.

mod instruction;
mod lexer;
mod module;
mod parser;
mod schedule;
mod syntax;

pub use module::Module;
pub use syntax::{
    BasicBlock, BinaryOp, Cast, Function, Instruction, Operand, Predicate, Register, Terminator,
    Type, TypedOperand,
};
