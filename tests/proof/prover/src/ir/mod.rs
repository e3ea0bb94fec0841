//! Reads the part of LLVM's IR that the model and the engine compile to, and refuses the rest.

mod cursor;
mod instruction;
mod module;
mod syntax;
mod tokens;
mod turns;

pub use module::Module;
pub use syntax::{
    BasicBlock, BinaryOp, Cast, Function, Instruction, Operand, Predicate, Register, Terminator,
    Type, TypedOperand,
};
