//! The abstract syntax tree: an expression as the parser reads it, before names and types are
//! known.

use std::ops::Range;

use super::error::{ExprError, Result};
use super::formula::{Operator, Relation};
use super::limits::MAX_DEPTH;
use followspec_spec::Rule;

pub struct Expr {
    pub kind: ExprKind,
    /// A byte range of the text, including any enclosing parentheses.
    pub span: Range<usize>,
    /// The nesting depth, as [`MAX_DEPTH`] counts it.
    depth: usize,
}

pub enum ExprKind {
    Atom(Atom),
    Vector(Vec<Expr>),
    /// `.x`, `.y` or `.z`, as the axis 0, 1 or 2.
    Component(Box<Expr>, usize),
    Call(Function, Vec<Expr>),
    Negative(Box<Expr>),
    Arithmetic(Box<Expr>, Operator, Box<Expr>),
    Comparison(Box<Expr>, Relation, Box<Expr>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Implies(Box<Expr>, Box<Expr>),
}

/// A leaf of the tree.
pub enum Atom {
    Flag(bool),
    /// An `f64`, because a comparison with an integer must be exact.
    Number(f64),
    String(String),
    Name(String),
    /// `fired(RULE)`, after a qualifier such as `Kabbu.`, which may be empty.
    Fired {
        qualifier: String,
        rule: Rule,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Function {
    Abs,
    Min,
    Max,
    Length,
    Flat,
    Finite,
    Same,
    Previous,
}

pub const FUNCTIONS: [(&str, Function); 8] = [
    ("abs", Function::Abs),
    ("min", Function::Min),
    ("max", Function::Max),
    ("length", Function::Length),
    ("flat", Function::Flat),
    ("finite", Function::Finite),
    ("same", Function::Same),
    ("previous", Function::Previous),
];

impl Expr {
    /// Fails if the node is deeper than [`MAX_DEPTH`].
    pub fn new(kind: ExprKind, span: Range<usize>) -> Result<Expr> {
        let max_depth = |exprs: &[Expr]| exprs.iter().map(|expr| expr.depth).max().unwrap_or(0);
        let depth = match &kind {
            ExprKind::Atom(_) => 0,
            ExprKind::Component(inner, _) | ExprKind::Negative(inner) | ExprKind::Not(inner) => {
                inner.depth + 1
            }
            ExprKind::Arithmetic(left, _, right)
            | ExprKind::Comparison(left, _, right)
            | ExprKind::Implies(left, right) => left.depth.max(right.depth) + 1,
            ExprKind::Vector(exprs) | ExprKind::And(exprs) | ExprKind::Or(exprs) => {
                max_depth(exprs) + 1
            }
            // `min` and `max` are folded into a chain with one level per argument.
            ExprKind::Call(_, arguments) => max_depth(arguments) + arguments.len(),
        };
        if depth > MAX_DEPTH {
            return Err(too_deep_error(span));
        }
        Ok(Expr { kind, span, depth })
    }
}

pub fn too_deep_error(span: Range<usize>) -> ExprError {
    ExprError::new(span, format!("an expression may be at most {MAX_DEPTH} operations deep"))
}
