//! Tests of the symbolic executor on small IR functions, and of the SMT-LIB encoding. Those that
//! need z3 are ignored by default.

mod control_flow;
mod induction;
mod instructions;
mod solver;
mod support;
